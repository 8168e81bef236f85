"""What the rules read: the failure to talk about, the other examples like it, and the code."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from itertools import tee
from typing import TYPE_CHECKING, Any

from grader.checks.core.failure import Failure
from grader.checks.core.quoting import code, listed
from grader.checks.core.showing import with_values
from grader.checks.core.trial import KeyedCheck, Trial
from grader.code_search import Outline, statements
from grader.sandbox.observation import Stop
from grader.source import parse
from grader.text import Text, say

if TYPE_CHECKING:
    from grader.judge.attempt import Attempt

_LONGEST_QUOTED = 200


class Evidence:
    """Each fact is worked out when a rule first asks. Other checks count only if visible."""

    def __init__(self, attempt: Attempt, keyed: KeyedCheck, failure: Failure) -> None:
        self.attempt = attempt
        self.exercise = attempt.key.exercise
        self.keyed = keyed
        self.check = keyed.check
        self.subject = keyed.subject
        #: The simplest failing example.
        self.failure = failure
        self.trial = failure.trial
        self.run = failure.trial.run
        self.outline = Outline(attempt.program)
        #: Empty, when the answer key was saved without it.
        self.solution = attempt.key.solution_outline
        #: The exception, limit or `exit()` to talk about, once `crashes.own_stop` has chosen one.
        self.stop: Stop | None = None

    @classmethod
    def of(cls, attempt: Attempt) -> Evidence | None:
        """None when no check has failed: the program could not start, or only crashed."""
        verdict = None if attempt.focus is None else attempt.verdicts[attempt.focus]
        return cls(attempt, verdict.keyed, verdict.failure) if verdict and verdict.failure else None

    @property
    def expected(self) -> Any:
        return self.trial.expected.value

    @property
    def actual(self) -> Any:
        return self.trial.value

    @property
    def call(self) -> str:
        """The check's `value` with this example's draws in it, ready to quote."""
        return code(self.trial.expected.shown_value, _LONGEST_QUOTED)

    @property
    def what_was_tried(self) -> Text:
        return say("The check tried `{call}`.", call=self.call)

    @property
    def setting(self) -> list[Text]:
        """What a pupil must know to try the example: its data, its input and its setup."""
        expected, said = self.trial.expected, []
        if given := expected.shown_given:
            data = [f"`{name} = {code(it, _LONGEST_QUOTED)}`" for name, it in given.items()]
            said.append(say("The check used {data}.", data=", ".join(data)))
        for name, text in self.check.shown_files.items():
            held = listed(text.removesuffix("\n").split("\n"))
            said.append(say("The file `{file}` held {lines}.", file=code(name), lines=held))
        if expected.example.input:
            said.append(say("The input was {lines}.", lines=listed(expected.example.input)))
        setup = ast.unparse(parse(self.check.setup.strip()))
        lines = with_values(setup, expected.example.draw).split("\n")
        if steps := [it.strip() for it in lines if it and not it.startswith(("import ", "from "))]:
            said.append(say("First the check ran {steps}.", steps=listed(steps)))
        return said

    @cached_property
    def definitions(self) -> list[ast.FunctionDef]:
        return self.outline.definitions(self.subject.function) if self.subject.function else []

    @cached_property
    def function(self) -> ast.FunctionDef | None:
        """The pupil's function that the check calls, if there is no doubt which it is."""
        found = self.definitions
        if len(found) > 1 and any(it.col_offset for it in found):
            return None
        return found[-1] if found else None

    @cached_property
    def body(self) -> list[ast.stmt]:
        """The statements behind the result: the function's, or else the program's own."""
        if self.subject.function is not None:
            return statements(self.function.body) if self.function else []
        if self.subject.variable is None and self.check.value is not None:
            return []
        return statements(self.attempt.program.tree.body)

    @cached_property
    def returns(self) -> list[ast.Return]:
        return [it for it in self.body if isinstance(it, ast.Return)]

    @cached_property
    def _related(self) -> list[int]:
        """The visible checks that ask the same kind of question of the same code."""
        return [
            position
            for position, it in enumerate(self.attempt.key.checks)
            if it.todo == self.keyed.todo
            and not it.check.hidden
            and it.subject == self.subject
            and (it.check.value == self.check.value or self.subject.function is not None)
            and it.check.questions == self.check.questions
        ]

    def tried(self) -> Iterator[Trial]:
        """Every example like the failing one, right or wrong."""
        for position in self._related:
            yield from map(self.attempt.judging.trial, self.attempt.key.checks[position].examples)

    def wrong(self) -> Iterator[Failure]:
        """Those that failed. They are judged only as far as some rule reads."""
        return copy(self._wrong)

    @cached_property
    def _wrong(self) -> Iterator[Failure]:
        found = (it for position in self._related for it in self.attempt.failures(position))
        return tee((it for it in found if it.shows_in_a_run), 1)[0]

    def always(self, holds: Callable[[Failure], object]) -> bool:
        """Whether this is so in every example that gave a wrong answer. A crash gave none."""
        return bool(holds(self.failure)) and all(it.stop or holds(it) for it in self.wrong())

    def values_always(self, related: Callable[[Any, Any], object]) -> bool:
        """`always`, for a relation between the expected value and the pupil's."""
        return self.always(lambda it: it.values and related(*it.values))

    def is_varied(self) -> bool:
        """Whether there are wrong answers to different questions, so that a pattern is no luck."""

        def wanted(failure: Failure) -> object:
            return (
                failure.difference.expected if failure.difference else failure.trial.expected.value
            )

        return any(not it.stop and wanted(it) != wanted(self.failure) for it in self.wrong())
