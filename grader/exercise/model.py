"""The exercise format. `docs/exercise-format.md` explains each key."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from grader.text import Text

FORMAT = 1


class _Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Check(_Table, frozen=True, kw_only=True):
    """One thing to try, and what to compare."""

    value: str | None = None
    equals: str | None = None
    raises: str | None = None
    satisfies: str | None = None
    prints: tuple[str, ...] | None = None
    answers: tuple[str, ...] | bool = False
    output: str | bool = False
    file: str | None = None
    uses: tuple[str, ...] = ()
    avoids: tuple[str, ...] = ()

    input: tuple[str, ...] | None = None
    given: dict[str, str] = {}
    for_any: dict[str, str] = {}
    examples: Annotated[int, Meta(ge=1, le=2000)] = 50
    setup: str = ""
    tolerance: Annotated[float, Meta(ge=0, le=1e300)] | None = None
    any_order: bool = False
    hidden: bool = False
    points: Annotated[float, Meta(ge=0, le=1e6)] = 1

    @property
    def compares_whole_output(self) -> bool:
        named = self.value, self.prints, self.answers, self.file, self.uses, self.avoids
        return self.output is not False or not any(named)

    @property
    def reads_output(self) -> bool:
        return self.compares_whole_output or bool(self.prints or self.answers)


class Mistake(_Table, frozen=True, kw_only=True):
    """A small edit of the solution, and the hint for attempts that behave like it."""

    name: str
    replace: Annotated[str, Meta(min_length=1)]
    with_: str = field(name="with")
    hint: Text

    def applied_to(self, solution: str) -> str:
        return solution.replace(self.replace, self.with_, 1)


class Todo(_Table, frozen=True, kw_only=True):
    """One step of the task."""

    title: Text
    hints: tuple[Text, ...] = ()
    checks: tuple[Check, ...] = field(default=(), name="check")
    mistakes: tuple[Mistake, ...] = field(default=(), name="mistake")


class RaisedLimits(_Table, frozen=True, kw_only=True):
    """Limits that this exercise needs above the usual ones."""

    steps: Annotated[int, Meta(ge=0, le=10**10)] = 0
    seconds: Annotated[float, Meta(ge=0, le=120)] = 0
    sleep_seconds: Annotated[float, Meta(ge=0, le=10**6)] = 0
    memory_mb: Annotated[int, Meta(ge=0, le=4096)] = 0
    output_kb: Annotated[int, Meta(ge=0, le=8192)] = 0
    folder_mb: Annotated[int, Meta(ge=0, le=256)] = 0


class Spec(_Table, frozen=True, kw_only=True):
    """The contents of `exercise.toml`."""

    title: Text
    task: Text | None = None
    format: Annotated[int, Meta(ge=1)] = FORMAT
    marks: Annotated[float, Meta(gt=0, le=1e6)] = 10
    packages: tuple[str, ...] = ()
    limits: RaisedLimits = RaisedLimits()
    hints: tuple[Text, ...] = ()
    todos: tuple[Todo, ...] = field(default=(), name="todo")
    checks: tuple[Check, ...] = field(default=(), name="check")
    mistakes: tuple[Mistake, ...] = field(default=(), name="mistake")


class PlacedCheck(Struct, frozen=True):
    """A check, its TODO's number (None at the top level), and its place in the file."""

    check: Check
    todo: int | None
    place: tuple[str | int, ...]


class Exercise(Spec, frozen=True, kw_only=True, dict=True):
    """A whole exercise folder, in memory."""

    id: str
    path: Path
    solution: str
    starter: str = ""
    files: dict[str, bytes] = {}
    #: The text of `exercise.toml`, so that a fault found later can be given its line.
    toml: str = ""

    @cached_property
    def version(self) -> str:
        """A digest that changes whenever anything that affects grading does."""
        import hashlib

        unplaced = msgspec.structs.replace(self, path=Path(), id="", toml="")
        return hashlib.sha256(msgspec.msgpack.encode(unplaced, enc_hook=str)).hexdigest()[:16]

    def all_checks(self) -> Iterator[PlacedCheck]:
        """Every check in the report's order: each TODO's, then the whole program's."""
        for t, todo in enumerate(self.todos):
            for c, check in enumerate(todo.checks):
                yield PlacedCheck(check, t + 1, ("todo", t, "check", c))
        for c, check in enumerate(self.checks):
            yield PlacedCheck(check, None, ("check", c))

    def part(self, todo: int | None) -> "Todo | Exercise":
        """What holds the hints and mistakes for this TODO number, or for the whole program."""
        return self if todo is None else self.todos[todo - 1]
