"""Compare two drawings by the ink that shows in the end.

Each is painted on a grid, and ink is right if the other has that colour within two cells.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import dist

from msgspec.structs import replace

from grader.checks.drawing.model import BLACK, WHITE, Canvas, Difference, Mark, box_around
from grader.checks.drawing.raster import Grid

_REACH = 2
#: Cells around the solution's drawing. A mark that goes beyond the wide margin is simply stray.
_MARGIN, _WIDE_MARGIN = 6, 120
#: How far a text may lie from the solution's, since fonts differ.
_TEXT_REACH = 30
#: Painting happens outside the wall, so an attempt gets this much work beyond the solution's.
_SPARE_WORK, _WORK_FACTOR = 400_000, 4
#: Red, green and blue are each rounded to one of so many levels.
_LEVELS = 6


def difference(expected: Canvas, actual: Canvas, *, any_colour: bool = False) -> Difference | None:
    """Colours, pen widths and the background count only where the solution sets them."""
    any_colour = any_colour or all(it.colour == BLACK for it in expected.marks)
    widths = _widths(expected)
    wanted, drawn = (_plain(it, any_colour, thin=widths <= {1}) for it in (expected, actual))
    if expected.background != WHITE and _shade(expected.background) != _shade(actual.background):
        return Difference(setting="background")
    if list(wanted) == list(drawn):
        return None
    texts = [[it for it in marks if it.kind == "text" and it.colour] for marks in (wanted, drawn)]
    found = _ink_difference(
        *(tuple(it for it in own if it.kind != "text") for own in (wanted, drawn))
    )
    if found is None:
        return Difference(setting="amount")
    stray, missing = found[0] | _unmatched(*reversed(texts)), found[1] | _unmatched(*texts)
    if not widths <= {1} and widths != _widths(actual) and _widths(actual):
        thin = Canvas(expected.background, tuple(map(_thin, expected.marks)))
        if difference(thin, actual, any_colour=any_colour) is None:
            return Difference(setting="width")
    if not stray and not missing:
        return None
    return Difference(_originals(drawn, stray, actual), _originals(wanted, missing, expected))


def _widths(canvas: Canvas) -> set[int]:
    return {max(round(it.size), 1) for it in canvas.marks if it.kind == "stroke"}


def _thin(mark: Mark) -> Mark:
    return replace(mark, size=1) if mark.kind == "stroke" else mark


def _plain(canvas: Canvas, any_colour: bool, *, thin: bool) -> dict[Mark, int]:
    """The marks without what does not count, each with its position. No colour means erasing.

    Of a mark that is drawn again, only the last copy shows.
    """
    found: dict[Mark, int] = {}
    for position, mark in enumerate(canvas.marks):
        erases = mark.colour == canvas.background
        colour = "" if erases else BLACK if any_colour else mark.colour
        plain = replace(_thin(mark) if thin and not erases else mark, line=0, colour=colour)
        first = found.pop(plain, position)
        found[plain] = first
    return found


def _originals(plain: dict[Mark, int], chosen: set[Mark], canvas: Canvas) -> tuple[Mark, ...]:
    return tuple(canvas.marks[position] for position in sorted(plain[it] for it in chosen))


def _unmatched(texts: list[Mark], others: list[Mark]) -> set[Mark]:
    places: dict[tuple[str, int], list[tuple[float, ...]]] = {}
    for it in others:
        places.setdefault(_reading(it), []).append(it.coordinates[:2])
    return {
        it
        for it in texts
        if all(dist(it.coordinates[:2], at) > _TEXT_REACH for at in places.get(_reading(it), ()))
    }


def _reading(text: Mark) -> tuple[str, int]:
    return " ".join(text.text.casefold().split()), _shade(text.colour)


@lru_cache(1024)
def _shade(colour: str) -> int:
    """A byte that nearly equal colours share. 0 is no ink."""
    levels = (round(it * (_LEVELS - 1) / 255) for it in bytes.fromhex(colour[1:]))
    return sum(it * _LEVELS**n for n, it in enumerate(levels)) + bool(colour)


def _ink_difference(
    wanted: tuple[Mark, ...], drawn: tuple[Mark, ...]
) -> tuple[set[Mark], set[Mark]] | None:
    """The stray marks and the missing ones. None if there is far too much ink to compare."""
    # The solution sets the size of a cell, so that nothing far away can make the test kinder.
    grid, outside = Grid(box_around(wanted), _MARGIN), set[Mark]()
    if not grid.holds(box_around(drawn)):
        grid = Grid(box_around(wanted), _WIDE_MARGIN)
        outside = {it for it in drawn if not grid.holds(box_around([it]))}
    inside = [it for it in drawn if it not in outside]
    if sum(map(grid.work, inside)) > _SPARE_WORK + _WORK_FACTOR * sum(map(grid.work, wanted)):
        return None
    theirs, ours = _Painting(grid, wanted), _Painting(grid, inside)
    stray, missing = ours.marks_unlike(theirs), theirs.marks_unlike(ours)
    if missing and stray:
        # A right mark may show too much, because what should cover it is missing.
        uncovered = _Painting(grid, (it for it in wanted if it not in missing))
        stray &= ours.marks_unlike(uncovered)
    return stray | {it for it in outside if it.colour or it.size != 1}, missing


class _Painting:
    """A byte for each cell. As one huge number, a set of cells is quick to shift and to combine."""

    def __init__(self, grid: Grid, marks: Iterable[Mark]) -> None:
        self.columns = grid.columns
        self.cells = cells = bytearray(grid.columns * grid.rows)
        self.spans = {it: grid.spans(it) for it in marks}
        self.shades = {_shade(it.colour) for it in self.spans} - {0}
        for mark, spans in self.spans.items():
            shade = bytes([_shade(mark.colour)])
            for first, count in spans:
                cells[first : first + count] = shade * count

    def cells_of(self, shade: int) -> int:
        table = bytearray(256)
        table[shade] = shade
        return int.from_bytes(self.cells.translate(table))

    def cells_near(self, shade: int) -> int:
        near = self.cells_of(shade)
        for step in (8, 8 * self.columns) * _REACH:
            near |= near << step | near >> step
        return near

    def marks_unlike(self, other: "_Painting") -> set[Mark]:
        """Those that show somewhere with no such ink nearby in the other painting."""
        unlike = 0
        for shade in self.shades:
            own = self.cells_of(shade)
            unlike |= own ^ (own & other.cells_near(shade))
        if not unlike:
            return set()
        cells = unlike.to_bytes(len(self.cells))
        return {
            mark
            for mark, spans in self.spans.items()
            if (shade := _shade(mark.colour))
            if any(cells.find(shade, first, first + count) >= 0 for first, count in spans)
        }
