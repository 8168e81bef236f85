"""`answers`: numbers or words that must be printed, in any wording."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.checks.answers.listed import Answers as Search
from grader.checks.answers.listed import tokens_in
from grader.checks.core.expected_output import ExpectedOutput, PrintedKind
from grader.checks.core.failure import Failure
from grader.checks.core.lines import NUMBER, is_number, lines_of
from grader.checks.core.prompts import opening_of
from grader.checks.core.quoting import code, listed
from grader.checks.core.showing import cut
from grader.checks.core.spellings import WORDS
from grader.checks.core.trial import Expected, Judging, Trial
from grader.checks.core.values import rounded
from grader.checks.core.wrong_output import WrongOutput
from grader.source import Program
from grader.text import Text, joined, say

if TYPE_CHECKING:
    from grader.exercise.model import Check

_FLOOD = 1000


class Answers(PrintedKind, frozen=True):
    answers: tuple[str, ...] | bool = False

    rank = 40
    spellings = {"answers": WORDS}
    learns = frozenset[str]

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {
            "answers": say(
                "Numbers or words that must be printed, in any wording. "
                "`true` takes the solution's numbers."
            )
        }

    def applies(self, check: Check) -> bool:
        return bool(self.answers)

    def looked_for(self, output: ExpectedOutput) -> list[str]:
        if self.answers is True:
            return [token for token in tokens_in(output.lines) if is_number(token)]
        return [line for answer in self.answers or () for line in lines_of(answer)]

    def answer_tokens(self, output: ExpectedOutput) -> list[str]:
        return tokens_in(self.looked_for(output))

    def wanted(self, expected: Expected, *, reveal: bool) -> str:
        return cut("\n".join(self.looked_for(expected.output)))

    @classmethod
    def learn(cls, solution: Program, examples: Sequence[Expected]) -> frozenset[str]:
        """The answers in words that any check expects."""
        kinds = ((it.check.kind(cls), it.output) for it in examples)
        answers = (it for kind, output in kinds if kind for it in kind.looked_for(output))
        return frozenset(it for it in answers if not is_number(it))

    def unusable(self, examples: Sequence[Expected]) -> tuple[str, Text] | None:
        if any(self.looked_for(it.output) for it in examples):
            return None
        return "answers", say("The solution prints no numbers here, so nothing would be checked.")

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        expected, check, lines = trial.expected, trial.check, trial.lines
        wanted, solution = self.looked_for(expected.output), expected.solution_lines
        if _answers_follow_input(expected) and (opening := opening_of(trial.transcript)):
            lines = expected.output.less_prompts(trial.transcript[opening:])
        stop = (trial.call and trial.call.stop) or trial.run.stop
        if stop and stop.is_limit:
            # Only what came before an endless flood can be a finished TODO's answer.
            lines = [it[:_FLOOD] for it in lines[: 4 * len(solution) + _FLOOD]]
        elsewhere = judging.learned[Answers]
        search = Search(
            wanted, solution, _inputs(expected), elsewhere, check.tolerance, check.any_order
        )
        kept = set(trial.lines)
        passed_over = [it for it in trial.before_pauses if it not in kept]
        found = search.difference([*passed_over, *lines])
        return None if found is None else WrongAnswers(trial, found, wanted)


def _inputs(expected: Expected) -> list[str]:
    return [*expected.example.input, *expected.shown_given.values()]


def _answers_follow_input(expected: Expected) -> bool:
    """Whether whatever comes before the first input is only a heading."""
    opening = expected.transcript[: opening_of(expected.transcript)]
    return not any(expected.output.holds_answer(it.text) for it in opening if it.kind == "out")


class WrongAnswers(WrongOutput, frozen=True, eq=False):
    name = "answers"

    def given_answer(self) -> object:
        """The numbers, less those that only repeat the input; or the words that are answers."""
        tokens, expected = tokens_in(self.trial.lines), self.trial.expected
        if not all(map(is_number, self.wanted)):
            return self.first.expected, self.first.rival
        numbers = [it for it in tokens if is_number(it)]
        for echo in tokens_in(_inputs(expected)):
            if len(numbers) > len(self.wanted) and echo in numbers:
                numbers.remove(echo)
        return rounded([float(it) for it in numbers], expected.check.tolerance)

    def what_was_printed(self) -> Text:
        answers = listed(self.wanted)
        if self.first.rival:
            return say(
                "Your output has {answers}, but `{actual}` gives another answer too. "
                "Print only the one that fits.",
                answers=answers,
                actual=code(self.first.actual or ""),
            )
        if len(self.wanted) == 1:
            text = say("Your output should give the answer {answers}.", answers=answers)
        elif self.trial.check.any_order:
            text = say("Your output should give all of {answers}.", answers=answers)
        else:
            text = say("Your output should give {answers}, in this order.", answers=answers)
        if not (lines := [it for it in self.trial.lines if it]):
            return text
        if len(lines) > len(self.wanted):
            return joined(text, say("Its last line is `{actual}`.", actual=code(lines[-1])))
        return joined(text, say("You printed {lines}.", lines=listed(lines)))

    def printed_numbers(self) -> tuple[str, str] | None:
        if self.differing_lines is None or len(self.wanted) != 1:
            return None
        wanted, line = self.differing_lines
        numbers = NUMBER.findall(line)
        return (wanted, numbers[0]) if len(numbers) == 1 else None


KIND = Answers
