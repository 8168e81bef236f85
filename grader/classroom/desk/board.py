"""How a class stands at this moment."""

import hashlib
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

import msgspec
from django.db.models import Count, Max, Sum
from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.desk import teacher_exercises
from grader.classroom.desk.authoring_jobs import todo_of
from grader.classroom.desk.enrolment import pupils_of
from grader.classroom.desk.own_marks import NEVER
from grader.classroom.models import Assignment, Attempt, Progress, Pupil, SchoolClass
from grader.exercise.model import Exercise
from grader.report import Hint, Report

State = Literal["not-started", "working", "stuck", "undecided", "done"]

#: Stuck is this many failed attempts in a row, or one and then this long without typing.
_FAILURES, _SILENCE = 3, timedelta(minutes=5)
#: Someone who has done nothing for longer has left the room.
_LESSON = timedelta(minutes=45)
_MOST_GROUPS = 6
_FIELDS = "pupil_id exercise passed undecided failures_in_a_row active_at best_at last_attempt_id"


class Cell(NamedTuple):
    state: State = "not-started"
    late: bool = False


class StuckPupil(Struct, frozen=True):
    """A pupil who is stuck on the exercise that they have open."""

    pupil: Pupil
    exercise: Exercise
    failures: int
    silent_minutes: int
    hint: Hint | None


class MistakeGroup(Struct, frozen=True):
    exercise: Exercise
    todo: int | None
    hint: Hint
    #: The id of the attempt that stands for them all.
    example: int
    pupils: list[Pupil]

    @property
    def may_be_named(self) -> bool:
        """A program that never ran is tied to no check, and has no behaviour to know it by."""
        return self.hint.check is not None


class Board(Struct, frozen=True):
    columns: list[teacher_exercises.Assigned]
    rows: list[tuple[Pupil, list[Cell]]]
    stuck: list[StuckPupil]
    mistakes: list[MistakeGroup]
    #: It shows one of the assigned exercises.
    is_narrowed: bool
    #: How many marks wait for the teacher to read a wording.
    undecided: int

    def done(self, column: int) -> int:
        return sum(cells[column].state == "done" for _, cells in self.rows)


def state_of(progress: Any, now: datetime) -> State:
    if progress is None or progress.active_at == NEVER:
        return "not-started"
    if progress.passed:
        return "done"
    enough = 1 if now - progress.active_at >= _SILENCE else _FAILURES
    if progress.failures_in_a_row >= enough:
        return "stuck"
    return "undecided" if progress.undecided else "working"


def stamp_of(school_class: SchoolClass, now: datetime) -> str:
    """Cheap, and changes with any pupil's work. The clock covers what else may change."""
    sums = Progress.objects.filter(pupil__school_class=school_class).aggregate(
        Count("id"), Max("active_at"), Sum("attempts"), Sum("failures_in_a_row")
    )
    sizes = [it.objects.filter(school_class=school_class).count() for it in (Pupil, Assignment)]
    return hashlib.sha256(repr((sums, sizes, now.timestamp() // 10)).encode()).hexdigest()[:16]


def board_of(school_class: SchoolClass, now: datetime, only: str | None = None) -> Board:
    assigned = teacher_exercises.assigned(school_class)
    columns = [it for it in assigned if it.exercise.id == only] or assigned
    exercises = {it.exercise.id: it.exercise for it in columns}
    pupils = {it.id: it for it in pupils_of(school_class)}
    found = Progress.objects.filter(pupil__school_class=school_class, exercise__in=exercises)
    work = [it for it in found.values_list(*_FIELDS.split(), named=True) if it.pupil_id in pupils]
    work.sort(key=lambda it: it.active_at, reverse=True)
    by_place = {(it.pupil_id, it.exercise): it for it in work}

    def cell(pupil: Pupil, column: teacher_exercises.Assigned) -> Cell:
        if (it := by_place.get((pupil.id, column.exercise.id))) is None:
            return Cell()
        return Cell(state_of(it, now), column.assignment.is_work_late(it))

    # During a lesson, last week's mistakes would bury today's.
    in_use = {it.exercise for it in work if now - it.active_at < _LESSON} or exercises
    unfinished = found.filter(passed=False, exercise__in=in_use)
    last = Attempt.objects.filter(id__in=unfinished.values("last_attempt"))
    reports = {id: _report_in(it) for id, it in last.values_list("id", "report_json") if it}
    newest = {it.pupil_id: it for it in reversed(work)}
    stuck = [
        StuckPupil(
            pupils[it.pupil_id],
            exercises[it.exercise],
            it.failures_in_a_row,
            (now - it.active_at) // timedelta(minutes=1),
            next(iter(report.hints), None) if (report := reports.get(it.last_attempt_id)) else None,
        )
        for it in newest.values()
        if state_of(it, now) == "stuck" and now - it.active_at < _LESSON
    ]
    failing = [
        (pupils[it.pupil_id], exercises[it.exercise], it.last_attempt_id, report)
        for it in work
        if (report := reports.get(it.last_attempt_id))
    ]
    return Board(
        columns,
        [(pupil, [cell(pupil, it) for it in columns]) for pupil in pupils.values()],
        sorted(stuck, key=lambda it: (-it.failures, -it.silent_minutes, it.pupil.id)),
        _groups(failing),
        len(columns) < len(assigned),
        sum(it.undecided for it in work),
    )


def _groups(failing: list[tuple[Pupil, Exercise, int, Report]]) -> list[MistakeGroup]:
    groups: dict[tuple[str, str], MistakeGroup] = {}
    # The oldest attempt is the example, so that it does not change under the teacher's hand.
    for pupil, exercise, attempt, report in sorted(failing, key=lambda it: it[2]):
        if report.mistake and report.hints:
            group = MistakeGroup(exercise, todo_of(report), report.hints[0], attempt, [])
            groups.setdefault((exercise.id, report.mistake), group).pupils.append(pupil)
    return sorted(groups.values(), key=lambda it: -len(it.pupils))[:_MOST_GROUPS]


def _report_in(stored: str) -> Report:
    report = msgspec.json.decode(stored, type=Report)
    # Older reports do not say which mistake they show, but their first hint comes near.
    if '"mistake":' not in stored and report.hints and report.hints[0].id != "todo-not-started":
        return replace(report, mistake=f"{todo_of(report)} {report.hints[0].id}")
    return report
