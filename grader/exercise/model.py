"""The exercise format. `docs/exercise-format.md` explains each key."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast

import msgspec
from msgspec import Meta, Struct, field

from grader import code_languages
from grader.checks.core.kind import Kind
from grader.checks.core.registry import KINDS
from grader.text import Text

FORMAT = 1

K = TypeVar("K", bound=Kind)


class _Table(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class _Setting(_Table, frozen=True, kw_only=True, dict=True):
    """The keys of a check that say how it runs."""

    value: str | None = None
    input: tuple[str, ...] | None = None
    given: dict[str, str] = {}
    #: Text, or Python literals that are pickled one after another.
    files: dict[str, str | tuple[str, ...]] = {}
    #: Where each random draw falls between its lowest and its highest result.
    chance: tuple[Annotated[float, Meta(ge=0, lt=1)], ...] = ()
    for_any: dict[str, str] = {}
    examples: Annotated[int, Meta(ge=1, le=2000)] = 50
    setup: str = ""
    tolerance: Annotated[float, Meta(ge=0, le=1e300)] | None = None
    any_order: bool = False
    hidden: bool = False
    points: Annotated[float, Meta(ge=0, le=1e6)] = 1

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """What it compares: each kind that it names, holding that kind's keys."""
        every = [it(*(getattr(self, key) for key in it.__struct_fields__)) for it in KINDS]
        named = tuple(it for it in every if it.applies(cast("Check", self)))
        return named or tuple(it for it in every if it.is_default)

    def kind(self, wanted: type[K]) -> K | None:
        return next((it for it in self.kinds if isinstance(it, wanted)), None)

    @cached_property
    def questions(self) -> frozenset[Hashable]:
        return frozenset(it.question for it in self.kinds) - {None}

    @property
    def reads_output(self) -> bool:
        return any(it.reads_output for it in self.kinds)

    @property
    def shown_files(self) -> dict[str, str]:
        files = self.files.items()
        return {name: it if isinstance(it, str) else "\n".join(it) for name, it in files}


if TYPE_CHECKING:

    class Check(_Setting, frozen=True):
        """One thing to try: the keys of `_Setting`, and those of every kind in `checks/`."""

        def __init__(self, **keys: Any) -> None: ...
        def __getattr__(self, key: str) -> Any: ...

else:
    Check = msgspec.defstruct(
        "Check",
        [(it.name, it.type, it.default) for kind in KINDS for it in msgspec.structs.fields(kind)],
        bases=(_Setting,),
        module=__name__,
        kw_only=True,
    )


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
    #: Pupils' wordings that the grader could not read, as the teacher has decided them.
    accept: tuple[str, ...] = ()
    refuse: tuple[str, ...] = ()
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
    language: code_languages.Name = "python"

    @property
    def code(self) -> code_languages.CodeLanguage:
        """The language of its solution and its attempts."""
        return code_languages.CODE_LANGUAGES[self.language]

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
