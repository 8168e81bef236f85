"""A class's marks, for the desk, its exports and the API alike."""

import re

from msgspec import Struct

from grader.classroom import catalogue
from grader.classroom.models import Assignment, Progress, Pupil, SchoolClass


class Mark(Struct, frozen=True):
    exercise: str
    #: None until there is a graded attempt or an override: no work is not a zero.
    mark: float | None
    out_of: float
    #: The best attempt's, from 0 to 1.
    score: float | None = None
    passed: bool = False
    overridden: bool = False
    late: bool = False
    attempts: int = 0
    #: The teacher must read the pupil's words. `mark` is None until then, unless overridden.
    undecided: bool = False


class PupilMarks(Struct, frozen=True):
    id: int
    roll: str
    name: str
    #: One for each assigned exercise, in the order of assigning.
    marks: list[Mark]


def in_roll_order(pupil: Pupil) -> list[str | int]:
    """Sorts roll number 9 before 10."""
    parts = re.split("([0-9]+)", pupil.roll_key)
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]


def marks_of(school_class: SchoolClass) -> list[PupilMarks]:
    assignments = list(Assignment.objects.filter(school_class=school_class).order_by("id"))
    versions = {it.exercise: catalogue.current(it.exercise) for it in assignments}
    totals = {id: version.exercise.marks for id, version in versions.items() if version}
    rows = Progress.objects.filter(pupil__school_class=school_class, exercise__in=totals)
    progress = {(row.pupil_id, row.exercise): row for row in rows}
    return [
        PupilMarks(
            pupil.id,
            pupil.roll,
            pupil.name,
            [
                mark_for(it, totals[it.exercise], progress.get((pupil.id, it.exercise)))
                for it in assignments
                if it.exercise in totals
            ],
        )
        for pupil in sorted(Pupil.objects.filter(school_class=school_class), key=in_roll_order)
    ]


def mark_for(assignment: Assignment, out_of: float, progress: Progress | None) -> Mark:
    if progress is None:
        return Mark(assignment.exercise, None, out_of)
    score = progress.best_score if progress.attempts and not progress.undecided else None
    earned = None if score is None else round(score * out_of, 2)
    overridden = progress.mark_override is not None
    return Mark(
        assignment.exercise,
        progress.mark_override if overridden else earned,
        out_of,
        score,
        progress.passed,
        overridden,
        assignment.is_work_late(progress),
        progress.attempts,
        progress.undecided,
    )
