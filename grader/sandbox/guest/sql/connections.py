"""What the two MySQL drivers share: connections and cursors by Python's DB-API."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from datetime import date, time
from decimal import Decimal
from typing import Any, ClassVar, Self

from grader.sandbox.guest.sql.errors import UNSUPPORTED, SqlError
from grader.sandbox.guest.sql.server import Link, Server
from grader.sandbox.guest.sql.session import Result

#: Each exception of the DB-API, with its base.
_KINDS = ("Data", "Operational", "Integrity", "Internal", "Programming", "NotSupported")
EXCEPTIONS = {"InterfaceError": "Error", "DatabaseError": "Error"}
EXCEPTIONS |= {f"{it}Error": "DatabaseError" for it in _KINDS}


class BeyondTheGrader(SystemExit):
    """Ends the program, which is then neither right nor wrong. `except Exception` lets it by."""


def exceptions(base: type[Exception], module: str) -> dict[str, type[Exception]]:
    made = {"Error": base}
    for name, parent in EXCEPTIONS.items():
        made[name] = type(name, (made[parent],), {"__module__": module})
    return made


def literal(value: Any) -> str | None:
    """A parameter as SQL. None for a type that SQL has not."""
    if value is None:
        return "NULL"
    if isinstance(value, int | float | Decimal):
        return str(int(value) if isinstance(value, bool) else value)
    if isinstance(value, str | date | time):
        return "'" + re.sub(r"['\\]", r"\\\g<0>", str(value)) + "'"
    return None


class Connection:
    server: ClassVar[Server]

    def __init__(self, database: str | None, autocommit: bool) -> None:
        self.link = Link(self.server, database, autocommit)
        self.open = True

    def failure(self, error: SqlError) -> Exception:
        raise NotImplementedError

    def require_ready(self) -> None:
        raise NotImplementedError

    def run(self, text: str) -> Result:
        self.require_ready()
        try:
            return self.link.execute(text)
        except SqlError as error:
            if error.code == UNSUPPORTED:
                print(error.message, file=sys.stderr)
                raise BeyondTheGrader(error.facts[0]) from None
            if error.code == 1146:
                error = SqlError(1146, f"{self.link.database or 'school'}.{error.facts[0]}")
            raise self.failure(error) from None

    def commit(self) -> None:
        self.run("COMMIT")

    def rollback(self) -> None:
        self.run("ROLLBACK")

    def close(self) -> None:
        self.open, self.link.pending = False, {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Cursor:
    arraysize = 1

    def __init__(self, connection: Any, *, as_dicts: bool) -> None:
        self.connection, self.as_dicts = connection, as_dicts
        self.result, self.fetched, self.rowcount = Result(), 0, -1
        self.lastrowid: int | None = None

    def bound(self, operation: str, params: Any) -> str:
        raise NotImplementedError

    def start(self, operation: str, params: Any) -> None:
        self.statement = self.bound(operation, params)
        self.result, self.fetched = self.connection.run(self.statement), 0
        self.rowcount = len(self.result.rows) or self.result.changed
        self.lastrowid = self.result.first_number if self.result.columns is None else None

    def start_many(self, operation: str, rows: Any) -> None:
        """Insertions go in as one statement, so that either all succeed or none does."""
        rows, total = list(rows), 0
        if rows and (
            parts := re.fullmatch(r"(?is)(\s*INSERT\b.*\bVALUES\s*)(\(.*\))[\s;]*", operation)
        ):
            self.start(parts[1] + ", ".join(self.bound(parts[2], it) for it in rows), None)
            return
        for params in rows:
            self.start(operation, params)
            total += self.rowcount
        self.rowcount = total

    @property
    def description(self) -> Any:
        columns = self.result.columns
        return columns and [(it, None, None, None, None, None, True) for it in columns]

    def take(self, count: int | None) -> list[Any]:
        rows = self.result.rows[self.fetched :][:count]
        self.fetched += len(rows)
        names = self.result.columns or ()
        return [dict(zip(names, it, strict=True)) if self.as_dicts else it for it in rows]

    def fetchone(self) -> Any:
        return next(iter(self.take(1)), None)

    def fetchmany(self, size: int | None = None) -> Any:
        return self.take(size or self.arraysize)

    def fetchall(self) -> Any:
        return self.take(None)

    def close(self) -> Any:
        self.result = Result()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.fetchone, None)

    def __next__(self) -> Any:
        return next(iter(self))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
