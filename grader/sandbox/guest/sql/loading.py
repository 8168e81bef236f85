"""A database from the teacher's script, and to and from the plain data in which it travels."""

import re
from datetime import datetime
from graphlib import CycleError, TopologicalSorter
from typing import Any

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.errors import SqlError
from grader.sandbox.guest.sql.scripts import Statement, statements_of
from grader.sandbox.guest.sql.session import Database, Session
from grader.sandbox.guest.sql.tables import Column, Reference, Table

#: What `mysqldump` writes round the tables.
_HOUSEKEEPING = re.compile(r"(?i)SET\b|(UN)?LOCK TABLES")
_IS_DUMP = re.compile(r"(?i)FOREIGN_KEY_CHECKS\s*=\s*0")
_TABLE = re.compile(
    r"(?i)(?:DROP TABLE IF EXISTS|CREATE TABLE(?: IF NOT EXISTS)?|INSERT INTO) `?(\w+)"
)
_PARENT = re.compile(r"(?i)\bREFERENCES `?(\w+)")
_INSERT = re.compile(r"(?is)(INSERT\s[^'\"]*?\bVALUES)\s*(\(.*\))")
_LONGEST_JOINED = 20_000


class ScriptError(Exception):
    def __init__(self, error: SqlError, line: int) -> None:
        super().__init__(f"line {line}: {error.line}")
        self.error, self.line = error, line


def load(script: str, now: datetime) -> Database:
    """Raises `ScriptError`."""
    session = Session(Database({}), now)
    statements = [it for it in statements_of(script) if not _HOUSEKEEPING.match(it.text)]
    for group in _groups(_parents_first(statements) if _IS_DUMP.search(script) else statements):
        rows = (it.text[found.start(2) :] for it in group[1:] if (found := _INSERT.match(it.text)))
        try:
            session.execute(", ".join([group[0].text, *rows]))
        except SqlError:
            for statement in group:
                try:
                    session.execute(statement.text)
                except SqlError as error:
                    raise ScriptError(error, statement.line) from None
    database = session.database
    if database.current and database.current not in database.names:
        return database._replace(names=(*database.names, database.current))
    return database


def _parents_first(statements: list[Statement]) -> list[Statement]:
    """A dump has its tables in the order of their names, and relies on foreign keys being off."""
    tables = [found[1].lower() if (found := _TABLE.match(it.text)) else "" for it in statements]
    parents: dict[str, set[str]] = {it: set() for it in tables}
    for table, statement in zip(tables, statements, strict=True):
        parents[table] |= {it.lower() for it in _PARENT.findall(statement.text)} - {table}
    try:
        order = ["", *TopologicalSorter(parents).static_order()]
    except CycleError:
        return statements
    return [
        it
        for _, it in sorted(zip(tables, statements, strict=True), key=lambda it: order.index(it[0]))
    ]


def _groups(statements: list[Statement]) -> list[list[Statement]]:
    """Like insertions go in as one, since each statement checks the whole table's keys."""
    groups: list[list[Statement]] = []
    last, size = None, 0
    for statement in statements:
        found = _INSERT.fullmatch(statement.text)
        size += len(statement.text)
        if not found or found[1] != last or size > _LONGEST_JOINED:
            groups.append([])
            size = len(statement.text)
        groups[-1].append(statement)
        last = found and found[1]
    return groups


def plain_rows(table: Table) -> list[list[Any]]:
    return [list(map(values.to_sqlite, row)) for row in table.rows]


def with_plain_rows(table: Table, rows: list[list[Any]]) -> Table:
    types = [it.type for it in table.columns]
    return table._replace(rows=tuple([tuple(map(values.from_sqlite, it, types)) for it in rows]))


def to_plain(database: Database) -> Any:
    tables = [it._replace(rows=()) for it in database.tables.values()]
    return tables, list(map(plain_rows, database.tables.values())), *database[1:]


def from_plain(plain: Any) -> Database:
    shapes, rows, names, current = plain
    tables = {}
    for shape, its_rows in zip(_tuples(shapes), rows, strict=True):
        table = Table(*shape)
        columns = tuple(Column(*it) for it in table.columns)
        references = tuple(Reference(*it) for it in table.references)
        table = table._replace(columns=columns, references=references)
        tables[table.name] = with_plain_rows(table, its_rows)
    return Database(tables, tuple(names), current)


def varied(database: Database, rows: dict[str, list[list[Any]]]) -> Database:
    """The same tables, some with other rows."""
    others = {name: with_plain_rows(database.tables[name], it) for name, it in rows.items()}
    return database._replace(tables=database.tables | others)


def _tuples(plain: Any) -> Any:
    return tuple(map(_tuples, plain)) if isinstance(plain, list) else plain
