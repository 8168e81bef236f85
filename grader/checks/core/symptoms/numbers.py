"""Every wrong number stands in the same relation to the right one, whether returned or printed."""

from collections.abc import Callable
from math import floor, trunc
from typing import Any

from grader.checks.core.evidence import Evidence
from grader.checks.core.failure import Failure
from grader.checks.core.lines import NUMBER, as_number
from grader.checks.core.values import same_number
from grader.rules import rule
from grader.text import Text, say

#: A forgotten half, or the wrong unit. Other factors say little about the cause.
_LARGEST = 1e100


def numbers_of(failure: Failure) -> tuple[float, float] | None:
    """The right number and the pupil's, if one number is all that is wrong."""
    expected: Any
    actual: Any
    if failure.values:
        expected, actual = failure.values
    elif (printed := failure.printed_numbers()) and _is_one_number_wrong(failure):
        expected, actual = map(as_number, printed)
    else:
        return None
    if type(expected) not in (int, float) or type(actual) not in (int, float):
        return None
    return (expected, actual) if abs(expected) < _LARGEST > abs(actual) else None


def _is_one_number_wrong(failure: Failure) -> bool:
    """Whether the first wrong number in the output may well be the only one."""
    right, printed = failure.trial.expected.solution_lines, failure.trial.lines
    wanted, got = (NUMBER.findall(" ".join(it)) for it in (right, printed))
    if len(wanted) == len(got):
        return sum(map(str.__ne__, wanted, got)) <= 1
    return len({*wanted} - {*got}) <= 1


def _always(evidence: Evidence, gives: Callable[[float], float]) -> bool:
    """Whether each wrong number is what `gives` makes of the right one, and not just once."""

    def holds(failure: Failure) -> bool:
        pair = numbers_of(failure)
        return (
            pair is not None and pair[0] != pair[1] and same_number(gives(pair[0]), pair[1], None)
        )

    return evidence.always(holds) and evidence.is_varied()


@rule()
def opposite(evidence: Evidence) -> Text | None:
    if type(evidence.actual) is not bool or type(evidence.expected) is not bool:
        return None
    flipped = all(it.value is (not it.expected.value) for it in evidence.tried())
    if not flipped or not evidence.is_varied():
        return None
    return say("In every example, your answer is the opposite of the right one.")


@rule()
def off_by_one(evidence: Evidence) -> Text | None:
    if _always(evidence, lambda it: it + 1):
        return say("Every wrong answer is exactly 1 too large.")
    if _always(evidence, lambda it: it - 1):
        return say("Every wrong answer is exactly 1 too small.")
    return None


@rule()
def wrong_sign(evidence: Evidence) -> Text | None:
    if not _always(evidence, lambda it: -it):
        return None
    return say("In every wrong answer, only the sign is wrong.")


@rule()
def squared(evidence: Evidence) -> Text | None:
    if not _always(evidence, lambda it: it * it):
        return None
    return say("Every wrong answer is the square of the right one.")


@rule()
def decimals_lost(evidence: Evidence) -> Text | None:
    if not _always(evidence, floor) and not _always(evidence, trunc):
        return None
    return say("In every wrong answer, the part after the decimal point is lost.")


@rule()
def rounding(evidence: Evidence) -> Text | None:
    def rounds(rough: float, exact: float) -> bool:
        return rough != exact and any(round(exact, places) == rough for places in range(7))

    def too_rough(failure: Failure) -> bool:
        return (pair := numbers_of(failure)) is not None and rounds(pair[1], pair[0])

    def too_exact(failure: Failure) -> bool:
        return (pair := numbers_of(failure)) is not None and rounds(*pair)

    if evidence.always(too_rough) and evidence.is_varied():
        return say("Your answers are rounded more than the task wants.")
    if evidence.always(too_exact) and evidence.is_varied():
        return say("Your answers have more decimal places than the task wants.")
    return None
