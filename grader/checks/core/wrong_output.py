"""The failure of a kind that reads what is printed."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from grader.checks.core import quoting
from grader.checks.core.failure import Failure
from grader.checks.core.line_comparison import Difference, resembles
from grader.checks.core.lines import NUMBER, tokens_of
from grader.checks.core.result_lines import of_printed
from grader.checks.core.showing import cut
from grader.text import Text, joined, say

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence

_LONGEST_LINE = 2000


class WrongOutput(Failure, frozen=True, eq=False):
    first: Difference
    #: The lines or the answers that the check looks for.
    wanted: list[str]

    symptoms: ClassVar[tuple[str, ...]] = tuple(
        f"grader.checks.core.symptoms.{it}"
        for it in ("output_layout", "caret", "constant", "numbers")
    )

    @property
    def difference(self) -> Difference:
        return self.first

    def sides(self, *, reveal: bool) -> tuple[str | None, str | None]:
        return cut("\n".join(self.wanted)), cut("\n".join(self.trial.lines))

    def outcome(self, evidence: Evidence) -> Text:
        text = self.what_was_printed()
        return joined(evidence.what_was_tried, text) if evidence.call else text

    def what_was_printed(self) -> Text:
        raise NotImplementedError

    def line(self, evidence: Evidence) -> int | None:
        lines = self.differing_lines
        return of_printed(evidence, lines[1], lines[0]) if lines else None

    def is_cut_short(self) -> bool:
        lines, whole = self.trial.lines, self.trial.expected.solution_lines
        return len(lines) < len(whole) and lines == whole[: len(lines)]

    @property
    def differing_lines(self) -> tuple[str, str] | None:
        """The first difference, if it is one line of ordinary length in place of another."""
        it = self.first
        if it.rival or not it.expected or not it.actual or len(it.actual) > _LONGEST_LINE:
            return None
        return it.expected, it.actual


class WrongLines(WrongOutput, frozen=True, eq=False):
    """Whole lines were compared, letter by letter."""

    symptoms = (*WrongOutput.symptoms, "grader.checks.core.symptoms.output_text")
    #: Whether the output should have no other lines.
    is_all: ClassVar[bool]

    def given_answer(self) -> object:
        return self.first

    def what_was_printed(self) -> Text:
        wanted, got, rival = self.first.expected, self.first.actual, self.first.rival
        expected, actual = quoting.contrasted(wanted or "", got or "")
        # A line with more than one new word does not read as a second answer to the same question.
        if rival and len({*tokens_of(got or "")} - {*tokens_of(wanted or "")}) <= 1:
            return say(
                "You printed two answers: `{expected}` and also `{actual}`. "
                "Print only the one that fits.",
                expected=expected,
                actual=actual,
            )
        if got == "" and wanted:
            return say("You printed an empty line where `{expected}` should be.", expected=expected)
        if wanted == "" and got:
            return say("An empty line should come before `{actual}`.", actual=actual)
        if not wanted and not got:
            return say("Your output has a different number of empty lines from the task's.")
        if wanted is None or rival:
            return say("You printed `{actual}`, which the task does not ask for.", actual=actual)
        if got is None or not self._stands_for(wanted, got):
            return say("The line `{expected}` is missing from your output.", expected=expected)
        return say(
            "You printed `{actual}`, but it should be `{expected}`.",
            actual=actual,
            expected=expected,
        )

    def _stands_for(self, wanted: str, got: str) -> bool:
        return self.is_all or is_another_go(wanted, got)

    def pointer(self) -> list[Text]:
        wanted, got = self.first.expected, self.first.actual
        if self.first.rival or not wanted or not got or not self._stands_for(wanted, got):
            return []
        return quoting.where_they_part(wanted, got)

    def printed_numbers(self) -> tuple[str, str] | None:
        if self.differing_lines is None:
            return None
        wanted, got = map(NUMBER.split, self.differing_lines)
        if wanted[::2] != got[::2]:
            return None
        differing = [it for it in zip(wanted, got, strict=True) if it[0] != it[1]]
        return differing[0] if len(differing) == 1 else None


def is_another_go(wanted: str, got: str) -> bool:
    """Whether the pupil's line was meant as the wanted one, and is not just some other line."""
    from difflib import SequenceMatcher

    one, other = wanted[: quoting.ROOM].casefold(), got[: quoting.ROOM].casefold()
    alone = " " not in one and " " not in other
    return alone or resembles(wanted, got) or SequenceMatcher(None, one, other).ratio() >= 0.5
