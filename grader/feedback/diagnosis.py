"""The one notion of "the same mistake", for the board, a batch's summary and teachers' hints.

Two attempts make the same mistake when, in their earliest unfinished TODO, the same examples fail,
and either give the same answers, in whatever words, or stop for the same explained cause.
"""

from collections.abc import Iterator
from functools import cached_property
from hashlib import blake2b

from grader.checks.core.evidence import Evidence
from grader.feedback.crashes import own_stop
from grader.judge.attempt import Attempt
from grader.report import Hint
from grader.sandbox.observation import Stop


class Diagnosis:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.evidence = Evidence.of(attempt)
        if self.evidence is not None:
            self.evidence.stop = own_stop(self.evidence)
        self._explained: dict[int, Hint] = {}

    def explained(self, stop: Stop) -> Hint:
        from grader.feedback.errors import explain_stop  # Wrong results need none of its rules.

        if id(stop) not in self._explained:
            self._explained[id(stop)] = explain_stop(self.attempt.program.source, stop)
        return self._explained[id(stop)]

    @cached_property
    def mistake(self) -> str:
        """A digest that is equal for attempts which make the same mistake."""
        return self.mistake_in(self.attempt.todo)

    def mistake_in(self, todo: int | None) -> str:
        behaviour = repr([todo, *self._behaviour(todo)])
        return blake2b(behaviour.encode(errors="replace"), digest_size=8).hexdigest()

    def _behaviour(self, todo: int | None) -> Iterator[object]:
        attempt = self.attempt
        if self.evidence is None:
            yield attempt.crash and self.explained(attempt.crash).id
            return
        failing = [
            (position, it.keyed, it.failure)
            for position, it in enumerate(attempt.verdicts)
            if it.keyed.todo == todo and it.failure and it.status != "undecided"
        ]
        if not failing:
            return
        _, keyed, first = min(failing, key=lambda it: it[1].check.hidden)
        is_focus = first is self.evidence.failure
        stop = self.evidence.stop if is_focus else own_stop(Evidence(attempt, keyed, first))
        yield stop and self.explained(stop).id
        for position, _, _ in failing:
            for failure in attempt.failures(position):
                example = failure.trial.expected.example
                # What a stopped program had printed so far is only its wording.
                stopped = stop and (failure.stop or failure.trial.run.stop)
                yield example.run, example.call, None if stopped else failure.given_answer()
