"""Find the numbers or words that a check lists, in output of any wording."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from grader.checks.answers.text.numbers import without_grouping
from grader.checks.core.line_comparison import NEGATIONS, Difference, rival_among
from grader.checks.core.lines import TOKEN, is_number, same_printed_number

_JOINERS = ("or", "and", "या", "और")
_LABELS = ("/{}", "{})", "{}:", "{}. ", "{}st", "{}nd", "{}rd", "{}th")
#: More unexplained numbers than this beside the answers is guessing.
_MAX_STRAY_NUMBERS = 3
#: How many words away a negation may stand, as in "is not an even number".
_NEGATION_REACH = 3
#: What may touch a number without being a part of it: `Sum is7`, `Rs500`, `---7---`.
_GLUED = re.compile(r"\b(?:is|are|है|हैं|[Rr]s|INR|रु)(?=-?\d)|---+")
_WORD_FOLLOWS = re.compile(r" [^\W\d]")
#: In "You got a B", the "a" is no grade.
_ARTICLE = "a "
_TERM = r"\(?-?[\d.]{1,20}\)?"
_WORKING = re.compile(rf"(?<![\w.]){_TERM}(?: ?(?:\*\*|//|[-+*/xX×÷^%]) ?{_TERM}){{1,20}} ?=")


class _Token(Struct, frozen=True):
    text: str
    line: int
    is_number: bool
    #: What stands between it and the token before it on its line.
    gap: str


def tokens_in(lines: Sequence[str]) -> list[str]:
    """Their words and numbers, in small letters."""
    return [token.text for token in _tokens(lines)]


class Search(Struct, frozen=True):
    """What one example of an `answers` check looks for."""

    wanted: Sequence[str]
    #: The other ways in which the check lets those be said.
    alternatives: Sequence[str]
    #: All that the solution prints here.
    solution: list[str]
    #: The values that the program was given, which it may well repeat.
    inputs: Sequence[str]
    #: The answers in words that any check expects.
    elsewhere: frozenset[str]
    tolerance: float | None
    any_order: bool

    def difference(self, actual: list[str], shown: list[str]) -> Difference | None:
        """`shown` has the same lines as they were printed."""
        found = self._difference(actual, shown)
        if found is None:
            return None
        plainer = [self._plainer(line) for line in actual]
        return found if plainer == actual or self._difference(plainer, shown) else None

    def _plainer(self, line: str) -> str:
        """The line without its working (`5 x 2 =`), and with `1,50,000` as one number."""
        line = _GLUED.sub(r"\g<0> ", line)
        line = without_grouping(line, ())
        return _WORKING.sub("=", line) if "=" in line else line

    def _difference(self, lines: list[str], shown: list[str]) -> Difference | None:
        tokens = self._without_echo(list(_tokens(lines)))
        # From the end, since the answer comes after any working.
        matched: set[int] = set()
        limit = len(tokens)
        for answer in reversed(self.wanted):
            words = tokens_in([answer])
            starts = (
                start
                for start in range(limit - len(words), -1, -1)
                if all(
                    start + n not in matched and self._same(word, tokens[start + n])
                    for n, word in enumerate(words)
                )
            )
            start = next(starts, None)
            if start is None or not (words or any(answer.strip() in it.split() for it in lines)):
                return Difference(answer, shown[-1] if shown else None)
            matched.update(range(start, start + len(words)))
            limit = len(tokens) if self.any_order else start
        rival = self._rival_word(tokens, matched)
        if rival is None:
            rival = self._rival_number(tokens, matched, lines)
        if rival is None:
            return None
        return Difference(", ".join(self.wanted), shown[rival], rival=True)

    def _same(self, wanted: str, token: _Token) -> bool:
        if wanted != token.text and token.is_number and is_number(wanted):
            return same_printed_number(wanted, token.text, self.tolerance)
        return wanted == token.text

    def _without_echo(self, tokens: list[_Token]) -> list[_Token]:
        """In `The larger of 3 and 9 is 3`, the 9 is no answer: it only repeats the input."""
        given = [it for it in tokens_in(self.inputs) if is_number(it)]
        single = len(self.wanted) == 1 and is_number(self.wanted[0])
        if not (single or set(self.wanted) <= set(given)):
            return tokens
        waiting = given[::-1]
        kept = []
        others = 0
        for token in tokens:
            if waiting and token.is_number and same_printed_number(waiting[-1], token.text, None):
                waiting.pop()
            else:
                kept.append(token)
                others += token.is_number and (single or len(waiting) < len(given))
        return kept if not waiting and others >= len(self.wanted) else tokens

    def _rival_word(self, tokens: list[_Token], matched: set[int]) -> int | None:
        """The line of a negation beside an answer, or of what another check expects."""
        innocent = [tokens_in(it) for it in (self.solution, self.wanted, self.inputs)]
        # The solution's "not" belongs to its own answer, and cannot excuse "not composite".
        is_solutions = set(innocent[1]) <= set(innocent[0])
        negations = (NEGATIONS - {"no"}).difference(*innocent[0 if is_solutions else 1 :])
        texts = [token.text for token in tokens]
        for at in sorted(matched):
            if tokens[at].is_number:
                if texts[at - 1 : at] == ["not"] and tokens[at].gap == " " and "not" in negations:
                    return tokens[at].line
                continue
            for near in tokens[max(at - _NEGATION_REACH, 0) : at + _NEGATION_REACH + 1]:
                negates = near.text in negations and near.text not in innocent[1]
                if negates and near.line == tokens[at].line:
                    return near.line
        innocent += [tokens_in([it]) for it in self.alternatives]
        for phrase in filter(None, (tokens_in([it]) for it in sorted(self.elsewhere))):
            found = _position(phrase, texts)
            if found is not None and all(_position(phrase, it) is None for it in innocent):
                return tokens[found].line
        return None

    def _rival_number(
        self, tokens: list[_Token], matched: set[int], lines: list[str]
    ) -> int | None:
        answer_lines = {tokens[position].line for position in matched}
        solved, wanted = Counter(tokens_in(self.solution)), Counter(tokens_in(self.wanted))
        innocent = {
            float(it) for it in (*solved, *wanted, *tokens_in(self.inputs)) if is_number(it)
        }
        strays = 0
        other_lines = set()
        for position, token in enumerate(tokens):
            if position in matched or not token.is_number:
                continue
            if solved[token.text] <= wanted[token.text] and _runs_on(position, tokens, matched):
                return token.line
            if float(token.text) in innocent:
                continue
            if token.line not in answer_lines:
                other_lines.add(token.line)
                continue
            strays += 1
            if strays > _MAX_STRAY_NUMBERS or _beside_answer(position, tokens, matched, lines):
                return token.line
        printed = set(self.solution)
        others = {lines[n]: n for n in sorted(other_lines) if lines[n] not in printed}
        rival = rival_among(others, [lines[n] for n in sorted(answer_lines)[:20]], frozenset())
        return others[rival.actual] if rival and rival.actual else None


def _tokens(lines: Sequence[str]) -> Iterator[_Token]:
    for number, line in enumerate(lines):
        end = 0
        for found in TOKEN.finditer(line):
            is_article = found[0] == "a" and _WORD_FOLLOWS.match(line, found.end())
            text = _ARTICLE if is_article else found[0].casefold()
            yield _Token(text, number, is_number(text), line[end : found.start()] if end else "\n")
            end = found.end()


def _position(phrase: list[str], words: list[str]) -> int | None:
    starts = (n for n, word in enumerate(words) if word == phrase[0])
    return next((n for n in starts if words[n : n + len(phrase)] == phrase), None)


def _runs_on(position: int, tokens: list[_Token], matched: set[int]) -> bool:
    """Whether this number makes a series of answers one term too long."""
    if not all(position - n in matched and tokens[position - n].is_number for n in (1, 2)):
        return False
    token, following = tokens[position], tokens[position + 1 : position + 2]
    explained = any(it.line == token.line and not it.is_number for it in following)
    return token.gap == tokens[position - 1].gap and not explained


def _beside_answer(
    position: int, tokens: list[_Token], matched: set[int], lines: list[str]
) -> bool:
    """As the 8 is in `7 8` and in `7 or 8`, and the 10 is not in `7/10` or `1) 7`."""
    token = tokens[position]
    if any(form.format(token.text) in lines[token.line] for form in _LABELS):
        return False
    for direction in -1, 1:
        other = position + direction
        if 0 <= other < len(tokens) and tokens[other].text in _JOINERS:
            other += direction
        if other in matched and tokens[other].line == token.line and tokens[other].is_number:
            return True
    return False
