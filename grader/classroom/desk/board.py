"""How a class stands at this moment."""

import hashlib
from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from django.db.models import Count, F, Max, Sum
from msgspec import Struct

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
    rows = found.annotate(mistake=F("last_attempt__mistake"))
    work = [
        it
        for it in rows.values_list(*_FIELDS.split(), "mistake", named=True)
        if it.pupil_id in pupils
    ]
    work.sort(key=lambda it: it.active_at, reverse=True)
    by_place = {(it.pupil_id, it.exercise): it for it in work}

    def cell(pupil: Pupil, column: teacher_exercises.Assigned) -> Cell:
        if (it := by_place.get((pupil.id, column.exercise.id))) is None:
            return Cell()
        return Cell(state_of(it, now), column.assignment.is_work_late(it))

    # During a lesson, last week's mistakes would bury today's.
    in_use = {it.exercise for it in work if now - it.active_at < _LESSON} or exercises
    unfinished = [it for it in work if not it.passed and it.exercise in in_use]
    return Board(
        columns,
        [(pupil, [cell(pupil, it) for it in columns]) for pupil in pupils.values()],
        _stuck(work, pupils, exercises, now),
        _groups(unfinished, pupils, exercises),
        len(columns) < len(assigned),
        sum(it.undecided for it in work),
    )


def _stuck(
    newest_first: list[Any], pupils: dict[int, Pupil], exercises: dict[str, Exercise], now: datetime
) -> list[StuckPupil]:
    open_now = {it.pupil_id: it for it in reversed(newest_first)}.values()
    stuck = [it for it in open_now if state_of(it, now) == "stuck" and now - it.active_at < _LESSON]
    reports = _last_reports(stuck)
    return [
        StuckPupil(
            pupils[it.pupil_id],
            exercises[it.exercise],
            it.failures_in_a_row,
            (now - it.active_at) // timedelta(minutes=1),
            report.hints[0] if (report := reports.get(it.last_attempt_id)) else None,
        )
        for it in sorted(stuck, key=lambda it: (-it.failures_in_a_row, it.active_at))
    ]


def _groups(
    unfinished: list[Any], pupils: dict[int, Pupil], exercises: dict[str, Exercise]
) -> list[MistakeGroup]:
    alike = defaultdict(list)
    # The oldest attempt is the example, so that it does not change under the teacher's hand.
    for it in sorted((it for it in unfinished if it.mistake), key=lambda it: it.last_attempt_id):
        alike[it.exercise, it.mistake].append(it)
    largest = sorted(alike.values(), key=len, reverse=True)[:_MOST_GROUPS]
    reports = _last_reports([group[0] for group in largest])
    return [
        MistakeGroup(
            exercises[first.exercise],
            todo_of(report),
            report.hints[0],
            first.last_attempt_id,
            [pupils[it.pupil_id] for it in (first, *others)],
        )
        for first, *others in largest
        if (report := reports.get(first.last_attempt_id))
    ]


def _last_reports(work: list[Any]) -> dict[int, Report]:
    """Those that have a hint, by the attempt's id."""
    last = Attempt.objects.filter(id__in=[it.last_attempt_id for it in work]).only("report_json")
    return {it.id: it.report for it in last if it.report and it.report.hints}
