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

#: So many of a pupil's tabs and examples can each have a run waiting.
_MAX_UNFETCHED = 4

_Job = Running | FailingExample
#: By pupil and workspace: the newest run until it is fetched, so that asking again keeps its place
#: in the queue.
_unfetched: dict[int, dict[int | str, tuple[_Job, Future[Screen]]]] = {}
_lock = threading.Lock()

_DAY = 24 * 3600
_Number = Annotated[int, Meta(ge=0, lt=2**32)]
_Seconds = Annotated[float, Meta(ge=0, lt=2**32)]


class _Run(Struct, rename="camel"):
    source: str
    answers: tuple[str, ...] = ()
    waits: tuple[_Seconds, ...] = ()
    seed: _Number = 0
    started: _Seconds | None = None
    utc_offset: Annotated[int, Meta(gt=-_DAY, lt=_DAY)] | None = None
    ended: bool = False
    traced: bool = False
    #: Stands for one editor on one page. Its new run takes the place of its last.
    workspace: _Number = 0


class _Example(Struct):
    workspace: _Number = 0


@require_POST
def run(request: HttpRequest, id: str) -> HttpResponse:
    pupil, asked = at_work(request, RUNS), body_of(request, _Run)
    entry = entry_in(standing_of(request, pupil), id)
    if len(asked.answers) > MAX_ANSWERS:
        raise RefusedError(413, say("One run can take up to {n} answers.", n=MAX_ANSWERS))
    job = Running(
        entry.exercise,
        program(asked.source),
        asked.answers,
        seed=asked.seed,
        traced=asked.traced,
        waits=tuple(min(it, _DAY) for it in asked.waits[: len(asked.answers)]),
        started=asked.started,
        utc_offset=asked.utc_offset,
        ended=asked.ended,
    )
    screen = carried_out(pupil, asked.workspace, job)
    return _response(request, screen, explained=not entry.in_test)


@require_POST
def example(request: HttpRequest, number: int) -> HttpResponse:
    pupil, asked = at_work(request, RUNS), body_of(request, _Example)
    attempt = own_attempt(pupil, number)
    entry, report = entry_in(standing_of(request, pupil), attempt.exercise), attempt.report
    if entry.in_test or report is None or failing_example(report) is None:
        raise Http404
    exercise = catalogue.version(attempt.version_id).exercise
    job = FailingExample(exercise, attempt.source, report.hints[0].check or 0)
    return _response(request, carried_out(pupil, asked.workspace, job), explained=False)


def carried_out(pupil: Pupil, workspace: int | str, job: _Job) -> Screen | HttpResponse:
    """The job's result, or else the response that has the page ask again."""
    with _lock:
        own = _unfetched.setdefault(pupil.id, {})
        earlier, future = own.pop(workspace, (None, Future()))
        if earlier != job:
            future.cancel()
            slow = bool(job.exercise.packages)
            future = jobs.queue().submit(pupil.id, lambda: jobs.carry_out(job), slow=slow)
        own[workspace] = job, future
        if len(own) > _MAX_UNFETCHED:
            _, oldest = own.pop(next(iter(own)))
            oldest.cancel()
    if waiting := still_waiting(future):
        return waiting
    with _lock:
        if own.get(workspace) == (job, future):
            del own[workspace]
    return future.result()


def _response(
    request: HttpRequest, screen: Screen | HttpResponse, *, explained: bool
) -> HttpResponse:
    if not isinstance(screen, Screen):
        return screen
    hint = screen.hint if explained else None
    html = fragment(request, "stopped.html", screen=screen, hint=hint) if screen.error else ""
    return as_json(asdict(screen) | {"hint": html})
