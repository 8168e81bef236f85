"""What one example should print, and which of an attempt's lines are only prompts."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING

from grader.checks.core.kind import Kind
from grader.checks.core.line_comparison import resembles
from grader.checks.core.lines import LineSet, lines_of, tokens_of
from grader.checks.core.prompts import Prompts, before_inputs, output_of
from grader.checks.core.showing import cut
from grader.checks.core.values import DEFAULT_TOLERANCE
from grader.sandbox.observation import Part

if TYPE_CHECKING:
    from grader.checks.core.trial import Expected
    from grader.exercise.model import Check


class PrintedKind(Kind, frozen=True):
    """A kind that reads what is printed. What it expects is never taken for a prompt."""

    reads_output = True

    @property
    def question(self) -> type[Kind]:
        return PrintedKind

    def spelled_lines(self) -> list[str]:
        """The lines that its keys spell out."""
        return []

    def whole_lines(self, output: ExpectedOutput) -> list[str]:
        """The lines that must be printed as they are."""
        return self.spelled_lines()

    def pieces(self, output: ExpectedOutput) -> list[str]:
        """Parts of those lines, after which the solution asks for input."""
        return []

    def answer_tokens(self, output: ExpectedOutput) -> list[str]:
        """The words and numbers that must be printed, in any wording."""
        return []

    def wanted(self, expected: Expected, *, reveal: bool) -> str:
        return cut("\n".join(self.whole_lines(expected.output)))


class ExpectedOutput:
    def __init__(self, check: Check, transcript: tuple[Part, ...], prompts: Prompts) -> None:
        self.transcript = transcript
        self.is_prompt = prompts
        self._tolerance = check.tolerance
        self._kinds = [it for it in check.kinds if isinstance(it, PrintedKind)]
        self._spelled = {line for it in self._kinds for line in it.spelled_lines()}

    @cached_property
    def lines(self) -> list[str]:
        """What the solution prints, less its prompts."""

        def is_prompt(line: str, finished: bool) -> bool:
            return line not in self._spelled and self.is_prompt(line, finished)

        return lines_of(output_of(self.transcript, is_prompt))

    @cached_property
    def required_lines(self) -> list[str]:
        return [line for it in self._kinds for line in it.whole_lines(self)]

    @cached_property
    def _prompts(self) -> frozenset[str]:
        """The solution's printed prompts. The last line of a menu can be one."""
        lines = {it for it in before_inputs(self.transcript) if self.is_prompt(it, True)}
        return frozenset(lines.difference(self.lines, self._spelled))

    @cached_property
    def _results(self) -> LineSet:
        """Lines that are no prompts, though an input may follow them."""
        pieces = [piece for it in self._kinds for piece in it.pieces(self)]
        return LineSet([*self.required_lines, *pieces], self._tolerance)

    @cached_property
    def _answers(self) -> LineSet:
        tokens = [token for it in self._kinds for token in it.answer_tokens(self)]
        return LineSet(tokens, self._tolerance or DEFAULT_TOLERANCE)

    def holds_answer(self, text: str) -> bool:
        return bool(self._answers.exact) and any(it in self._answers for it in tokens_of(text))

    def less_prompts(self, transcript: tuple[Part, ...]) -> list[str]:
        """An attempt's output, less its prompts."""
        if all(part.kind == "out" for part in transcript):
            return lines_of("".join(part.text for part in transcript))
        # A last `input()` only keeps the window open, so a wrong result before it is still shown.
        ending, last = self.lines[-1:], self.before_pauses(transcript)[-1:]
        wrong = [it for it in last if ending and resembles(ending[0], it)]

        @cache
        def is_prompt(line: str, finished: bool) -> bool:
            if line in wrong or line in self._results:
                return False
            return not self.holds_answer(line) or self.is_prompt(line, finished)

        lines = lines_of(output_of(transcript, is_prompt))
        if self._prompts:
            lines = lines_of("\n".join(it for it in lines if it not in self._prompts))
        return lines

    def before_pauses(self, transcript: tuple[Part, ...]) -> list[str]:
        lines = dict.fromkeys(before_inputs(transcript, only_empty=True))
        own = {*self.lines, *self._prompts} if lines else ()
        return [
            line
            for line in lines
            if not (line in own or line in self._results or self.is_prompt(line, True))
        ]
