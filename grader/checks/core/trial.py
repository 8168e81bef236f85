"""One example of a check: what the solution did on it, and what an attempt did."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from grader.checks.core.expected_output import ExpectedOutput
from grader.checks.core.prompts import Prompts
from grader.checks.core.showing import with_values
from grader.checks.core.subjects import Subject, inputs_of
from grader.sandbox.observation import Call, Observation, Part, RunResult, decode
from grader.source import Program, literal

if TYPE_CHECKING:
    from grader.checks.core.kind import Kind
    from grader.exercise.model import Check, Exercise
    from grader.sandbox.execution import Sandbox

T = TypeVar("T")


class Example(Struct, frozen=True):
    """One thing that a check tries: which run and which of its calls, with what values."""

    run: int
    call: int
    draw: dict[str, Any]
    input: tuple[str, ...]


def call_of(example: Example, observation: Observation) -> Call | None:
    """What this example's `value` did. None if a limit ended the run before its turn."""
    calls = observation.runs[example.run].calls
    return calls[example.call] if example.call < len(calls) else None


def _transcript(check: Check, run: RunResult, call: Call | None) -> tuple[Part, ...]:
    """The part of a run that this check reads."""
    return run.transcript if check.value is None else call.transcript if call else ()


class Expected(Struct, frozen=True, dict=True, eq=False):
    """One example of a check, and the solution's results on it."""

    check: Check
    example: Example
    run: RunResult
    call: Call | None
    prompts: Prompts
    #: The data files that the run finds.
    files: dict[str, bytes] = {}

    @cached_property
    def value(self) -> Any:
        spelled = (it.spelled_value for it in self.check.kinds if it.spelled_value is not None)
        if (text := next(spelled, None)) is not None:
            return literal(text)
        return decode(self.call.value) if self.call else None

    @property
    def transcript(self) -> tuple[Part, ...]:
        return _transcript(self.check, self.run, self.call)

    @cached_property
    def output(self) -> ExpectedOutput:
        return ExpectedOutput(self.check, self.transcript, self.prompts)

    @property
    def solution_lines(self) -> list[str]:
        return self.output.lines

    @cached_property
    def inputs(self) -> tuple[Any, ...] | None:
        """Its arguments, given data and typed lines. None if some are not plain."""
        return inputs_of(self.check, self.example.draw, self.example.input)

    @cached_property
    def shown_value(self) -> str:
        """The check's `value`, with this example's draws in it."""
        return with_values(self.check.value or "", self.example.draw)

    @cached_property
    def shown_call(self) -> str | None:
        """The expression as a pupil could try it, after any `setup`."""
        if self.check.value is None:
            return None
        setup = [with_values(self.check.setup, self.example.draw)] if self.check.setup else []
        return "\n".join([*setup, self.shown_value])

    @cached_property
    def shown_given(self) -> dict[str, str]:
        return {name: with_values(it, self.example.draw) for name, it in self.check.given.items()}


class KeyedCheck(Struct, frozen=True, eq=False):
    """A check with its examples, the simplest first."""

    check: Check
    todo: int | None
    place: tuple[str | int, ...]
    subject: Subject
    examples: tuple[Expected, ...]
    #: The numbers of its runs in the plan.
    runs: tuple[int, ...]


class Trial(Struct, frozen=True, dict=True, eq=False):
    """What the attempt did on one example."""

    expected: Expected
    run: RunResult
    call: Call | None

    @property
    def check(self) -> Check:
        return self.expected.check

    @cached_property
    def value(self) -> Any:
        return decode(self.call.value) if self.call else None

    @property
    def transcript(self) -> tuple[Part, ...]:
        return _transcript(self.check, self.run, self.call)

    @cached_property
    def lines(self) -> list[str]:
        """Its output, less its prompts."""
        return self.expected.output.less_prompts(self.transcript)

    @cached_property
    def before_pauses(self) -> list[str]:
        """Lines that pass for prompts only because an input of nothing follows them."""
        return self.expected.output.before_pauses(self.transcript)


class Judging:
    """One attempt while it is judged: all that a kind may need beyond one example."""

    def __init__(
        self,
        exercise: Exercise,
        checks: tuple[KeyedCheck, ...],
        learned: Mapping[type[Kind], Any],
        program: Program,
        observation: Observation,
        sandbox: Sandbox,
    ) -> None:
        #: Its `solution` may be empty: a kind keeps what it needs of that through `learn`.
        self.exercise = exercise
        self.checks = checks
        self.learned = learned
        self.program = program
        self.observation = observation
        self.sandbox = sandbox
        self._known: dict[Hashable, Any] = {}

    def trial(self, expected: Expected) -> Trial:
        if (trial := self._known.get(expected)) is None:
            example, observation = expected.example, self.observation
            trial = Trial(expected, observation.runs[example.run], call_of(example, observation))
            self._known[expected] = trial
        return trial

    def once(self, work_out: Callable[..., T], *arguments: Hashable) -> T:
        """`work_out(self, *arguments)`, for a kind that judges many examples together."""
        if (name := (work_out, *arguments)) not in self._known:
            self._known[name] = work_out(self, *arguments)
        found: T = self._known[name]
        return found
