"""`sqlite3` for a program: the real one, with the exercise's tables whatever file it names."""

from __future__ import annotations

import sqlite3
from typing import Any

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.loading import plain_rows
from grader.sandbox.guest.sql.outcomes import texts
from grader.sandbox.guest.sql.server import Server
from grader.sandbox.guest.sql.tables import Table

_AFFINITIES = {"int": "INTEGER", "decimal": "REAL", "double": "REAL", "float": "REAL"}
_PUBLIC = [
    it for it in dir(sqlite3) if it.endswith(("Error", "_version")) or it in ("Row", "Cursor")
]


class Connection(sqlite3.Connection):
    """It lasts for the whole run, since the database is in its memory."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        #: What the tables held when a connection was closed with no `commit`.
        self.abandoned: dict[str, Any] = {}

    def contents(self) -> dict[str, Any]:
        found, cursor = {}, sqlite3.Cursor(self)
        for (name,) in cursor.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            rows = cursor.execute(f"SELECT * FROM {_quoted(name)}").fetchall()
            found[name.lower()] = {
                "columns": [it[0] for it in cursor.description],
                "rows": texts(rows),
            }
        return found

    def close(self) -> None:
        if self.in_transaction:
            self.abandoned = self.contents()
            self.rollback()


class Driver:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.connection: Connection | None = None

    def connect(self, database: Any, *_: Any, isolation_level: Any = "", **options: Any) -> Any:
        if self.connection is None:
            self.connection = opened = Connection(":memory:")
            opened.execute("PRAGMA temp_store = MEMORY")
            for table in self.server.committed.tables.values():
                opened.execute(_definition(table))
                marks = ", ".join("?" * len(table.columns))
                opened.executemany(
                    f"INSERT INTO {_quoted(table.name)} VALUES ({marks})", plain_rows(table)
                )
            opened.commit()
            opened.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        self.connection.close()
        self.connection.isolation_level, self.connection.row_factory = isolation_level, None
        return self.connection

    def modules(self) -> dict[str, dict[str, Any]]:
        names = {it: getattr(sqlite3, it) for it in _PUBLIC}
        return {"sqlite3": names | {"connect": self.connect, "Connection": Connection}}


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _definition(table: Table) -> str:
    parts = []
    for column in table.columns:
        part = f"{_quoted(column.name)} {_AFFINITIES.get(column.type.kind, 'TEXT')}"
        if column.default is not None and column.type not in (values.DATE, values.DATETIME):
            part += " DEFAULT '" + column.default.replace("'", "''") + "'"
        parts.append(part + " NOT NULL" * (not column.nullable))
    for name, key in table.keys:
        parts.append(
            f"{'PRIMARY KEY' if name == 'PRIMARY' else 'UNIQUE'} ({', '.join(map(_quoted, key))})"
        )
    return f"CREATE TABLE {_quoted(table.name)} ({', '.join(parts)})"
