"""Marks that a teacher gives in place of the best attempt's."""

from collections.abc import Iterable
from datetime import UTC, datetime

from grader.classroom.models import Progress, Pupil, SchoolClass
from grader.classroom.server.database import writing
from grader.exercise.model import Exercise

#: The last activity on an exercise that has only a teacher's mark.
NEVER = datetime(2000, 1, 1, tzinfo=UTC)


def give(pupil: Pupil, exercise: str, mark: float | None) -> None:
    """With None, the best attempt counts again."""
    with writing():
        if mark is not None:
            Progress.objects.get_or_create({"active_at": NEVER}, pupil=pupil, exercise=exercise)
        Progress.objects.filter(pupil=pupil, exercise=exercise).update(mark_override=mark)


def too_high(
    classes: Iterable[SchoolClass], exercises: Iterable[Exercise]
) -> list[tuple[Progress, Exercise]]:
    """Those that are more than the exercise is now out of."""
    by_id = {it.id: it for it in exercises}
    given = Progress.objects.filter(
        pupil__school_class__in=classes, exercise__in=by_id, mark_override__isnull=False
    )
    found = ((it, by_id[it.exercise]) for it in given.select_related("pupil").order_by("id"))
    return [(it, exercise) for it, exercise in found if it.mark_override > exercise.marks]
