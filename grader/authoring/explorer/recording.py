"""What the probes note while a program runs: its blocks, tests, loops and calls."""

import operator
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from .samples import is_plain

_MAX_NOTED = 64
_MAX_CALLS = 3


class TooLong(BaseException):
    """The run is too long to make a check of."""


@dataclass(frozen=True)
class Test:
    """A comparison or another condition, by its number in `Probed.tests`."""

    #: "equal", "order", "member" or "truth".
    kind: str
    apply: Callable[[Any, Any], Any] = operator.eq


class Trace:
    def __init__(
        self, tests: list[Test], steps: int, largest: float, ask: Callable[[int, str], str]
    ) -> None:
        self.tests, self.left, self.largest, self._ask = tests, steps, largest, ask
        #: By how much the end of a `range` lay before its start, at the most.
        self.backwards = 0
        self.blocks: list[int] = []
        #: For each test, its two sides and its outcome, each time that it was made.
        self.made: dict[int, list[tuple[Any, Any, bool]]] = {}
        #: For each loop, its turns on each visit.
        self.loops: dict[int, list[int]] = {}
        self.calls: dict[str, list[dict[str, Any]]] = {}

    def step(self) -> bool:
        self.left -= 1
        if self.left < 0:
            raise TooLong
        return True

    def product(self, value: Any) -> Any:
        """Beyond some size, a right answer that uses floats would lose digits."""
        if type(value) is int and abs(value) > self.largest:
            self.left = -1
            raise TooLong
        return value

    def range(self, *arguments: Any) -> Any:
        span = range(*arguments)
        self.backwards = max(self.backwards, (span.start - span.stop) // span.step)
        return span

    def begin(self, loop: int) -> None:
        self.loops.setdefault(loop, []).append(0)

    def turn(self, loop: int) -> bool:
        self.loops.setdefault(loop, [0])[-1] += 1
        return self.step()

    def enter(self, block: int) -> None:
        self.blocks.append(block)

    def asker(self, place: int) -> Callable[..., str]:
        return lambda prompt="": self._ask(place, str(prompt))

    def compare(self, test: int, left: Any, right: Any) -> Any:
        outcome = self.tests[test].apply(left, right)
        if type(outcome) is bool or not getattr(outcome, "ndim", 0):
            self._note(test, left, right, bool(outcome))
        elif outcome.ndim == 1:  # An array or a Series is compared item by item.
            sides = [_each(it, len(outcome)) for it in (left, right, outcome)]
            for one, other, result in zip(*sides, strict=False):
                self._note(test, one, other, result is True)
        return outcome

    def truth(self, test: int, value: Any) -> bool:
        self._note(test, None, None, outcome := bool(value))
        return outcome

    def lookup(self, test: int, method: Any) -> Any:
        """A method such as `count` or `get` is a test of whether its argument is there."""

        def noted(*arguments: Any, **options: Any) -> Any:
            items = getattr(method, "__self__", None)
            if (arguments and isinstance(items, list | tuple | dict)) or (
                arguments and isinstance(items, str) and isinstance(arguments[0], str)
            ):
                self._note(test, arguments[0], items, arguments[0] in items)
            return method(*arguments, **options)

        return noted

    def called(self, function: str, values: dict[str, Any]) -> None:
        calls = self.calls.setdefault(function, [])
        if len(calls) < _MAX_CALLS and is_plain(values):
            calls.append(deepcopy(values))

    def _note(self, test: int, left: Any, right: Any, outcome: bool) -> None:
        made = self.made.setdefault(test, [])
        if len(made) < _MAX_NOTED or (outcome is not made[-1][2] and len(made) < 2 * _MAX_NOTED):
            made.append((_scalar(left), _scalar(right), outcome))


def _each(side: Any, size: int) -> list[Any]:
    return list(side.tolist()) if getattr(side, "ndim", 0) == 1 else [side] * size


def _scalar(value: Any) -> Any:
    if isinstance(value, str):
        return str(value)  # What the explorer does with an answer must teach its question nothing.
    return value.item() if getattr(value, "ndim", None) == 0 else value
