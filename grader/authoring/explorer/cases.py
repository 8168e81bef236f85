"""A case: what a program is given, and what it does with that."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .file_shapes import unpickled
from .recording import Trace
from .shapes import Leaf, Path, Shape
from .sources import Source


@dataclass(frozen=True)
class RunSize:
    """How long a run may be."""

    steps: int = 5000
    lines: int = 26
    characters: int = 2500
    #: The largest product.
    largest: float = 1e15


@dataclass(frozen=True)
class Inputs:
    """What a program gets in one case."""

    lines: list[str] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    #: A text, or the values to pickle.
    files: dict[str, str | list[Any]] = field(default_factory=dict)
    chance: list[float] = field(default_factory=list)


@dataclass
class Outcome:
    """What a program does in one case."""

    #: None if it finished. Otherwise "long", or the exception's name, or "reshaped" if it showed
    #: that a value must have another shape.
    stop: str | None = None
    printed: str = ""
    result: Any = None
    #: The arguments and shared variables that a call has changed.
    changed: dict[str, Any] = field(default_factory=dict)
    written: dict[str, bytes] = field(default_factory=dict)
    #: Each file that it opened, and the mode.
    opened: list[tuple[str, str]] = field(default_factory=list)
    steps: int = 0
    #: The exception that a call raises on purpose, with a `raise` of its own.
    raises: str | None = None

    @cached_property
    def summary(self) -> str:
        """What a check would see of it."""
        files = {name: unpickled(it) or it.rstrip() for name, it in self.written.items()}
        lines = [it.rstrip() for it in self.printed.rstrip().split("\n")]
        seen = self.stop, self.raises, lines, state_of(self.result), self.changed, files
        return re.sub(r"(?<=\d)\.0\b", "", repr(seen))  # 5.0 is 5.


@dataclass(eq=False)
class Case:
    #: Each value that was drawn, in turn.
    values: list[tuple[Source, Shape, Any]]
    inputs: Inputs
    outcome: Outcome
    trace: Trace
    #: For each answer to a menu: the answer, and how many blocks had run by then.
    turns: list[tuple[Any, int]]
    #: It runs on the teacher's own data and files, and on nothing else.
    is_own: bool

    @cached_property
    def leaves(self) -> list[tuple[int, Path, Leaf, Any]]:
        return [(n, *it) for n, (_, shape, v) in enumerate(self.values) for it in shape.leaves(v)]

    @cached_property
    def by_leaf(self) -> dict[Leaf, list[Any]]:
        found: dict[Leaf, list[Any]] = {}
        for _, _, leaf, value in self.leaves:
            found.setdefault(leaf, []).append(value)
        return found

    @property
    def is_current(self) -> bool:
        """False once more has been learnt about the shape of one of its values."""
        return all(source.shape is shape for source, shape, _ in self.values)


Script = dict[Source, list[Any]]


@dataclass(frozen=True)
class Call:
    """A call to try in place of the whole program. Its names are those of the case's data."""

    setup: str
    value: str
    #: The variables that it may change.
    watched: list[str]


def state_of(value: Any) -> str:
    is_own_object = type(value).__module__ == "__main__" and hasattr(value, "__dict__")
    return repr(vars(value) if is_own_object else value)
