"""What a turtle has left on the screen."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.sandbox.observation import RunResult
from grader.sandbox.plan import Capture

DRAWING = Capture("drawing")
BLACK, WHITE = "#000000", "#ffffff"
#: Enough points to see what has gone wrong.
SAMPLE = 3000

_Colour = Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z")]
_Length = Annotated[float, Meta(ge=-1e6, le=1e6)]
Point = tuple[float, float]
#: Left, bottom, right, top.
Box = tuple[float, float, float, float]


class Mark(Struct, frozen=True, array_like=True):
    kind: Literal["stroke", "fill", "dot", "text"]
    #: The line of the program that made it, or 0.
    line: Annotated[int, Meta(ge=0, le=10**7)]
    colour: _Colour
    #: The width of a stroke or a dot, or the size of a font.
    size: Annotated[float, Meta(ge=0, le=1e6)]
    #: x and y by turns, with y upwards.
    coordinates: Annotated[tuple[_Length, ...], Meta(min_length=2)]
    text: str

    @property
    def points(self) -> list[Point]:
        return list(zip(self.coordinates[::2], self.coordinates[1::2], strict=False))


class Canvas(Struct, frozen=True):
    background: _Colour = WHITE
    #: The lowest first.
    marks: tuple[Mark, ...] = ()


class Difference(Struct, frozen=True):
    #: The attempt's marks that show where the solution has no such ink, and the other way round.
    stray: tuple[Mark, ...] = ()
    missing: tuple[Mark, ...] = ()
    #: What differs, if the marks all lie in the right places.
    setting: Literal["background", "width", "amount"] | None = None


def canvas_of(run: RunResult) -> Canvas:
    """Whatever is not a drawing counts as none."""
    captured = run.captured.get(DRAWING.key)
    try:
        return msgspec.json.decode(captured, type=Canvas) if isinstance(captured, str) else Canvas()
    except msgspec.DecodeError:
        return Canvas()


def box_around(marks: Iterable[Mark], *, with_ink: bool = True) -> Box:
    """Without `with_ink`, only the turtle's own path counts."""
    across: list[float] = []
    up: list[float] = []
    for mark in marks:
        xs, ys = mark.coordinates[::2], mark.coordinates[1::2]
        wide = high = mark.size / 2 * with_ink
        if mark.kind == "text":
            wide, high = wide * len(mark.text), 3 * high
        across += min(xs) - wide, max(xs) + wide
        up += min(ys) - high, max(ys) + high
    return (min(across), min(up), max(across), max(up)) if across else (0, 0, 0, 0)


def first_marks(marks: Iterable[Mark], points: int) -> tuple[Mark, ...]:
    """As many as have this many points, so that a runaway turtle's picture stays small."""
    kept = []
    for mark in marks:
        if points <= 0:
            break
        kept.append(
            replace(mark, coordinates=mark.coordinates[: 2 * points], text=mark.text[:points])
        )
        points -= len(mark.coordinates) // 2 + len(mark.text)
    return tuple(kept)
