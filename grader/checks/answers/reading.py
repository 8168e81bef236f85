"""Tell values from wording: in the solution's output by its source, in an attempt's by its runs."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from grader.checks.answers.language import FILLERS
from grader.checks.answers.lines import END_OF_TABLE, Line, line_of
from grader.checks.answers.model import Learned
from grader.checks.answers.origins import Origins
from grader.checks.answers.tokens import Token, tokens_of
from grader.checks.answers.turns import Turn

#: The lines of each turn of a run.
Screen = list[list[Line]]
_Literals = Collection[tuple[str, ...]]
_KEYWORDS = ("True", "False", "None")


def texts_of(turn: Turn) -> list[str]:
    texts = turn.printed.split("\n")
    return [it if it == END_OF_TABLE else it.rstrip() for it in texts if turn.printed]


def in_literals(tokens: Sequence[Token], literals: _Literals) -> list[bool]:
    """Whether each token is part of one of these pieces of the source."""
    texts = tuple(it.text for it in tokens)
    covered = [it in _KEYWORDS for it in texts]
    for literal in (it for it in literals if it[0] in texts):
        for start in range(len(texts) - len(literal) + 1):
            if texts[start] == literal[0] and texts[start : start + len(literal)] == literal:
                covered[start : start + len(literal)] = [True] * len(literal)
    return covered


def read_solution(
    turns: Sequence[Turn], origins: Origins, literals: _Literals, data: Collection[str]
) -> Screen:
    def read(text: str) -> Line:
        tokens = tokens_of(text)
        literal = in_literals(tokens, literals)
        words = [it for it, own in zip(tokens, literal, strict=True) if not own]
        foreign = sum(it.number is None and it.word not in data for it in words)
        if origins.names_errors and foreign > 1:
            literal = [True] * len(tokens)  # The message of an exception.
        pairs = zip(tokens, literal, strict=True)
        return line_of(text, tuple(it.number is not None or not own for it, own in pairs))

    return [[read(text) for text in texts_of(turn)] for turn in turns]


def read_attempt(
    runs: Sequence[Sequence[Turn]], learned: Learned, wanted: Sequence[Counter[str]]
) -> list[Screen]:
    """A number is a value. So is a word of the data, unless the program is seen to own it.

    `wanted` has the words among each example's answers.
    """
    texts = [[texts_of(turn) for turn in turns] for turns in runs]
    distinct = [{text: tokens_of(text) for turn in run for text in turn} for run in texts]
    data = [
        _data_among({it.word for line in run.values() for it in line}, words, learned.has_pieces)
        for run, words in zip(distinct, learned.data, strict=True)
    ]
    own = set(FILLERS).union(
        *[
            {it.word for line in run.values() for it in line} - words
            for run, words in zip(distinct, data, strict=True)
        ]
    )
    phrases = _set_phrases(texts, wanted) if any(wanted) else set()
    screens = []
    for run, lines, words, answers in zip(texts, distinct, data, wanted, strict=True):
        values = (words - own) | answers.keys()
        read = {
            text: line_of(text, _values_in(tokens, values, words, phrases))
            for text, tokens in lines.items()
        }
        screens.append([[read[text] for text in turn] for turn in run])
    return screens


def _data_among(words: set[str], data: frozenset[str], has_pieces: bool) -> set[str]:
    """The words that are data, or are made of it, as a reversed word is."""
    jumbled = {"".join(sorted(it)) for it in data if len(it) > 2}
    text = " ".join(data) if has_pieces else ""
    return {it for it in words if it in data or it in text or "".join(sorted(it)) in jumbled}


def _set_phrases(
    runs: list[list[list[str]]], wanted: Sequence[Counter[str]]
) -> set[tuple[str, ...]]:
    """Each word that every run prints beside the same neighbour, and more often than is wanted.

    So "the" is wording in `The short words are`, though it is one of those words too.
    """
    common: set[tuple[str, ...]] | None = None
    for run, answers in zip(runs, wanted, strict=True):
        lines = [tokens_of(text) for turn in run for text in turn]
        if not lines:
            continue
        surplus = Counter(it.word for line in lines for it in line) - answers
        found: set[tuple[str, ...]] = {
            (word, one.word, other.word)
            for line in lines
            for one, other in pairwise(line)
            if other.gap == " "
            for word in (one.word, other.word)
            if word in surplus
        }
        common = found if common is None else common & found
    return common if common and len(runs) > 1 else set()


def _values_in(
    tokens: Sequence[Token], values: set[str], data: set[str], phrases: set[tuple[str, ...]]
) -> tuple[bool, ...]:
    flags = [it.number is not None or it.word in values for it in tokens]
    for at, (one, other) in enumerate(pairwise(tokens) if phrases else ()):
        for n, token in (at, one), (at + 1, other):
            if token.number is None and (token.word, one.word, other.word) in phrases:
                flags[n] = False
    # A line of nothing but data has no wording, though it may have words such as "the".
    if all(it.number is not None or it.word in data for it in tokens) and any(flags):
        set_words = {it[0] for it in phrases}
        if not any(
            it.word in set_words and not flag for it, flag in zip(tokens, flags, strict=True)
        ):
            return (True,) * len(tokens)
    return tuple(flags)
