"""The screen, which keeps a list of marks in place of a window. No event ever comes."""

from __future__ import annotations

import sys

from grader.sandbox.guest.protocol.names import PROGRAM_FILE

from . import colours
from .shapes import Shape, standard_shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .pen import RawTurtle

MAX_POINTS = 200_000
#: Far outside any window. What lies beyond is drawn here.
_FAR = 1e6


class TurtleGraphicsError(Exception):
    pass


class Terminator(Exception):
    pass


class PictureLimit(Exception):
    pass


def ignored(*arguments: Any, **options: Any) -> None:
    """Stands for whatever only a window would notice."""


class TurtleScreen:
    def __init__(self) -> None:
        self._begin()

    def _begin(self) -> None:
        self._shapes = standard_shapes()
        self._mode = "standard"
        self._scale = 1.0, 1.0
        self._window, self._canvas = (800, 600), (400, 300)
        self.clear()

    def clear(self) -> None:
        #: By number, lowest first: the kind, the program's line, a colour, a size, points, a text.
        self._marks: dict[int, list[Any]] = {}
        self._count = self._points = 0
        self._turtles: list[RawTurtle] = []
        #: The turtle that the module's own functions move.
        self._default: RawTurtle | None = None
        self._background: Any = "white"
        self._colormode, self._tracer, self._delay = 1.0, 1, 10

    def _add(
        self, kind: str, colour: str, size: float, points: Iterable[Any], text: str = ""
    ) -> int:
        self._count += 1
        self._marks[self._count] = [kind, 0, "", 0, [], ""]
        self._redraw(self._count, colour, size, points, text)
        return self._count

    def _redraw(
        self, number: int, colour: str, size: float, points: Iterable[Any], text: str = ""
    ) -> None:
        flat = [_near(it) for x, y in points for it in (x * self._scale[0], y * self._scale[1])]
        if mark := self._marks.get(number):
            self._points += (len(flat) - len(mark[4])) // 2 + len(text)
            if self._points > MAX_POINTS:
                raise PictureLimit("strokes")
            mark[1:] = _program_line(), colour, _near(abs(size)), flat, text

    def _erase(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if mark := self._marks.pop(number, None):
                self._points -= len(mark[4]) // 2 + len(mark[5])

    def _colour(self, given: Any) -> str:
        """`#rrggbb` for a name, or for three numbers."""
        if isinstance(given, str):
            if (found := colours.of_name(given)) is None:
                raise TurtleGraphicsError(f"bad color string: {given}")
            return found
        if not hasattr(given, "__len__") or len(given) != 3:
            raise TurtleGraphicsError(f"bad color arguments: {given}")
        channels = [round(it * 255 / self._colormode) for it in given]
        if not all(0 <= it <= 255 for it in channels):
            raise TurtleGraphicsError(f"bad color sequence: {tuple(given)}")
        return colours.of_channels(*channels)

    def _kept(self, arguments: tuple[Any, ...]) -> str:
        """A colour as it is remembered: a name stays a name."""
        given = arguments[0] if len(arguments) == 1 else arguments
        found = self._colour(given)
        return given if isinstance(given, str) else found

    def _told(self, kept: str) -> Any:
        if not kept.startswith("#"):
            return kept
        return tuple(it * self._colormode / 255 for it in bytes.fromhex(self._colour(kept)[1:]))

    def bgcolor(self, *args: Any) -> Any:
        if not args:
            return self._told(self._background)
        self._background = self._kept(args)
        return None

    def colormode(self, cmode: float | None = None) -> float | None:
        if cmode in (1, 255):
            self._colormode = 255 if cmode == 255 else 1.0
        return self._colormode if cmode is None else None

    def mode(self, mode: str | None = None) -> str | None:
        if mode is None:
            return self._mode
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"There is no mode {mode}")
        self._mode, self._scale = mode.lower(), (1.0, 1.0)
        self.reset()
        return None

    def setworldcoordinates(self, llx: float, lly: float, urx: float, ury: float) -> None:
        if self._mode != "world":
            self.mode("world")
        before, (width, height) = self._scale, self._window
        self._scale = width / (urx - llx), height / (ury - lly)
        for mark in self._marks.values():
            mark[4] = [
                _near(it * self._scale[n % 2] / before[n % 2]) for n, it in enumerate(mark[4])
            ]

    def reset(self) -> None:
        for turtle in self._turtles:
            turtle.reset()

    def turtles(self) -> list[RawTurtle]:
        return self._turtles

    def register_shape(self, name: str, shape: Any = None) -> None:
        kind = "image" if shape is None else "polygon"
        self._shapes[name] = shape if isinstance(shape, Shape) else Shape(kind, shape)

    def getshapes(self) -> list[str]:
        return sorted(self._shapes)

    def tracer(self, n: int | None = None, delay: int | None = None) -> int | None:
        if n is None:
            return self._tracer
        self._tracer = int(n)
        self.delay(delay)
        return None

    def delay(self, delay: int | None = None) -> int | None:
        if delay is None:
            return self._delay
        self._delay = int(delay)
        return None

    def setup(self, width: Any = 0.5, height: Any = 0.75, startx: Any = 0, starty: Any = 0) -> None:
        """A float up to 1 is a share of the display, which is taken to be 1600 by 800."""
        width, height = (
            int(it * whole if isinstance(it, float) and it <= 1 else it)
            for it, whole in ((width, 1600), (height, 800))
        )
        self._window = width, height

    def screensize(self, canvwidth: Any = None, canvheight: Any = None, bg: Any = None) -> Any:
        if canvwidth is canvheight is bg is None:
            return self._canvas
        self._canvas = canvwidth or self._canvas[0], canvheight or self._canvas[1]
        return None if bg is None else self.bgcolor(bg)

    def window_width(self) -> int:
        return self._window[0]

    def window_height(self) -> int:
        return self._window[1]

    def textinput(self, title: str, prompt: str) -> str:
        return input(f"{prompt} ")

    def numinput(
        self, title: str, prompt: str, default: Any = None, minval: Any = None, maxval: Any = None
    ) -> float:
        """Like the dialogue box, it asks until it gets a number within the bounds."""
        while True:
            try:
                number = float(input(f"{prompt} ") or str(default))
            except ValueError:
                continue
            if (minval is None or minval <= number) and (maxval is None or number <= maxval):
                return number

    addshape, clearscreen, resetscreen = register_shape, clear, reset
    bgpic = bye = done = exitonclick = listen = mainloop = title = update = ignored
    onclick = onkey = onkeypress = onkeyrelease = onscreenclick = ontimer = ignored


def _near(number: float) -> float:
    return round(number * 100) / 100 if -_FAR < number < _FAR else _FAR if number > 0 else -_FAR


def _program_line() -> int:
    frame: Any = sys._getframe(3)
    while frame is not None and frame.f_code.co_filename != PROGRAM_FILE:
        frame = frame.f_back
    return (frame.f_lineno or 0) if frame else 0


SCREEN = TurtleScreen()


def forget() -> None:
    SCREEN._begin()


def drawn() -> dict[str, Any]:
    marks = [it for it in SCREEN._marks.values() if it[2] and it[4]]
    return {"background": SCREEN._colour(SCREEN._background or "white"), "marks": marks}
