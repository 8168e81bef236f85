"""Compare printed lines: the whole output, or the lines that a check names."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from msgspec import Struct

from grader.checks.core.lines import is_number, same_line, tokens_of
from grader.checks.core.values import pair_off

NEGATIONS = frozenset({"not", "no", "non", "never", "isn", "t", "नहीं", "नही", "nahi", "nahin"})
_MAX_COMPARED = 2000
#: Lines that differ only in rounding are paired off one by one, which is quadratic.
_MAX_FRUITLESS = 50_000


class Difference(Struct, frozen=True):
    """The first place where output goes wrong. A missing or an extra line has None opposite it."""

    expected: str | None
    actual: str | None
    #: The expected line is there, but `actual` stands beside it as a second answer.
    rival: bool = False


def whole_difference(
    expected: list[str], actual: list[str], tolerance: float | None, any_order: bool
) -> Difference | None:
    if any_order:
        if pair_off(expected, actual, lambda one, other: same_line(one, other, tolerance)):
            return None
        missing, extra = Counter(expected) - Counter(actual), Counter(actual) - Counter(expected)
        return Difference(next(iter(missing), None), next(iter(extra), None))
    for wanted, got in zip(expected, actual, strict=False):
        if not same_line(wanted, got, tolerance):
            return Difference(wanted, got)
    if len(expected) > len(actual):
        return Difference(expected[len(actual)], None)
    return Difference(None, actual[len(expected)]) if len(actual) > len(expected) else None


def prints_difference(
    expected: Sequence[str],
    actual: list[str],
    solution: list[str],
    elsewhere: frozenset[str],
    tolerance: float | None,
    any_order: bool,
) -> Difference | None:
    """`solution` is all that the solution prints here; `elsewhere`, what other checks expect."""
    extra = _without(actual, solution, tolerance)
    unused, position = list(actual), 0
    for wanted in expected:
        found = _find(wanted, unused, position, tolerance)
        if found is None:
            return Difference(wanted, _nearest(wanted, extra))
        del unused[found]
        position = 0 if any_order else found
    return rival_among(extra, expected, elsewhere)


def rival_among(
    lines: Iterable[str], expected: Sequence[str], elsewhere: frozenset[str]
) -> Difference | None:
    """The first of these extra lines that is a second answer."""
    by_first_word: dict[tuple[str, ...], list[str]] = {}
    for wanted in dict.fromkeys(expected):
        by_first_word.setdefault(_shape(wanted)[:1], []).append(wanted)
    tried = set()
    for line in dict.fromkeys(lines):
        if line in elsewhere:
            return Difference(_nearest(line, expected) or expected[0], line, rival=True)
        # Thousands of debugging lines mostly differ only in their numbers.
        shape = _shape(line[:_MAX_COMPARED])
        if shape and len(line) < 100 and ":" not in line and "=" not in line:
            if shape in tried:
                continue
            tried.add(shape)
        for wanted in by_first_word.get(shape[:1], ()):
            if resembles(wanted, line):
                return Difference(wanted, line, rival=True)
    return None


def _find(wanted: str, lines: list[str], start: int, tolerance: float | None) -> int | None:
    for position in range(start, len(lines)):
        if same_line(wanted, lines[position], tolerance):
            return position
    return None


def _without(lines: list[str], removed: list[str], tolerance: float | None) -> list[str]:
    """The lines that are not blank and have no counterpart in `removed`."""
    left = list((Counter(lines) - Counter(removed)).elements())
    budget = _MAX_FRUITLESS
    for line in (Counter(removed) - Counter(lines)).elements():
        found = _find(line, left, 0, tolerance)
        budget -= len(left) if found is None else found
        if found is not None:
            del left[found]
        if budget < 0:
            break
    return [line for line in left if line]


def resembles(expected: str, line: str) -> bool:
    """Whether a reader would take `line` for another go at the `expected` line."""
    if len(line) > 4 * len(expected) + 100:
        return False
    one, other = _shape(expected), _shape(line)
    if not one or not other:
        # Rows of a pattern, such as `***` and `****`, are made of the same marks.
        marks = [set("".join(it.casefold().split())) for it in (expected, line)]
        return bool(expected) and marks[0] == marks[1]
    if one == other:
        return True
    for mark in ":=":
        label, found, rest = expected.casefold().partition(mark)
        if label.strip() and rest.strip() and line.casefold().startswith(label + found):
            return True
    start = _shared_start(one, other)
    end = _shared_start(one[start:][::-1], other[start:][::-1])
    shared, shorter, longer = start + end, min(len(one), len(other)), max(len(one), len(other))
    close = longer - shared <= 2 and 2 * shared >= longer and longer - shorter < shared
    return start > 0 and shorter > 1 and close


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _shape(line: str) -> tuple[str, ...]:
    """Its words, with any number as 0, and without negations."""
    words = (token for token in tokens_of(line.casefold()) if token not in NEGATIONS)
    return tuple("0" if is_number(word) else word for word in words)


def _nearest(wanted: str, lines: Sequence[str]) -> str | None:
    """The line that was most likely meant to be the wanted one."""
    candidates = lines[:_MAX_COMPARED]
    if similar := next((line for line in candidates if resembles(wanted, line)), None):
        return similar
    if len(lines) == 1:
        return lines[0]
    from difflib import get_close_matches

    short = [line for line in candidates[:100] if len(line) < 200]
    return next(iter(get_close_matches(wanted[:200], short, n=1, cutoff=0.5)), None)
