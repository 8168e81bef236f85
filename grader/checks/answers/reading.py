"""Tell values from wording: in the solution's output by its source, in an attempt's by its runs."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, takewhile

from grader.checks.answers.language import FILLERS
from grader.checks.answers.lines import END_OF_TABLE, Line, line_of
from grader.checks.answers.model import Learned
from grader.checks.answers.origins import Origins
from grader.checks.answers.tokens import Token, tokens_of
from grader.checks.answers.turns import Turn

#: The lines of each turn of a run.
Screen = list[list[Line]]
_Literals = Collection[tuple[str, ...]]
_LONGEST_PHRASE = 30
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
        # The 1 of `Root 1 = 2.5` is wording, but that of `Factorial of 0 is 1` may be an answer.
        computed = max((at for at, own in enumerate(literal) if not own), default=-1)
        flags = (
            not own or (it.number is not None and at > computed)
            for at, (it, own) in enumerate(zip(tokens, literal, strict=True))
        )
        return line_of(text, tuple(flags))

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
    starts, ends = (
        _set_phrases(texts, wanted, data, step) if any(wanted) else set() for step in (1, -1)
    )
    screens = []
    for run, lines, words, answers in zip(texts, distinct, data, wanted, strict=True):
        values = (words - own) | answers.keys()
        read = {}
        for text, tokens in lines.items():
            span = range(_length(tokens, starts), len(tokens) - _length(tokens[::-1], ends))
            # A line of nothing but data has no wording, though it may have words such as "the".
            is_data = len(span) == len(tokens) and all(_may_be(it, words) for it in tokens)
            flags = (
                it.number is not None or is_data or (at in span and it.word in values)
                for at, it in enumerate(tokens)
            )
            read[text] = line_of(text, tuple(flags))
        screens.append([[read[text] for text in turn] for turn in run])
    return screens


def _data_among(words: set[str], data: frozenset[str], has_pieces: bool) -> set[str]:
    """The words that are data, or are made of it, as a reversed word is."""
    jumbled = {"".join(sorted(it)) for it in data if len(it) > 2}
    text = " ".join(data) if has_pieces else ""
    return {it for it in words if it in data or it in text or "".join(sorted(it)) in jumbled}


def _may_be(token: Token, data: set[str]) -> bool:
    return token.number is not None or token.word in data


def _set_phrases(
    runs: list[list[list[str]]], wanted: Sequence[Counter[str]], data: Sequence[set[str]], step: int
) -> set[tuple[str, ...]]:
    """The words with which some line starts in every run, or ends if `step` is -1.

    So "the" is wording in `The short words are`, though it may be one of those words too. A phrase
    does not run on into a word that is printed no more often than it is wanted.
    """
    phrases = []
    for run, answers, words in zip(runs, wanted, data, strict=True):
        tokens = [tokens_of(text) for turn in run for text in turn]
        surplus = Counter(it.word for it in chain(*tokens)) - answers
        lines = [
            [it.word for it in own] for own in tokens if not all(_may_be(it, words) for it in own)
        ]
        starts = (tuple(takewhile(surplus.get, it[::step][:_LONGEST_PHRASE])) for it in lines)
        phrases.append({it[: n + 1] for it in starts for n in range(len(it))})
    printed = [it for it in phrases if it]
    return set.intersection(*printed) if len(printed) == len(runs) > 1 else set()


def _length(tokens: Sequence[Token], phrases: set[tuple[str, ...]]) -> int:
    """Of the longest of these phrases with which the tokens start."""
    words = tuple(it.word for it in tokens[:_LONGEST_PHRASE]) if phrases else ()
    return next((n for n in range(len(words), 0, -1) if words[:n] in phrases), 0)
