"""A turtle: where it is, what its pen is like, and the marks that it leaves."""

from __future__ import annotations

import math
from collections import deque

from .screen import SCREEN, TurtleGraphicsError, TurtleScreen, ignored
from .vectors import Vec2D

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}
_NEW_PEN: dict[str, Any] = {
    "shown": True,
    "pendown": True,
    "pencolor": "black",
    "fillcolor": "black",
    "pensize": 1,
    "speed": 3,
    "resizemode": "noresize",
    "stretchfactor": (1.0, 1.0),
    "shearfactor": 0.0,
    "outline": 1,
    "tilt": 0.0,
}
#: A letter's width, as a share of its font's size.
_LETTER = 0.75


class RawTurtle:
    """Its own attributes start with `_`, so that a program's subclass can have any others."""

    def __init__(
        self,
        canvas: Any = None,
        shape: str = "classic",
        undobuffersize: int = 1000,
        visible: bool = True,
    ) -> None:
        self.screen = SCREEN
        SCREEN._turtles.append(self)
        self._full_circle = 360.0
        self._marks: list[int] = []
        self._polygon: list[Vec2D] = []
        self._in_polygon = False
        RawTurtle.shape(self, shape)
        RawTurtle.setundobuffer(self, undobuffersize)
        RawTurtle.reset(self)
        self._pen["shown"] = visible

    def reset(self) -> None:
        self._at, self._pen = Vec2D(0.0, 0.0), dict(_NEW_PEN)
        #: Degrees anticlockwise from the east, whatever units and mode the program uses.
        self._angle = 90.0 if SCREEN._mode == "logo" else 0.0
        RawTurtle.clear(self)

    def clear(self) -> None:
        SCREEN._erase(self._marks)
        self._marks = []
        self._stamps: dict[int, list[int]] = {}
        #: The mark that `end_fill` will complete, and its corners so far.
        self._fill: tuple[int, list[Vec2D]] | None = None
        self._history.clear()

    def clone(self) -> RawTurtle:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _marks=[], _history=self._history.copy())
        twin._polygon = list(self._polygon)
        RawTurtle.clear(twin)
        SCREEN._turtles.append(twin)
        return twin

    def getscreen(self) -> TurtleScreen:
        return SCREEN

    def getturtle(self) -> RawTurtle:
        return self

    # Undoing.

    def _remember(self) -> None:
        corners = len(self._fill[1]) if self._fill else 0
        self._history.append((self._at, self._angle, self._pen, len(self._marks), corners))

    def undo(self) -> None:
        if self._history:
            self._at, self._angle, self._pen, marks, corners = self._history.pop()
            SCREEN._erase(self._marks[marks:])
            del self._marks[marks:]
            if self._fill:
                del self._fill[1][corners:]

    def setundobuffer(self, size: int | None) -> None:
        self._history: deque[tuple[Any, ...]] = deque(maxlen=max(size or 0, 0))

    def undobufferentries(self) -> int:
        return len(self._history)

    # Moving.

    def _mark(self, kind: str, colour: str, size: float, points: Any, text: str = "") -> int:
        self._marks.append(SCREEN._add(kind, SCREEN._colour(colour), size, points, text))
        return self._marks[-1]

    def _go(self, *path: Vec2D) -> None:
        if self._pen["pendown"]:
            self._mark("stroke", self._pen["pencolor"], self._pen["pensize"], (self._at, *path))
        if self._fill:
            self._fill[1].extend(path)
        if self._in_polygon:
            self._polygon.extend(path)
        self._at = path[-1]

    def _degrees(self, angle: float) -> float:
        return angle * (360 / self._full_circle)

    def _heading(self, degrees: float) -> float:
        turned = 90 - degrees if SCREEN._mode == "logo" else degrees
        return round(turned, 10) % 360 * (self._full_circle / 360)

    def forward(self, distance: float) -> None:
        self._remember()
        (x, y), angle = self._at, math.radians(self._angle)
        self._go(Vec2D(x + math.cos(angle) * distance, y + math.sin(angle) * distance))

    def back(self, distance: float) -> None:
        RawTurtle.forward(self, -distance)

    def left(self, angle: float) -> None:
        self._remember()
        self._angle = (self._angle + self._degrees(angle)) % 360

    def right(self, angle: float) -> None:
        RawTurtle.left(self, -angle)

    def goto(self, x: Any, y: float | None = None) -> None:
        self._remember()
        self._go(_point(x, y))

    def teleport(self, x: Any = None, y: Any = None, *, fill_gap: bool = False) -> None:
        refill = self.filling() and not fill_gap
        if refill:
            self.end_fill()
        self._at = _point(self._at[0] if x is None else x, self._at[1] if y is None else y)
        if refill:
            self.begin_fill()

    def setx(self, x: float) -> None:
        RawTurtle.goto(self, x, self._at[1])

    def sety(self, y: float) -> None:
        RawTurtle.goto(self, self._at[0], y)

    def setheading(self, to_angle: float) -> None:
        self._remember()
        degrees = self._degrees(to_angle)
        self._angle = (90 - degrees if SCREEN._mode == "logo" else degrees) % 360

    def home(self) -> None:
        self.goto(0, 0)
        self.setheading(0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        """The centre is `radius` to the left. Without `steps`, a corner comes every 6 degrees."""
        self._remember()
        sweep = 360.0 if extent is None else self._degrees(extent)
        sweep = sweep if radius >= 0 else -sweep
        if steps is None:
            steps = max(math.ceil(abs(sweep) / 6), 1)
        spoke = Vec2D(0.0, -radius).rotate(self._angle)
        centre = self._at - spoke
        self._go(self._at, *(centre + spoke.rotate(sweep * (n + 1) / steps) for n in range(steps)))
        self._angle = (self._angle + sweep) % 360

    def position(self) -> Vec2D:
        return self._at

    def xcor(self) -> float:
        return self._at[0]

    def ycor(self) -> float:
        return self._at[1]

    def heading(self) -> float:
        return self._heading(self._angle)

    def distance(self, x: Any, y: float | None = None) -> float:
        return abs(_point(x, y) - self._at)

    def towards(self, x: Any, y: float | None = None) -> float:
        across, up = _point(x, y) - self._at
        return self._heading(math.degrees(math.atan2(up, across)))

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._full_circle = fullcircle

    def radians(self) -> None:
        self._full_circle = math.tau

    # The pen.

    def pen(self, pen: dict[str, Any] | None = None, **pendict: Any) -> Any:
        if not (changes := (pen or {}) | pendict):
            return dict(self._pen)
        for name in changes.keys() & {"pencolor", "fillcolor"}:
            changes[name] = SCREEN._kept((changes[name],))
        self._remember()
        self._pen = self._pen | changes
        return None

    def _setting(self, name: str, value: Any) -> Any:
        """Set it, or with None give it."""
        return self._pen[name] if value is None else RawTurtle.pen(self, {name: value})

    def penup(self) -> None:
        self._setting("pendown", False)

    def pendown(self) -> None:
        self._setting("pendown", True)

    def isdown(self) -> Any:
        return self._pen["pendown"]

    def pensize(self, width: float | None = None) -> Any:
        return self._setting("pensize", float(width) if isinstance(width, str) else width)

    def speed(self, speed: Any = None) -> Any:
        if speed is not None:
            speed = _SPEEDS.get(speed, speed)
            speed = round(speed) if 0.5 < speed < 10.5 else 0
        return self._setting("speed", speed)

    def _colour(self, name: str, args: tuple[Any, ...]) -> Any:
        return self._setting(name, SCREEN._kept(args)) if args else SCREEN._told(self._pen[name])

    def pencolor(self, *args: Any) -> Any:
        return self._colour("pencolor", args)

    def fillcolor(self, *args: Any) -> Any:
        return self._colour("fillcolor", args)

    def color(self, *args: Any) -> Any:
        if not args:
            return self.pencolor(), self.fillcolor()
        line, fill = args if len(args) == 2 else [SCREEN._kept(args)] * 2
        return RawTurtle.pen(self, pencolor=line, fillcolor=fill)

    # Other marks.

    def filling(self) -> bool:
        return self._fill is not None

    def begin_fill(self) -> None:
        """The fill takes its place now, so that it lies beneath its own outline."""
        self._remember()
        self._fill = self._fill[0] if self._fill else self._mark("fill", "", 0, ()), [self._at]

    def end_fill(self) -> None:
        if self._fill and len(self._fill[1]) > 2:
            SCREEN._redraw(self._fill[0], SCREEN._colour(self._pen["fillcolor"]), 0, self._fill[1])
        self._fill = None

    def dot(self, size: Any = None, *color: Any) -> None:
        if isinstance(size, str | tuple):
            size, color = None, (size,)
        self._remember()
        colour = SCREEN._kept(color) if color else self._pen["pencolor"]
        usual = max(self._pen["pensize"] + 4, 2 * self._pen["pensize"])
        self._mark("dot", colour, size or usual, [self._at])

    def write(
        self, arg: object, move: bool = False, align: str = "left", font: Any = ("Arial", 8)
    ) -> None:
        """The mark holds the middle of the text's base."""
        self._remember()
        parts = font.split() if isinstance(font, str) else font
        size = next((abs(int(it)) for it in parts if str(it).lstrip("-").isdigit()), 8)
        half = Vec2D(len(str(arg)) * size * _LETTER / 2 / SCREEN._scale[0], 0)
        middle = self._at + half * {"left": 1, "center": 0, "right": -1}[align.lower()]
        self._mark("text", self._pen["pencolor"], size, [middle], str(arg))
        if move:
            self._go(middle + half)

    def begin_poly(self) -> None:
        self._polygon, self._in_polygon = [self._at], True

    def end_poly(self) -> None:
        self._in_polygon = False

    def get_poly(self) -> tuple[Vec2D, ...]:
        return tuple(self._polygon)

    # Its own shape, and stamps of that.

    def showturtle(self) -> None:
        self._setting("shown", True)

    def hideturtle(self) -> None:
        self._setting("shown", False)

    def isvisible(self) -> Any:
        return self._pen["shown"]

    def shape(self, name: str | None = None) -> str | None:
        if name is None:
            return self._shape
        if name not in SCREEN._shapes:
            raise TurtleGraphicsError(f"There is no shape named {name}")
        self._shape: str = name
        return None

    def resizemode(self, rmode: str | None = None) -> Any:
        return self._setting("resizemode", rmode)

    def shapesize(
        self, stretch_wid: Any = None, stretch_len: Any = None, outline: Any = None
    ) -> Any:
        wide, long = self._pen["stretchfactor"]
        if stretch_wid is stretch_len is outline is None:
            return wide, long, self._pen["outline"]
        stretch = stretch_wid or wide, stretch_len or stretch_wid or long
        outline = self._pen["outline"] if outline is None else outline
        return RawTurtle.pen(self, resizemode="user", stretchfactor=stretch, outline=outline)

    def shearfactor(self, shear: float | None = None) -> Any:
        if shear is None:
            return self._pen["shearfactor"]
        return RawTurtle.pen(self, resizemode="user", shearfactor=shear)

    def tiltangle(self, angle: float | None = None) -> Any:
        if angle is None:
            return self._pen["tilt"] % 360 * (self._full_circle / 360)
        return RawTurtle.pen(self, resizemode="user", tilt=self._degrees(angle))

    def tilt(self, angle: float) -> None:
        self.tiltangle(self.tiltangle() + angle)

    def shapetransform(
        self, t11: Any = None, t12: Any = None, t21: Any = None, t22: Any = None
    ) -> Any:
        (a, c), (b, d) = self._reshaped([(1, 0), (0, 1)])
        if t11 is t12 is t21 is t22 is None:
            return a, b, c, d
        pairs = (t11, a), (t12, b), (t21, c), (t22, d)
        a, b, c, d = (old if new is None else new for new, old in pairs)
        tilt = math.degrees(math.atan2(c, a))
        lean, long = Vec2D(b, d).rotate(-tilt)
        stretch = math.hypot(a, c), long
        return self.pen(
            resizemode="user", stretchfactor=stretch, shearfactor=lean / long, tilt=tilt
        )

    def _reshaped(self, outline: Any, turn: float = 0) -> list[tuple[float, float]]:
        pen = self._pen if self._pen["resizemode"] == "user" else _NEW_PEN
        wide, long = pen["stretchfactor"]
        if self._pen["resizemode"] == "auto":
            wide = long = max(self._pen["pensize"] / 5, 1)
        lean = pen["shearfactor"] * long
        turn += pen["tilt"]
        (a, c), (b, d) = Vec2D(wide, 0).rotate(turn), Vec2D(lean, long).rotate(turn)
        return [(a * x + b * y, c * x + d * y) for x, y in outline]

    def get_shapepoly(self) -> tuple[tuple[float, float], ...] | None:
        parts = SCREEN._shapes[self._shape].parts
        return tuple(self._reshaped(parts[0][0])) if len(parts) == 1 else None

    def stamp(self) -> int:
        self._remember()
        first, (across, up), pen = len(self._marks), SCREEN._scale, self._pen
        number = self._mark("fill", "", 0, ())  # Even a blank shape's stamp has a number.
        for outline, fill, edge in SCREEN._shapes[self._shape].parts:
            turned = self._reshaped(outline, self._angle - 90)
            corners = [(self._at[0] + x / across, self._at[1] + y / up) for x, y in turned]
            self._mark("fill", fill or pen["fillcolor"], 0, corners)
            self._mark("stroke", edge or pen["pencolor"], pen["outline"], corners + corners[:1])
        self._stamps[number] = self._marks[first:]
        return number

    def clearstamp(self, stampid: int) -> None:
        SCREEN._erase(self._stamps.pop(stampid, ()))

    def clearstamps(self, n: int | None = None) -> None:
        numbers = list(self._stamps)
        for number in numbers[n:] if n and n < 0 else numbers[:n]:
            self.clearstamp(number)

    fd, bk, backward, lt, rt = forward, back, back, left, right
    setpos, setposition, seth, pos = goto, goto, setheading, position
    pu, up, pd, down, width = penup, penup, pendown, pendown, pensize
    st, ht, turtlesize, settiltangle = showturtle, hideturtle, shapesize, tiltangle
    getpen = getturtle
    onclick = ondrag = onrelease = ignored


class Turtle(RawTurtle):
    def __init__(
        self, shape: str = "classic", undobuffersize: int = 1000, visible: bool = True
    ) -> None:
        super().__init__(None, shape, undobuffersize, visible)


def _point(x: Any, y: float | None) -> Vec2D:
    """From two numbers, a pair, or another turtle."""
    if y is None:
        x, y = x.position() if isinstance(x, RawTurtle) else x
    return Vec2D(x + 0, y + 0)  # Text is refused here, and not at some later move.
