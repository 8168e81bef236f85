"""What a check's `value` gives: the solution's result, or `equals`, `raises` or `satisfies`."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.checks.core.failure import Failure
from grader.checks.core.interruptions import Stopped
from grader.checks.core.kind import Kind
from grader.checks.core.showing import show
from grader.checks.core.spellings import EXPRESSION
from grader.checks.core.trial import Expected, Judging, Trial
from grader.checks.core.values import incomparable, same, same_in_any_order
from grader.checks.value.failures import NotRaised, Unsatisfied, WrongValue
from grader.checks.value.satisfies import ANY_RESULT, evaluated
from grader.sandbox.observation import Call, Stop
from grader.source import is_expression, is_literal_text
from grader.text import Text, say

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence
    from grader.exercise.model import Check
    from grader.sandbox.plan import Run

_OLD_NAMES_OF_OS_ERROR = ("IOError", "EnvironmentError")


class Value(Kind, frozen=True):
    equals: str | None = None
    raises: str | None = None
    satisfies: str | None = None

    rank = 10
    needs_whole_run = False
    spellings = {"equals": EXPRESSION}
    stop_symptoms = ("grader.checks.value.symptoms.wrong_exception",)

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {
            "equals": say("The Python literal that `value` must give."),
            "raises": say("The name of the exception that `value` must raise."),
            "satisfies": say(
                "An expression about `result` that must be true, where many answers are right."
            ),
        }

    def applies(self, check: Check) -> bool:
        return check.value is not None or super().applies(check)

    def faults(self, check: Check) -> Iterator[tuple[str, Text]]:
        if self.satisfies is not None and not is_expression(self.satisfies):
            yield "satisfies", say("`{code}` is not a Python expression.", code=self.satisfies)
        if self.equals is not None and not is_literal_text(self.equals):
            cause = say(
                "`{code}` is not a Python literal. Text needs its own quotes: "
                "`equals = \"'Pass'\"`.",
                code=self.equals,
            )
            yield "equals", cause
        for key in self.__struct_fields__:
            if getattr(self, key) and check.value is None:
                yield key, say("`{key}` needs a `value` in the same check.", key=key)
        if self.raises and (self.equals or self.satisfies):
            yield "raises", say("A `value` that raises an exception gives no result to compare.")
        if self.raises is not None and not self.raises.isidentifier():
            yield "raises", say('`raises` takes only the name, as in `raises = "ValueError"`.')

    @property
    def spelled_value(self) -> str | None:
        return self.equals

    def unusable(self, examples: Sequence[Expected]) -> tuple[str, Text] | None:
        causes = (incomparable(it.value) for it in examples if self.satisfies is None)
        return next((("value", cause) for cause in causes if cause), None)

    def accepts_equal_results(self) -> bool:
        return self.satisfies in (None, ANY_RESULT)  # Others can tell 1, 1.0 and True apart.

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        check, call = trial.check, trial.call
        if call is None:
            last = trial.run.calls[-1].stop if trial.run.calls else None
            return Stopped(trial, last or trial.run.stop or Stop("Crashed"))
        if call.stop is not None:
            return None if self._raised_as_asked(trial, call) else Stopped(trial, call.stop)
        if self.raises is not None:
            return NotRaised(trial, self.raises)
        if self.satisfies is not None:
            outcome = evaluated(self.satisfies, trial, judging)
            if outcome.value is not True:
                return Unsatisfied(trial, self.satisfies, outcome.stop)
            if self.equals is None:
                return None
        compare = same_in_any_order if check.any_order else same
        if compare(trial.expected.value, trial.value, check.tolerance):
            return None
        return WrongValue(trial)

    def _raised_as_asked(self, trial: Trial, call: Call) -> bool:
        wanted, stop = self.raises, call.stop
        if wanted is None or stop is None or call.in_setup:
            return False
        if not stop.is_a("OSError" if wanted in _OLD_NAMES_OF_OS_ERROR else wanted):
            return False
        # A missing function or a wrong number of parameters raises too, but in the check's code.
        solution = trial.expected.call and trial.expected.call.stop
        if stop.line is None and stop.type in ("NameError", "TypeError", "AttributeError"):
            return stop.type != "NameError" and isinstance(solution, Stop) and solution.line is None
        return True

    def exact_run(self, run: Run, examples: Sequence[Expected]) -> Run | None:
        if self.satisfies is not None:
            test = f"lambda result, math=__import__('math'): bool(({self.satisfies}\n))"
            return replace(run, value=f"({test})(({run.value}\n))")
        check = examples[0].check
        if self.raises or check.any_order or check.tolerance is not None:
            return None
        return run if all(_is_exact(it.value) for it in examples) else None

    def generalised(self, expected: Expected) -> Value | None:
        return None if self.raises else Value(satisfies=self.satisfies)

    @property
    def question(self) -> Hashable:
        return Value, self.raises is None

    def wanted(self, expected: Expected, *, reveal: bool) -> str | None:
        if self.satisfies is not None and self.equals is None:
            return self.satisfies if reveal else None
        return self.raises or show(expected.value)

    def after_stop(self, evidence: Evidence) -> list[Text]:
        return [say("It should raise `{error}`.", error=self.raises)] if self.raises else []


def _is_exact(value: object) -> bool:
    """Whether it can be written in one way only, unlike a float or a set."""
    if isinstance(value, list | tuple):
        return all(map(_is_exact, value))
    return value is None or isinstance(value, int) or (isinstance(value, str) and value.isascii())


KIND = Value
