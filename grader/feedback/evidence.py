"""What the rules read: the failure to talk about, the other examples like it, and the code."""

import ast
from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from itertools import tee
from typing import Any

from grader.feedback.attempt import Attempt
from grader.feedback.check_subjects import call_text, inputs_of, remembered, subject_of
from grader.feedback.code_search import Outline, statements
from grader.judge.verdicts import Failure, Trial, Verdict, failures, trials
from grader.sandbox.observation import Stop

PRINTED = ("output", "prints", "answers")


class Evidence:
    """Each fact is worked out when a rule first asks. Other checks count only if visible."""

    def __init__(self, attempt: Attempt, verdict: Verdict, failure: Failure) -> None:
        self.attempt = attempt
        self.key = attempt.key
        self.keyed = verdict.keyed
        self.check = verdict.keyed.check
        #: The simplest failing example.
        self.failure = failure
        self.trial = failure.trial
        self.run = failure.trial.run
        self.subject = subject_of(attempt.key, verdict.keyed)
        self.outline = Outline(attempt.program)
        #: The exception, limit or `exit()` to talk about, once `crashes.own_stop` has chosen one.
        self.stop: Stop | None = None

    @classmethod
    def of(cls, attempt: Attempt) -> "Evidence | None":
        """None when no check has failed: the program could not start, or only crashed."""
        verdict = None if attempt.focus is None else attempt.verdicts[attempt.focus]
        return cls(attempt, verdict, verdict.failure) if verdict and verdict.failure else None

    @property
    def expected(self) -> Any:
        return self.trial.expected.value

    @property
    def actual(self) -> Any:
        return self.trial.value

    @property
    def call(self) -> str:
        return call_text(self.key, self.trial.expected)

    def inputs(self, trial: Trial) -> tuple[Any, ...] | None:
        return inputs_of(self.key, trial.expected)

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
    def _related(self) -> list[Verdict]:
        """The visible checks that ask the same kind of question of the same code."""
        key, check = self.key, self.check

        def positions() -> list[int]:
            return [
                n
                for n, it in enumerate(key.checks)
                if it.todo == self.keyed.todo
                and not it.check.hidden
                and subject_of(key, it) == self.subject
                and (it.check.value == check.value or self.subject.function is not None)
                and (it.check.reads_output, it.check.file) == (check.reads_output, check.file)
                and (it.check.raises is None) == (check.raises is None)
            ]

        related = remembered(key, (Evidence, self.keyed.place), positions)
        return [self.attempt.verdicts[n] for n in related]

    def tried(self) -> Iterator[Trial]:
        """Every example like the failing one, right or wrong."""
        for verdict in self._related:
            yield from trials(verdict.keyed, self.attempt.observation)

    def wrong(self) -> Iterator[Failure]:
        """Those that failed. They are judged only as far as some rule reads."""
        return copy(self._wrong)

    @cached_property
    def _wrong(self) -> Iterator[Failure]:
        found = (it for verdict in self._related for it in self._failures(verdict))
        return tee((it for it in found if it.channel not in ("uses", "avoids")), 1)[0]

    def _failures(self, verdict: Verdict) -> Iterator[Failure]:
        attempt, keyed = self.attempt, verdict.keyed
        if verdict.failure is None:
            return iter(())
        # Judging `satisfies` again would take another run of the sandbox.
        if len(keyed.examples) == 1 or keyed.check.satisfies is not None:
            return iter([verdict.failure])
        return failures(self.key, keyed, attempt.program, attempt.observation)

    def always(self, holds: Callable[[Failure], object]) -> bool:
        """Whether this is so in every example that gave a wrong answer. A crash gave none."""
        return bool(holds(self.failure)) and all(it.stop or holds(it) for it in self.wrong())

    def values_always(self, related: Callable[[Any, Any], object]) -> bool:
        """`always`, for a relation between the expected value and the pupil's."""
        return bool(related(self.expected, self.actual)) and self.always(
            lambda it: it.channel == "value" and related(it.trial.expected.value, it.trial.value)
        )

    def is_varied(self) -> bool:
        """Whether there are wrong answers to different questions, so that a pattern is no luck."""

        def wanted(failure: Failure) -> object:
            return (
                failure.difference.expected if failure.difference else failure.trial.expected.value
            )

        return any(not it.stop and wanted(it) != wanted(self.failure) for it in self.wrong())
