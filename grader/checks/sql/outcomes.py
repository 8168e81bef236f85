"""What statements did behind the wall, checked for shape, and where two outcomes first differ."""

from typing import Literal

import msgspec
from msgspec import Struct

from grader.checks.sql.grids import Cells, Grid, same_order, same_rows

Aspect = Literal["refusal", "no-result", "rows", "order", "shape", "table", "databases"]


class Refusal(Struct, frozen=True):
    code: int
    facts: tuple[str, ...]
    message: str
    line: int


class Shape(Struct, frozen=True):
    #: The rows of `DESC`.
    columns: tuple[Cells, ...]
    rules: tuple[str, ...]
    #: Columns, each with a value that a `CHECK` keeps out of it.
    refuses: tuple[tuple[str, str], ...]

    @property
    def facts(self) -> object:
        named = [((it[0] or "").lower(), *it[1:]) for it in self.columns]
        return named, self.rules, self.refuses


class Outcome(Struct, frozen=True):
    """Of the tables, it has only those that changed. A dropped table's shape is None."""

    refusal: Refusal | None = None
    results: tuple[Grid, ...] = ()
    tables: dict[str, Grid] = {}
    shapes: dict[str, Shape | None] = {}
    databases: tuple[str, ...] | None = None
    current: str | None = None


class Difference(Struct, frozen=True):
    aspect: Aspect
    #: The table's name, or the result's position from the end.
    table: str = ""
    result: int = 0


def outcomes_in(captured: object) -> list[Outcome] | None:
    try:
        return msgspec.json.decode(str(captured), type=list[Outcome])
    except msgspec.DecodeError:
        return None


def difference(expected: Outcome, actual: Outcome, *, any_order: bool = False) -> Difference | None:
    """A pupil may look at other things first, so only the last results count."""
    if actual.refusal:
        return Difference("refusal")
    if len(actual.results) < len(expected.results):
        return Difference("no-result")
    for n in range(-len(expected.results), 0):
        if not same_rows(expected.results[n], actual.results[n]):
            return Difference("rows", result=n)
        if not any_order and not same_order(expected.results[n], actual.results[n]):
            return Difference("order", result=n)
    for name in expected.shapes | actual.shapes:
        ours, theirs = (it.shapes.get(name) for it in (expected, actual))
        in_both = name in expected.shapes and name in actual.shapes
        if not in_both or (ours and ours.facts) != (theirs and theirs.facts):
            return Difference("shape", name)
    for name in expected.tables | actual.tables:
        in_both = name in expected.tables and name in actual.tables
        if not in_both or not same_rows(expected.tables[name], actual.tables[name]):
            return Difference("table", name)
    if expected.databases not in (None, actual.databases):
        return Difference("databases")
    only_uses = not (expected.results or expected.tables or expected.shapes)
    if only_uses and expected.current not in (None, actual.current):
        return Difference("databases")
    return None
