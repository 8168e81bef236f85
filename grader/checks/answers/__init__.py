"""`answers`: the program must give the right answers, in any words.

`answers = true` takes the solution's. `learning` finds which of the things that it prints are
answers, and `judging` looks for them in all of an attempt's runs at once. `answers = [...]` lists
them, and `listed` looks for those in one run. Every command imports this module, so it imports the
rest only when a check needs it.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from msgspec import Struct

from grader.checks.answers.listed import listed_in
from grader.checks.answers.model import Family
from grader.checks.core.expected_output import ExpectedOutput, PrintedKind
from grader.checks.core.failure import Failure
from grader.checks.core.lines import is_number, tokens_of
from grader.checks.core.showing import cut
from grader.checks.core.spellings import WORD, Spelling, as_list, as_text, one_or_many
from grader.checks.core.trial import Expected, Judging, Trial
from grader.source import Program
from grader.text import Text, say

if TYPE_CHECKING:
    from grader.exercise.model import Check


class Knowledge(Struct, frozen=True):
    families: tuple[Family, ...]
    #: The answers in words that any check lists.
    listed_words: frozenset[str]


def _normalised(value: object) -> object:
    if isinstance(value, bool):
        return value
    return [[*map(as_text, it)] if isinstance(it, list) else as_text(it) for it in as_list(value)]


class Answers(PrintedKind, frozen=True):
    answers: tuple[str | tuple[str, ...], ...] | bool = False

    rank = 40
    spellings = {"answers": Spelling(_normalised, one_or_many(one_or_many(WORD)))}
    learns = Knowledge

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {
            "answers": say(
                "`true` takes the solution's answers, in any words. Or list the numbers and words "
                "that must be printed; an inner list holds alternatives."
            )
        }

    def applies(self, check: Check) -> bool:
        return bool(self.answers)

    def faults(self, check: Check) -> list[tuple[str, Text]]:
        if all(ways and all(ways) for ways in listed_in(self.answers)):
            return []
        return [("answers", say("A list of alternatives cannot be empty, or hold an empty text."))]

    def answer_tokens(self, output: ExpectedOutput) -> list[str]:
        ways = output.lines if self.answers is True else chain(*listed_in(self.answers))
        return [token.casefold() for it in ways for token in tokens_of(it)]

    def wanted(self, expected: Expected, *, reveal: bool) -> str:
        listed = [ways[0] for ways in listed_in(self.answers)]
        return cut("\n".join(listed or expected.solution_lines))

    @classmethod
    def learn(cls, solution: Program, examples: Sequence[Expected]) -> Knowledge:
        ways = (way for it in examples for own in listed_in(it.check.answers) for way in own)
        words = frozenset(it for it in ways if not is_number(it))
        if not (own := [it for it in examples if it.check.answers is True]):
            return Knowledge((), words)
        from grader.checks.answers.check import learn_families

        return Knowledge(learn_families(solution, own), words)

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        learned: Knowledge = judging.learned[Answers]
        if self.answers is not True:
            from grader.checks.answers.listed.check import listed_failure

            return listed_failure(trial, judging, learned.listed_words)
        from grader.checks.answers.check import learned_failure

        return learned_failure(trial, judging, learned.families)


def taken_as_answers(expected: Expected, learned: Knowledge) -> list[str]:
    """The solution's lines that hold its answers to an example of an `answers = true` check."""
    from grader.checks.answers.check import family_of

    family, number = family_of(expected, learned.families)
    return family.learned.lines_of(number)


KIND = Answers
