"""Tables as plain, unchanging data, and what their columns and constraints allow."""

import re
import struct
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.errors import TOO_MUCH, SqlError
from grader.sandbox.guest.sql.values import Row, Type, Value

MAX_ROWS, MAX_TABLES, MAX_COLUMNS = 5000, 50, 100
INT_BITS = {"tinyint": 8, "smallint": 16, "mediumint": 24, "int": 32, "bigint": 64}


class Column(NamedTuple):
    name: str
    #: The type's name, as `DESC` gives it.
    declared: str
    #: A text's length, or a decimal's digits in all.
    size: int = 0
    scale: int = 0
    unsigned: bool = False
    nullable: bool = True
    #: As text. `CURRENT_TIMESTAMP` and `curdate()` stand for the time of the insertion.
    default: str | None = None
    counts_up: bool = False
    choices: tuple[str, ...] = ()

    @property
    def type(self) -> Type:
        if self.declared in INT_BITS or self.declared == "year":
            return values.INT
        if self.declared in ("decimal", "float", "double", "date", "datetime"):
            return Type(self.declared, self.scale)
        return values.DATETIME if self.declared == "timestamp" else values.TEXT

    @property
    def full_type(self) -> str:
        has_scale = self.declared == "decimal" or self.scale
        size = f"({self.size},{self.scale})" if has_scale else f"({self.size})" * bool(self.size)
        choices = "('" + "','".join(self.choices) + "')" if self.choices else ""
        return self.declared + size + choices + " unsigned" * self.unsigned


class Reference(NamedTuple):
    """A foreign key. Names of tables and columns in constraints are in small letters."""

    name: str
    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]
    on_delete: str = "RESTRICT"
    on_update: str = "RESTRICT"


class Table(NamedTuple):
    name: str
    columns: tuple[Column, ...] = ()
    primary: tuple[str, ...] = ()
    #: Each with its name first.
    uniques: tuple[tuple[str, tuple[str, ...]], ...] = ()
    checks: tuple[tuple[str, str], ...] = ()
    references: tuple[Reference, ...] = ()
    rows: tuple[Row, ...] = ()
    next_number: int = 1

    @property
    def names(self) -> list[str]:
        return [it.name.lower() for it in self.columns]

    @property
    def keys(self) -> list[tuple[str, tuple[str, ...]]]:
        return [("PRIMARY", self.primary)] * bool(self.primary) + list(self.uniques)

    def position(self, column: str, clause: str = "field list") -> int:
        if column.lower() not in self.names:
            raise SqlError(1054, column, clause)
        return self.names.index(column.lower())

    def key_values(self, columns: Iterable[str]) -> list[Row]:
        """Each row's values in these columns, in the form in which they compare."""
        at = [self.position(it) for it in columns]
        return [tuple([values.sort_key(row[n]) for n in at]) for row in self.rows]

    def with_rows(self, rows: Iterable[Row]) -> "Table":
        """MySQL keeps rows in the order of the primary key, and gives them so unless asked."""
        table = self._replace(rows=tuple(rows))
        if len(table.rows) > MAX_ROWS:
            raise SqlError(TOO_MUCH)
        for name, columns in self.keys:
            seen = set()
            for row, key in zip(table.rows, table.key_values(columns), strict=True):
                if key in seen and None not in key:
                    entry = "-".join(values.as_text(row[self.position(it)]) for it in columns)
                    raise SqlError(1062, entry, f"{self.name}.{name}")
                seen.add(key)
        if not self.primary:
            return table
        ordered = sorted(zip(table.key_values(self.primary), table.rows, strict=True))
        return self._replace(rows=tuple(row for _, row in ordered))


Tables = dict[str, Table]


def orphans(child: Table, reference: Reference, tables: Tables) -> list[int]:
    """The positions of the rows that refer to a row that is not there."""
    present = set(tables[reference.parent].key_values(reference.parent_columns))
    keys = child.key_values(reference.columns)
    return [n for n, key in enumerate(keys) if None not in key and key not in present]


def described(child: Table, reference: Reference) -> str:
    columns, theirs = ", ".join(reference.columns), ", ".join(reference.parent_columns)
    return f"{child.name} ({columns}) REFERENCES {reference.parent} ({theirs})"


def stored(value: Value, column: Column, row: int = 1) -> Value:
    """A value as this column keeps it. Strict MySQL refuses what does not fit."""
    if value is None:
        if not column.nullable:
            raise SqlError(1048, column.name)
        return None
    kind = column.type.kind
    if kind == "text":
        return _stored_text(values.as_text(value), column, row)
    if kind in ("date", "datetime"):
        if (day := values.as_date(value)) is None:
            raise SqlError(1292, kind, values.as_text(value), column.name, row)
        return values.as_moment(day) if kind == "datetime" else date(day.year, day.month, day.day)
    return _stored_number(value, column, row)


def _stored_text(text: str, column: Column, row: int) -> str:
    if column.choices:
        for choice in column.choices:
            if values.compare_text(choice, text) == 0:
                return choice
        raise SqlError(1265, column.name, row)
    if column.declared == "time":
        if not (found := re.fullmatch(r"(\d\d?):([0-5]?\d)(?::([0-5]?\d))?", text)):
            raise SqlError(1292, "time", text, column.name, row)
        return ":".join((it or "").zfill(2) for it in found.groups())
    if len(text.rstrip(" ")) > (size := column.size or 65535):
        raise SqlError(1406, column.name, row)
    return text.rstrip(" ") if column.declared == "char" else text[:size]


def _stored_number(value: Value, column: Column, row: int) -> Value:
    kind = column.type.kind
    if isinstance(value, str) and not values.NUMBER.fullmatch(value.rstrip()):
        if kind == "decimal" or (kind == "int" and not values.NUMBER.match(value)):
            raise SqlError(1366, "integer" if kind == "int" else kind, value, column.name, row)
        raise SqlError(1265, column.name, row)
    exact = values.as_decimal(value)
    if exact.adjusted() > 37 or (column.unsigned and exact < 0):
        raise SqlError(1264, column.name, row)
    if kind == "int":
        whole = round(value) if isinstance(value, float) else int(values.rounded(exact, 0))
        half = 1 << (INT_BITS.get(column.declared, 16) - 1)
        if not -half <= whole < min(half << column.unsigned, 1 << 63):
            raise SqlError(1264, column.name, row)
        return whole
    if column.size:
        exact = values.rounded(exact, column.scale)
        if abs(exact) >= 10 ** (column.size - column.scale):
            raise SqlError(1264, column.name, row)
    if kind == "float":
        return struct.unpack("f", struct.pack("f", exact))[0]
    return exact if kind == "decimal" else float(exact)
