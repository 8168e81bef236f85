"""Compare two plain values."""

import cmath
from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any, TypeVar
from unicodedata import normalize

from grader.sandbox.observation import Array, Instance, Opaque, parts
from grader.text import Text, say

DEFAULT_TOLERANCE = 1e-9
#: Items that differ only within the tolerance are paired off one by one, which is quadratic.
_MAX_LOOSE_PAIRS = 1_000_000
_LARGEST_ROUNDED = 1e9
_CONTENTS = {"Series": "values", "DataFrame": "rows"}

T = TypeVar("T")


def same(expected: Any, actual: Any, tolerance: float | None = None) -> bool:
    """Python's `==`, but with close floats, NaNs and equivalent spellings of text equal."""
    if isinstance(expected, Number) and isinstance(actual, Number):
        return same_number(expected, actual, tolerance)
    if isinstance(expected, str) and isinstance(actual, str):
        return same_text(expected, actual)

    def alike(left: Any, right: Any) -> bool:
        return same(left, right, tolerance)

    expected, actual = _as_contents(expected, actual), _as_contents(actual, expected)
    for kind in list, tuple:
        if isinstance(expected, kind) and isinstance(actual, kind):
            return len(expected) == len(actual) and all(map(alike, expected, actual))
    if isinstance(expected, dict) and isinstance(actual, dict):
        if expected.keys() == actual.keys():
            return all(alike(value, actual[key]) for key, value in expected.items())
        return pair_off(list(expected.items()), list(actual.items()), alike)
    if isinstance(expected, set | frozenset) and isinstance(actual, set | frozenset):
        return pair_off(list(expected - actual), list(actual - expected), alike)
    if isinstance(expected, Instance) and isinstance(actual, Instance):
        return alike(parts(expected), parts(actual))
    return not isinstance(expected, Opaque) and bool(expected == actual)


def same_in_any_order(expected: Any, actual: Any, tolerance: float | None = None) -> bool:
    """Like `same`, but the order of the outermost items does not count."""
    expected, actual = _as_contents(expected, actual), _as_contents(actual, expected)
    if isinstance(expected, Instance) and isinstance(actual, Instance):
        expected, actual = _labelled_rows(expected), _labelled_rows(actual)
    if not any(isinstance(expected, kind) and isinstance(actual, kind) for kind in (list, tuple)):
        return same(expected, actual, tolerance)
    return pair_off(expected, actual, lambda left, right: same(left, right, tolerance))


def _labelled_rows(value: Instance) -> Any:
    """The rows of a pandas object, each with its labels. Any other object stays as it is."""
    name, held = parts(value)
    try:
        rows = held[_CONTENTS[name]]
        # Labels that only count the rows say nothing once their order does not count.
        counted = name == "DataFrame" and set(held["index"]) == set(range(len(rows)))
        labelled = rows if counted else zip(held["index"], rows, strict=True)
        return [(name, held.get("columns")), *labelled]
    except (KeyError, TypeError, ValueError):
        return value


def same_number(expected: Any, actual: Any, tolerance: float | None) -> bool:
    try:
        if expected == actual or (expected != expected and actual != actual):
            return True
        inexact = isinstance(expected, float | complex) or isinstance(actual, float | complex)
        if tolerance is None:
            close = DEFAULT_TOLERANCE
            return inexact and cmath.isclose(expected, actual, rel_tol=close, abs_tol=close)
        if type(expected) is int and type(actual) is int:
            return abs(expected - actual) <= tolerance
        # The slack lets 0.31 be within 0.01 of 0.30, as it is on paper.
        return cmath.isclose(expected, actual, rel_tol=0, abs_tol=tolerance * (1 + 1e-9))
    except (ArithmeticError, TypeError):
        return False


def same_text(expected: str, actual: str) -> bool:
    # Normalising is quadratic in a run of combining marks, so a far longer text is not tried.
    if expected == actual or len(actual) > 4 * len(expected):
        return expected == actual
    return normalize("NFC", expected) == normalize("NFC", actual)


def pair_off(expected: Sequence[T], actual: Sequence[T], alike: Callable[[T, T], bool]) -> bool:
    """Whether each expected item has an actual item of its own."""
    if len(expected) != len(actual):
        return False
    left = sorted(actual, key=_rank, reverse=True)
    budget = _MAX_LOOSE_PAIRS + len(left)
    for item in sorted(expected, key=_rank):
        found = next((n for n in range(len(left) - 1, -1, -1) if alike(item, left[n])), None)
        if found is None or (budget := budget - (len(left) - found)) < 0:
            return False
        del left[found]
    return True


def _rank(item: Any) -> tuple[int, Any]:
    """An order in which items that are alike mostly meet at once."""
    if isinstance(item, int | float) and item == item:
        return 0, item
    if isinstance(item, str):
        return 1, item
    if isinstance(item, list | tuple):
        return 2, [_rank(inner) for inner in item]
    if isinstance(item, dict | set | frozenset):
        return 3, sorted(map(_rank, item.items() if isinstance(item, dict) else item))
    return (4, _rank(parts(item))) if isinstance(item, Instance) else (5, 0)


def _as_contents(value: Any, other: Any) -> Any:
    """A pandas object as the kind of literal that it is being compared with."""
    if not isinstance(value, Instance) or isinstance(other, Instance):
        return value
    name, held = parts(value)
    try:
        if name == "Series" and isinstance(other, dict):
            return dict(zip(held["index"][: len(other) + 1], held["values"], strict=False))
        if name == "DataFrame" and isinstance(other, dict):
            columns = zip(*held["rows"], strict=True)
            return dict(zip(held["columns"][: len(other) + 1], map(Array, columns), strict=False))
        return held[_CONTENTS[name]]
    except (KeyError, TypeError, ValueError):
        return value


def opaque_part(value: Any) -> Opaque | None:
    """Something inside the value that cannot be compared, if there is any."""
    if isinstance(value, Opaque):
        return value
    if isinstance(value, Instance):
        value = parts(value)[1]
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | frozenset):
        return next(filter(None, map(opaque_part, value)), None)
    return None


def incomparable(solved: Any) -> Text | None:
    """What to tell a teacher whose solution gives something that is not plain data."""
    if (opaque := opaque_part(solved)) is None:
        return None
    return say(
        "The solution's result cannot be compared ({kind}). "
        "Make `value` give plain data of a modest size, with `list(...)` for instance.",
        kind=opaque.kind,
    )


def rounded(value: Any, tolerance: float | None) -> Any:
    """A form of the value whose `repr` is, nearly always, equal for values that are the `same`."""
    if type(value) in (int, float):
        if not abs(value) < _LARGEST_ROUNDED:
            return hash(value) if value == value else "nan"
        return round(value / tolerance / 10, 0) + 0 if tolerance else f"{value + 0:.9g}"
    if isinstance(value, Array):
        value = list(value)
    if isinstance(value, list | tuple):
        return isinstance(value, list), [rounded(it, tolerance) for it in value]
    if isinstance(value, dict):
        return sorted(repr(rounded(it, tolerance)) for it in value.items())
    if isinstance(value, set | frozenset):
        return "set", sorted(repr(rounded(it, tolerance)) for it in value)
    if isinstance(value, Instance):
        return rounded(parts(value), tolerance)
    return value.kind if isinstance(value, Opaque) else value
