"""What a script can do. Each operation acts for the teacher who owns the token."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom import catalogue
from grader.classroom.api.schemas import ClassResults, ClassSummary, ExerciseSummary, Submission
from grader.classroom.grading import jobs
from grader.classroom.grading.marks import marks_of
from grader.classroom.models import OwnExercise, SchoolClass, Teacher
from grader.classroom.pupil.syllabus import Standing
from grader.classroom.pupil.views.requests import too_fast
from grader.classroom.server.error_pages import RefusedError
from grader.report import Report
from grader.text import say

#: Each waiting request holds one of the server's threads, which pupils need too.
MAX_PENDING = 8


def list_exercises(teacher: Teacher) -> list[ExerciseSummary]:
    """The shipped exercises, and the teacher's own."""
    own = OwnExercise.objects.filter(teacher=teacher).values_list("exercise", flat=True)
    return [
        ExerciseSummary(it.id, it.title, it.task, it.starter, it.marks, entry.unavailable)
        for entry in Standing(None, teacher).entries((*catalogue.shipped(), *own))
        for it in [entry.exercise]
    ]


def grade_source(teacher: Teacher, exercise: str, body: Submission) -> Report:
    """Grade one program. Nothing is stored."""
    entry = Standing(None, teacher).entry(exercise)
    if entry is None:
        raise RefusedError(404, say("There is no such exercise."))
    owner = "api", teacher.id
    if jobs.queue().pending(owner) >= MAX_PENDING:
        raise too_fast()
    job = jobs.Grading(entry.exercise, body.source, locate=body.locate or body.fix)
    report = jobs.queue().submit(owner, lambda: jobs.carry_out(job)).result()
    return replace(report, submission=body.name or None, fix=report.fix if body.fix else None)


def list_classes(teacher: Teacher) -> list[ClassSummary]:
    """The teacher's classes."""
    classes = SchoolClass.objects.filter(teacher=teacher).order_by("id")
    return [ClassSummary(it.id, it.name) for it in classes]


def read_results(teacher: Teacher, class_id: int) -> ClassResults:
    """Each pupil's mark for each assigned exercise."""
    found = SchoolClass.objects.filter(teacher=teacher, id=class_id).first()
    if found is None:
        raise RefusedError(404, say("There is no such class."))
    return ClassResults(found.id, found.name, marks_of(found))


class Operation(Struct, frozen=True):
    method: str
    route: str
    function: Callable[..., Any]
    #: The statuses that it can be refused with, beyond 401.
    faults: tuple[int, ...] = ()


OPERATIONS = (
    Operation("GET", "exercises/", list_exercises),
    Operation("POST", "exercises/<slug:exercise>/grade/", grade_source, (400, 404, 413, 429, 503)),
    Operation("GET", "classes/", list_classes),
    Operation("GET", "classes/<int:class_id>/results/", read_results, (404,)),
)
