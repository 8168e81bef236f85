"""The ways to pick an answer out of an attempt's output that hold for every case alike."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from grader.checks.answers.lines import Place, Value, blocks_of, row_width

_WIDEST = 8


class View(Struct, frozen=True, eq=False):
    """Some of the values at one place, in each case."""

    place: Place
    cases: list[list[Value]]
    #: The values that it leaves out run on from its own, so they too need a reason to be there.
    is_cut: bool = False

    @property
    def label(self) -> str:
        first = next(chain(*self.cases))
        return first.slot.label or self.place.wording.strip()


def whole_views(cases: Sequence[dict[Place, list[Value]]]) -> list[View]:
    places = dict.fromkeys(chain(*cases))
    return [View(place, [it.get(place, []) for it in cases]) for place in places]


def parts_of(whole: View) -> Iterator[View]:
    """Its columns, its lines, and what is left without its first or last value or line."""
    place, cases = whole.place, whole.cases
    longest = max(map(len, cases))
    if longest < 2:
        return
    for block in blocks_of(cases):
        view = View(place, block, is_cut=not place.under_heading)
        yield view
        if (width := row_width(block)) > 1:
            yield from (replace(view, cases=[it[n::width] for it in block]) for n in range(width))
    table = row_width(cases)
    for width in range(2, min(longest, _WIDEST) + 1):
        if all(len(it) % width == 0 for it in cases):
            for n in range(width):
                yield View(place, [it[n::width] for it in cases], is_cut=width != table)
    for part in slice(1), slice(1, None), slice(-1), slice(-1, None):
        yield View(place, [it[part] for it in cases], is_cut=True)
    depths = sorted({it.depth for it in chain(*cases)})
    if len(depths) > 1:
        for depth in depths[:_WIDEST]:
            yield View(place, [[v for v in it if v.depth == depth] for it in cases], is_cut=True)
        yield View(place, [[v for v in it if v.depth > depths[0]] for it in cases], is_cut=True)
    for last in True, False:
        lines = [[v for v in it if (v.line_number == it[-1].line_number) == last] for it in cases]
        if any(lines):
            yield View(place, lines, is_cut=True)
