"""Recognise values that are no answers: those that repeat the input, or only count the lines."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, product

from grader.checks.answers.model import Token
from grader.checks.answers.text.lines import Value
from grader.checks.answers.text.tokens import tokens_in
from grader.checks.answers.text.turns import Shown, Turn

#: What a program had been given by some point: the tokens of each line, argument or variable.
Inputs = Sequence[Sequence[Token]]
_Keys = list[float | str]
#: With fewer examples, a value may equal an input by chance.
ENOUGH_EXAMPLES = 3
#: How many inputs may come before or after a series of them, or make up one of its records.
_REACH = 4


def inputs_of(shown: Shown, turns: Sequence[Turn], end: int | None) -> Inputs:
    arguments = shown.call.partition("(")[2]
    lines = [*shown.given, *filter(None, [arguments]), *(it.typed for it in turns[1:end])]
    return [tokens_in(it) for it in lines]


def key_of(token: Token) -> float | str:
    return token.word if token.number is None else token.number


def _exact(token: Token) -> float | str:
    return token.text if token.number is None else token.number


def is_echo(cases: Sequence[tuple[Sequence[Value], Inputs]]) -> bool:
    """Whether the values are the same part of the input in every case."""
    ways: set[tuple[int, ...]] | None = None
    for values, inputs in cases:
        if not values:
            continue
        is_number = values[0].token.number is not None
        lines = [[_exact(t) for t in it if (t.number is not None) == is_number] for it in inputs]
        keys = [_exact(it.token) for it in values]
        # A table repeats its input on every row.
        once = keys[:1] if len(set(keys)) == 1 and len(values[0].line.slots) > 1 else keys
        ways = {way for way in ways or _ways() if _part(lines, way) in (keys, once)}
        if not ways:
            return False
    return ways is not None


def _ways() -> Iterator[tuple[int, ...]]:
    yield from ((line,) for line in range(-_REACH, 3 * _REACH))
    yield from product(range(-1, _REACH), range(-1, _REACH))
    yield from product(range(_REACH + 1), range(_REACH), range(1, _REACH + 1))


def _part(lines: list[_Keys], way: tuple[int, ...]) -> _Keys:
    match way:
        case (first, left_out, step):
            return list(chain.from_iterable(lines[first : len(lines) - left_out : step]))
        case (line, item):
            return _part(lines, (line,))[item:][:1]
    return lines[way[0]] if -len(lines) <= way[0] < len(lines) else []


def is_counter(cases: Sequence[Sequence[Value]]) -> bool:
    """Whether the values only number their lines, from 0 or from 1."""
    cases = [it for it in cases if it]
    lines = [[it.line_number for it in values] for values in cases]
    beside_a_value = all(len(it.line.slots) > 1 for it in chain(*cases))
    heads_lines = all(it.line.wording for it in chain(*cases)) and all(
        other - one > 1 for own in lines for one, other in pairwise(own)
    )
    has_content = beside_a_value or heads_lines
    one_a_line = all(len(set(it)) == len(it) for it in lines)
    counts = (
        all(it.token.number == n for values in cases for n, it in enumerate(values, start))
        for start in (0, 1)
    )
    return any(len(it) > 1 for it in cases) and has_content and one_a_line and any(counts)
