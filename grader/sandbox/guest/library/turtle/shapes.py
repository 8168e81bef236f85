"""What a turtle looks like, which shows only in its stamps."""

from __future__ import annotations

from .vectors import Vec2D

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Outline = Sequence[tuple[float, float]]


class Shape:
    """Polygons that face up the y axis. One with no colours of its own takes the turtle's."""

    def __init__(self, type_: str, data: Any = None) -> None:
        self.parts: list[tuple[Outline, Any, Any]] = []
        if type_ == "polygon":
            self.addcomponent(data, None)

    def addcomponent(self, poly: Outline, fill: Any, outline: Any = None) -> None:
        self.parts.append((tuple(poly), fill, outline or fill))


def _symmetric(*right_half: tuple[float, float]) -> Outline:
    return [*right_half, *((-x, y) for x, y in reversed(right_half) if x)]


_OUTLINES = {
    "arrow": _symmetric((0, 10), (10, 0)),
    "blank": (),
    "circle": [Vec2D(10, 0).rotate(it) for it in range(0, 360, 18)],
    "classic": _symmetric((0, 0), (5, -9), (0, -7)),
    "square": _symmetric((10, 10), (10, -10)),
    "triangle": _symmetric((0, 11.55), (10, -5.77)),
    "turtle": _symmetric(
        (0, 16), (3, 13), (2, 9), (5, 7), (9, 9), (10, 6), (7, 3), (7, -2), (9, -6), (6, -8),
        (4, -6), (0, -8),
    ),
}  # fmt: skip


def standard_shapes() -> dict[str, Shape]:
    return {name: Shape("polygon", outline) for name, outline in _OUTLINES.items()}
