"""Compare the points, bars, bins or slices of two series."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import isclose

from msgspec.structs import replace

from grader.checks.chart.model import Difference, Item, SeriesKind
from grader.checks.core.quoting import code, listed
from grader.text import say

#: A slice's percentage may differ by this much, which no eye would see.
_PERCENT = 0.05
_HISTOGRAMS = ("histogram", "histogramh")


class Comparer:
    def __init__(self, tolerance: float | None) -> None:
        self.tolerance = tolerance or 1e-9

    def difference(
        self, kind: SeriesKind, expected: Sequence[Item], actual: Sequence[Item]
    ) -> Difference | None:
        if kind == "pie":
            return _pie_difference(expected, actual)
        is_bar = kind not in ("line", "scatter", "guide", *_HISTOGRAMS)
        if is_bar:
            expected, actual = _bars(expected), _bars(actual)
        elif kind != "line":
            expected, actual = _ordered(expected), _ordered(actual)
        if self._same(expected, actual) or (kind == "line" and self._same(expected, actual[::-1])):
            return None
        if kind in _HISTOGRAMS and [it.name for it in expected] != [it.name for it in actual]:
            text = say(
                "Your bins are {actual}, but they should be {expected}. Look at `bins`.",
                actual=listed([it.shown for it in actual]),
                expected=listed([it.shown for it in expected]),
            )
            return Difference("bins", text)
        return self._in_general(expected, actual) or self._first(expected, actual)

    def _close(self, a: float, b: float) -> bool:
        return isclose(a, b, rel_tol=1e-6, abs_tol=self.tolerance)

    def _same_place(self, expected: Item, actual: Item) -> bool:
        if expected.name and actual.name:
            return _key(expected.name) == _key(actual.name)
        if "" in (expected.name, actual.name):  # A long axis names only some of its places.
            return self._close(expected.place, actual.place)
        wanted, drawn = _number(expected), _number(actual)
        if expected.name is None and drawn is None:  # The pupil has put names on the numbers.
            drawn = actual.place
        return wanted is not None and drawn is not None and self._close(wanted, drawn)

    def _equal(self, expected: Item, actual: Item) -> bool:
        return self._same_place(expected, actual) and self._close(expected.value, actual.value)

    def _same(self, expected: Sequence[Item], actual: Sequence[Item]) -> bool:
        return len(expected) == len(actual) and all(map(self._equal, expected, actual))

    def _in_general(self, expected: Sequence[Item], actual: Sequence[Item]) -> Difference | None:
        """A fault of the whole series."""
        if len(expected) != len(actual):
            text = say(
                "The number of values shown should be {expected}, but you show {actual}.",
                expected=len(expected),
                actual=len(actual),
            )
            return Difference("count", text)
        # Names on the y axis are not recorded, so only their places can be compared.
        unnamed = [replace(it, name=None) for it in expected]
        turned = [Item(it.value, None, it.place) for it in actual]
        is_own_mirror = all(it.place == it.value for it in actual)
        if not is_own_mirror and self._same(_ordered(unnamed), _ordered(turned)):
            text = say("Your x and y values have changed places. The x values come first.")
            return Difference("swapped", text)
        if self._same(*(sorted(own, key=_by_name) for own in (expected, actual))):
            text = say(
                "The values are right, but their order should be {expected}.",
                expected=listed([it.shown for it in expected]),
            )
            return Difference("order", text)
        counted = all(it.name is None and it.place == n for n, it in enumerate(actual))
        if counted and all(
            self._close(a.value, b.value) for a, b in zip(expected, actual, strict=True)
        ):
            text = say(
                "The values are right, but they stand at 0, 1, 2 and so on. They should stand at "
                "{expected}, so give those to the chart too.",
                expected=listed([it.shown for it in expected]),
            )
            return Difference("places", text)
        return None

    def _first(self, expected: Sequence[Item], actual: Sequence[Item]) -> Difference:
        pairs = zip(expected, actual, strict=True)
        wanted, drawn = next(it for it in pairs if not self._equal(*it))
        if not self._same_place(wanted, drawn):
            text = say(
                "Your chart has a value at `{actual}`, where it should have one at `{expected}`.",
                actual=code(drawn.shown),
                expected=code(wanted.shown),
            )
            return Difference("places", text)
        text = say(
            "At `{place}` your chart shows {actual}, but it should show {expected}.",
            place=code(wanted.shown),
            actual=f"{drawn.value:.8g}",
            expected=f"{wanted.value:.8g}",
        )
        return Difference("value", text)


def _key(name: str) -> str:
    return " ".join(name.casefold().split()).removesuffix(".0")


def _number(item: Item) -> float | None:
    try:
        return float(item.name.replace("−", "-")) if item.name else item.place
    except ValueError:
        return None


def _by_name(item: Item) -> tuple[str, float]:
    return _key(item.shown), item.value


def _ordered(items: Sequence[Item]) -> list[Item]:
    return sorted(items, key=lambda it: (round(it.place, 9), it.value))


def _bars(items: Sequence[Item]) -> list[Item]:
    """From left to right. The bars of one group may come in any order.

    On an axis of numbers, a bar that is shifted aside belongs to the nearest whole number.
    """
    bars = _ordered(items)
    if len(bars) == 1 or any(b.place - a.place < 1 for a, b in pairwise(bars)):
        whole = [replace(it, place=round(it.place)) for it in bars]
        sizes = {len(list(group)) for _, group in groupby(whole, lambda it: it.place)}
        bars = whole if len(sizes) == 1 and whole[0].place != whole[-1].place else bars
    groups = groupby(bars, lambda it: it.shown)
    return [bar for _, group in groups for bar in sorted(group, key=lambda it: it.value)]


def _pie_difference(expected: Sequence[Item], actual: Sequence[Item]) -> Difference | None:
    """Slices may come in any order, and a name may have more beside it, such as its value."""
    if len(expected) != len(actual):
        text = say(
            "The number of slices should be {expected}, but your pie has {actual}.",
            expected=len(expected),
            actual=len(actual),
        )
        return Difference("count", text)
    spare = list(actual)
    for wanted in sorted(expected, key=lambda it: -len(it.name or "")):
        name = _key(wanted.name or "")
        named = [it for it in spare if name in _key(it.name or "")]
        if not named:
            text = say(
                "Your pie has no slice named `{name}`. Look at `labels`.", name=code(wanted.shown)
            )
            return Difference("places", text)
        drawn = min(named, key=lambda it: abs(it.value - wanted.value))
        if abs(drawn.value - wanted.value) > _PERCENT:
            text = say(
                "The slice `{name}` takes {actual}% of your pie, but it should take {expected}%.",
                name=code(drawn.name or str(actual.index(drawn) + 1)),
                actual=f"{drawn.value:.1f}",
                expected=f"{wanted.value:.1f}",
            )
            return Difference("value", text)
        spare.remove(drawn)
    return None
