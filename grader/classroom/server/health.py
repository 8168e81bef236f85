"""Tell a monitor whether this server can grade."""

from pathlib import Path

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from grader.classroom.grading import jobs
from grader.classroom.models import Attempt
from grader.errors import GraderError
from grader.exercise.model import Check, Exercise
from grader.text import Text

_PATIENCE = 20
PROBE = Exercise(
    id="health", path=Path(), title=Text.of(str), solution="x = 6 * 7", checks=(Check(value="x"),)
)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        ungraded = Attempt.objects.filter(graded_at=None).count()
        healthy = can_grade(_PATIENCE)
    except (GraderError, DatabaseError, TimeoutError):
        return JsonResponse({"ok": False}, status=503)
    return JsonResponse({"ok": healthy, "ungraded": ungraded}, status=200 if healthy else 503)


def can_grade(patience: float | None = None) -> bool:
    """Really grade a solution. Raises `SandboxError` with the cause, if there is no sandbox."""
    job = jobs.Grading(PROBE, PROBE.solution)
    turn = jobs.queue().submit("health", lambda: jobs.carry_out(job))
    try:
        return turn.result(patience).passed
    finally:
        turn.cancel()
