"""The ways in which a `value` can be wrong."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from grader.checks.core.failure import Failure
from grader.checks.core.quoting import value, where_they_part
from grader.checks.core.showing import error_line, show
from grader.checks.core.values import rounded, same
from grader.sandbox.observation import Stop
from grader.text import Text, joined, say

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence

#: In a shorter list the difference is plain to see.
_LONG_LIST = 8
_OWN, _SHARED = "grader.checks.value.symptoms", "grader.checks.core.symptoms"


class _Result(Failure, frozen=True, eq=False):
    def given_answer(self) -> object:
        trial = self.trial
        # Printing the answer and doing nothing are different mistakes.
        printed_instead = trial.value is None and bool(trial.lines)
        return printed_instead, rounded(trial.value, trial.check.tolerance)


class WrongValue(_Result, frozen=True, eq=False):
    name = "value"
    symptoms = (
        f"{_OWN}.returning",
        f"{_OWN}.wrong_type",
        f"{_SHARED}.caret",
        f"{_SHARED}.constant",
        f"{_OWN}.sequences",
        f"{_SHARED}.numbers",
    )

    @property
    def values(self) -> tuple[Any, Any]:
        return self.trial.expected.value, self.trial.value

    def sides(self, *, reveal: bool) -> tuple[str, str]:
        return show(self.trial.expected.value), show(self.trial.value)

    def solution_fault(self) -> tuple[str, Text]:
        return "equals", super().solution_fault()[1]

    def outcome(self, evidence: Evidence) -> Text:
        expected, actual = map(value, self.values)
        if evidence.subject.variable is not None:
            return say(
                "`{name}` is `{actual}`, but should be `{expected}`.",
                name=evidence.call,
                actual=actual,
                expected=expected,
            )
        return say(
            "`{call}` gave `{actual}`, but should give `{expected}`.",
            call=evidence.call,
            actual=actual,
            expected=expected,
        )

    def pointer(self) -> list[Text]:
        (expected, actual), check = self.values, self.trial.check
        if isinstance(expected, str) and isinstance(actual, str):
            return where_they_part(expected, actual)
        if isinstance(expected, dict) and isinstance(actual, dict):
            pairs = [(key, it, actual[key]) for key, it in expected.items() if key in actual]
        elif isinstance(expected, list | tuple) and isinstance(actual, list | tuple):
            if check.any_order or (len(expected) < _LONG_LIST and "…" not in value(expected)):
                return []
            pairs = list(zip(range(len(expected)), expected, actual, strict=False))
        else:
            return []
        for place, wanted, got in pairs:
            if not same(wanted, got, check.tolerance):
                text = say(
                    "The first difference is at `[{place}]`: `{actual}` in place of `{expected}`.",
                    place=value(place),
                    actual=value(got),
                    expected=value(wanted),
                )
                return [text]
        return []


class NotRaised(_Result, frozen=True, eq=False):
    exception: str

    name = "raises"
    symptoms = (f"{_OWN}.raising",)

    def sides(self, *, reveal: bool) -> tuple[str, str]:
        return self.exception, show(self.trial.value)

    def outcome(self, evidence: Evidence) -> Text:
        return say(
            "`{call}` gave `{actual}`, but should raise `{error}`.",
            call=evidence.call,
            actual=value(self.trial.value),
            error=self.exception,
        )


class Unsatisfied(_Result, frozen=True, eq=False):
    condition: str
    #: What the condition raised on this result.
    error: Stop | None

    name = "satisfies"
    symptoms = (f"{_OWN}.returning",)

    def sides(self, *, reveal: bool) -> tuple[str | None, str]:
        # Many answers are right, and the teacher's expression may spell out how to get one.
        return self.condition if reveal else None, show(self.trial.value)

    def solution_fault(self) -> tuple[str, Text]:
        if self.error is None:
            return super().solution_fault()
        return "satisfies", say("`satisfies` stops with {error}", error=error_line(self.error))

    def outcome(self, evidence: Evidence) -> Text:
        from grader.checks.value.conditions import wanted  # Few checks have a `satisfies`.

        call, actual = evidence.call, value(self.trial.value)
        if evidence.subject.variable is not None:
            text = say(
                "`{name}` is `{actual}`, which does not fit the task.", name=call, actual=actual
            )
        else:
            text = say(
                "`{call}` gave `{actual}`, which does not fit the task.", call=call, actual=actual
            )
        return joined(text, wanted(self.condition, self.trial))
