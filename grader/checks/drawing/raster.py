"""Which cells of a grid a mark covers."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor, hypot, sqrt

from grader.checks.drawing.model import Box, Mark, Point

#: About this many cells lie along the longer side, but none is smaller than one step.
_CELLS = 400

#: The first of some cells in one row, and how many there are.
Span = tuple[int, int]


class Grid:
    """Cells are numbered row by row. The box has a margin of empty cells."""

    def __init__(self, box: Box, margin: int) -> None:
        left, bottom, right, top = box
        self.cell = max(1, (right - left) / _CELLS, (top - bottom) / _CELLS)
        self.left, self.bottom = left - margin * self.cell, bottom - margin * self.cell
        self.columns = ceil((right - left) / self.cell) + 2 * margin + 1
        self.rows = ceil((top - bottom) / self.cell) + 2 * margin + 1

    def holds(self, box: Box) -> bool:
        (left, bottom), (right, top) = self._placed([box[:2], box[2:]])
        return min(left, bottom) >= 2 and right <= self.columns - 3 and top <= self.rows - 3

    def spans(self, mark: Mark) -> list[Span]:
        """The grid must hold the mark."""
        points, radius = self._placed(mark.points), mark.size / 2 / self.cell
        if mark.kind == "fill":
            return list(self._polygon(points))
        spans = [it for ends in pairwise(points) for it in self._line(*ends)]
        if radius > 1 or mark.kind == "dot":
            spans += (it for point in points for it in self._disc(point, radius))
            spans += (it for ends in pairwise(points) for it in self._band(*ends, radius))
        return spans

    def _placed(self, points: list[Point]) -> list[Point]:
        return [((x - self.left) / self.cell, (y - self.bottom) / self.cell) for x, y in points]

    def _span(self, row: int, start: float, end: float) -> Span:
        first = int(start + 0.5)
        return row * self.columns + first, int(end + 0.5) - first + 1

    def _line(self, start: Point, end: Point) -> Iterator[Span]:
        if start[1] > end[1]:
            start, end = end, start
        (x, y), (last_x, last_y) = start, end
        row, last_row = int(y + 0.5), int(last_y + 0.5)
        slope = (last_x - x) / (last_y - y) if row < last_row else 0
        for crossed in range(row, last_row + 1):
            leaves = last_x if crossed == last_row else start[0] + (crossed + 0.5 - y) * slope
            yield self._span(crossed, x, leaves) if x < leaves else self._span(crossed, leaves, x)
            x = leaves

    def _disc(self, centre: Point, radius: float) -> Iterator[Span]:
        x, y = centre
        yield self._span(int(y + 0.5), x, x)
        for row in range(ceil(y - radius), floor(y + radius) + 1):
            half = sqrt(max(radius**2 - (row - y) ** 2, 0))
            yield self._span(row, x - half, x + half)

    def _band(self, start: Point, end: Point, radius: float) -> Iterator[Span]:
        across, up = end[0] - start[0], end[1] - start[1]
        share = radius / (hypot(across, up) or 1)
        sides = (start, share), (end, share), (end, -share), (start, -share)
        return self._polygon([(x - up * side, y + across * side) for (x, y), side in sides])

    def _polygon(self, corners: list[Point]) -> Iterator[Span]:
        """As in Tk, a part that the outline goes round twice stays empty."""
        crossings = defaultdict(list)
        for (x, y), (next_x, next_y) in pairwise([*corners, corners[0]]):
            for row in range(ceil(min(y, next_y)), ceil(max(y, next_y))):
                crossings[row].append(x + (row - y) * (next_x - x) / (next_y - y))
        for row, xs in crossings.items():
            xs.sort()
            yield from (self._span(row, *ends) for ends in zip(xs[::2], xs[1::2], strict=True))

    def work(self, mark: Mark) -> float:
        """About how many spans there will be."""
        heights = mark.coordinates[1::2]
        climbed = sum(abs(a - b) for a, b in pairwise(heights))
        return (climbed + mark.size * len(heights)) / self.cell + len(heights)
