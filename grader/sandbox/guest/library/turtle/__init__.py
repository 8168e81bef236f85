"""A turtle with the interface of Python's own. It needs no window, and records what is drawn."""

from __future__ import annotations

from .pen import RawTurtle, Turtle
from .screen import SCREEN as _SCREEN
from .screen import Terminator, TurtleGraphicsError, TurtleScreen
from .shapes import Shape
from .vectors import Vec2D

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

Pen, RawPen = Turtle, RawTurtle


def Screen() -> TurtleScreen:
    return _SCREEN


def _for_default_turtle(name: str) -> Callable[..., Any]:
    def function(*arguments: Any, **options: Any) -> Any:
        _SCREEN._default = _SCREEN._default or Turtle()
        return getattr(_SCREEN._default, name)(*arguments, **options)

    function.__name__ = function.__qualname__ = name
    return function


# Where both have a method, such as `clear`, the function is the turtle's.
_FUNCTIONS = {it: getattr(_SCREEN, it) for it in vars(TurtleScreen) if it[0] != "_"} | {
    it: _for_default_turtle(it) for it in vars(RawTurtle) if it[0] != "_"
}
globals().update(_FUNCTIONS)
__all__ = [
    "Pen",
    "RawPen",
    "RawTurtle",
    "Screen",
    "Shape",
    "Terminator",
    "Turtle",
    "TurtleGraphicsError",
    "TurtleScreen",
    "Vec2D",
]
__all__ += _FUNCTIONS
