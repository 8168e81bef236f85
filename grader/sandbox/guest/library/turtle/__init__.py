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


def _default_turtle() -> RawTurtle:
    _SCREEN._default = _SCREEN._default or Turtle()
    return _SCREEN._default


def _function(name: str, owner: Callable[[], object]) -> Callable[..., Any]:
    def function(*arguments: Any, **options: Any) -> Any:
        return getattr(owner(), name)(*arguments, **options)

    function.__name__ = function.__qualname__ = name
    return function


# Where both have a method, such as `clear`, the function is the turtle's.
_FUNCTIONS = {
    name: _function(name, owner)
    for kind, owner in ((TurtleScreen, Screen), (RawTurtle, _default_turtle))
    for name in vars(kind)
    if name[0] != "_"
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
