"""`prints`: some whole lines, among any others that are no rival answers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader.checks.core.expected_output import PrintedKind
from grader.checks.core.failure import Failure
from grader.checks.core.line_comparison import prints_difference, rival_among
from grader.checks.core.lines import lines_of
from grader.checks.core.spellings import LINES
from grader.checks.core.trial import Expected, Judging, Trial
from grader.checks.core.wrong_output import WrongLines
from grader.checks.output import Output
from grader.source import Program
from grader.text import Text, say

if TYPE_CHECKING:
    from grader.exercise.model import Check


class Prints(PrintedKind, frozen=True):
    prints: tuple[str, ...] | None = None

    rank = 30
    spellings = {"prints": LINES}
    learns = frozenset[str]

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {"prints": say("Whole lines that must be printed, in this order.")}

    def faults(self, check: Check) -> Iterator[tuple[str, Text]]:
        if not any(map(str.strip, self.prints or ())):
            yield "prints", say('`prints` needs a line. To expect nothing, write `output = ""`.')

    def spelled_lines(self) -> list[str]:
        return [(lines_of(line) or [""])[0] for line in self.prints or ()]

    @classmethod
    def learn(cls, solution: Program, examples: Sequence[Expected]) -> frozenset[str]:
        """The lines that any check expects. One that the solution does not print is a rival."""
        return frozenset(line for it in examples for line in it.output.required_lines)

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        wanted, check, elsewhere = self.spelled_lines(), trial.check, judging.learned[Prints]
        solution = trial.expected.solution_lines
        found = prints_difference(
            wanted, trial.lines, solution, elsewhere, check.tolerance, check.any_order
        ) or rival_among(trial.before_pauses, wanted, elsewhere)
        return None if found is None else WrongPrints(trial, found, wanted)

    def generalised(self, expected: Expected) -> Output | None:
        # Where only a part of the output is named, that part cannot be found for another input.
        return Output(output=True) if self.spelled_lines() == expected.solution_lines else None


class WrongPrints(WrongLines, frozen=True, eq=False):
    name = "prints"
    is_all = False


KIND = Prints
