"""Run, and the memory boxes."""

import threading
from concurrent.futures import Future
from typing import Annotated

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from msgspec import Meta, Struct
from msgspec.structs import asdict

from grader.classroom import catalogue
from grader.classroom.grading import jobs
from grader.classroom.grading.run_jobs import FailingExample, Running, Screen
from grader.classroom.models import Pupil
from grader.classroom.pages import fragment
from grader.classroom.pupil.views.check import failing_example, own_attempt
from grader.classroom.pupil.views.requests import (
    RUNS,
    as_json,
    at_work,
    body_of,
    entry_in,
    program,
    standing_of,
    still_waiting,
)
from grader.classroom.server.error_pages import RefusedError
from grader.text import say

MAX_ANSWERS = 1000

#: Each pupil's newest run until it is fetched, so that asking again keeps its place in the queue.
_newest: dict[int, tuple[object, Future[Screen]]] = {}
_lock = threading.Lock()


class _Run(Struct):
    source: str
    answers: tuple[str, ...] = ()
    seed: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    traced: bool = False


@require_POST
def run(request: HttpRequest, id: str) -> HttpResponse:
    pupil, asked = at_work(request, RUNS), body_of(request, _Run)
    entry = entry_in(standing_of(request, pupil), id)
    if len(asked.answers) > MAX_ANSWERS:
        raise RefusedError(413, say("One run can take up to {n} answers.", n=MAX_ANSWERS))
    job = Running(entry.exercise, program(asked.source), asked.answers, asked.seed, asked.traced)
    return _in_turn(request, pupil, job, explained=not entry.in_test)


@require_POST
def example(request: HttpRequest, number: int) -> HttpResponse:
    pupil = at_work(request, RUNS)
    attempt = own_attempt(pupil, number)
    entry, report = entry_in(standing_of(request, pupil), attempt.exercise), attempt.report
    if entry.in_test or report is None or failing_example(report) is None:
        raise Http404
    exercise = catalogue.version(attempt.version_id).exercise
    job = FailingExample(exercise, attempt.source, report.hints[0].check or 0)
    return _in_turn(request, pupil, job, explained=False)


def _in_turn(
    request: HttpRequest, pupil: Pupil, job: Running | FailingExample, *, explained: bool
) -> HttpResponse:
    with _lock:
        earlier, turn = _newest.get(pupil.id, (None, Future()))
        if earlier != job:
            turn.cancel()
            slow = bool(job.exercise.packages)
            turn = jobs.queue().submit(pupil.id, lambda: jobs.carry_out(job), slow=slow)
            _newest[pupil.id] = job, turn
    if waiting := still_waiting(turn):
        return waiting
    with _lock:
        if _newest.get(pupil.id) == (job, turn):
            del _newest[pupil.id]
    screen = turn.result()
    hint = screen.hint if explained else None
    html = fragment(request, "stopped.html", screen=screen, hint=hint) if screen.error else ""
    return as_json(asdict(screen) | {"hint": html})
