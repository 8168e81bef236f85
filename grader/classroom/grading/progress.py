"""Keep each pupil's `Progress` row true to their attempts."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from grader.classroom.models import Attempt, Progress
from grader.classroom.server.database import writing

SUMMED_FIELDS = (
    "id",
    "created_at",
    "passed",
    "undecided",
    "score",
    "mistake",
    "hints_used",
)


class Best(NamedTuple):
    score: float = 0
    #: When that score was first reached. The work is late if this is.
    at: datetime | None = None


def best_of(scores: Iterable[tuple[float, datetime]]) -> Best:
    """The attempt that counts, from the score and the time of each that is not undecided."""
    return Best(*min(scores, key=lambda it: (-it[0], it[1]), default=()))


def touch(pupil_id: int, exercise: str) -> None:
    """The pupil is working on this exercise now."""
    work: dict[str, Any] = {"pupil_id": pupil_id, "exercise": exercise}
    with writing():
        if not Progress.objects.filter(**work).update(active_at=timezone.now()):
            Progress.objects.get_or_create(**work)


def recount(pupil_id: int, exercise: str) -> None:
    """Sum the graded attempts up afresh, so that nothing can be counted twice."""
    work: dict[str, Any] = {"pupil_id": pupil_id, "exercise": exercise}
    with writing(alone=f"progress:{pupil_id}"):
        graded = Attempt.objects.filter(**work, graded_at__isnull=False)
        sums = _sums(graded.values_list(*SUMMED_FIELDS, named=True))
        if not Progress.objects.filter(**work).update(**sums):
            Progress.objects.update_or_create(sums, **work)


def summed_up(graded: Iterable[Attempt]) -> Progress:
    """What `recount` would store for these attempts, unsaved. It reads only `SUMMED_FIELDS`."""
    return Progress(**_sums(graded))


def _sums(graded: Iterable[Any]) -> dict[str, Any]:
    newest_first = sorted(graded, key=lambda it: -it.id)
    best = best_of((it.score, it.created_at) for it in newest_first if not it.undecided)
    passed = any(it.passed for it in newest_first)
    return {
        "attempts": len(newest_first),
        "failures_in_a_row": _failures_in_a_row(newest_first, best),
        "hints_used": sum(it.hints_used for it in newest_first),
        "best_score": best.score,
        "best_at": best.at,
        "passed": passed,
        "undecided": not passed and any(it.undecided for it in newest_first),
        "last_attempt_id": newest_first[0].id if newest_first else None,
    }


def _failures_in_a_row(newest_first: list[Attempt], best: Best) -> int:
    """Since the pupil last got further. A TODO finished, with the next not begun, is no failure."""
    for count, it in enumerate(newest_first):
        if it.passed or it.undecided:
            return count
        if (it.score, it.created_at) == best and it.score:
            return count + bool(it.mistake)
    return len(newest_first)
