"""Stands in for `pymysql`."""

from __future__ import annotations

from typing import Any

from grader.sandbox.guest.sql import connections
from grader.sandbox.guest.sql.errors import SqlError


class Error(Exception):
    pass


ERRORS: dict[str, Any] = connections.exceptions(Error, "pymysql.err")
_BY_CODE = dict.fromkeys((1007, 1064, 1110, 1111, 1146), "ProgrammingError")
_BY_CODE |= dict.fromkeys((1264, 1265, 1366, 1406), "DataError")
_BY_CODE |= dict.fromkeys((1048, 1062, 1451, 1452), "IntegrityError")


class Cursor(connections.Cursor):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, as_dicts=isinstance(self, DictCursor))

    def bound(self, operation: str, params: Any) -> str:
        if params is None:
            return operation
        try:
            if isinstance(params, dict):
                return operation % {name: _literal(it) for name, it in params.items()}
            listed = params if isinstance(params, list | tuple) else [params]
            return operation % tuple(map(_literal, listed))
        except TypeError as error:
            raise ERRORS["ProgrammingError"](str(error)) from None

    def execute(self, query: str, args: Any = None) -> int:
        self.start(query, args)
        return self.rowcount

    def executemany(self, query: str, args: Any) -> int:
        self.start_many(query, args)
        return self.rowcount

    def fetchmany(self, size: int | None = None) -> Any:
        return self._collected(super().fetchmany(size))

    def fetchall(self) -> Any:
        return self._collected(super().fetchall())

    def _collected(self, rows: list[Any]) -> Any:
        return rows if self.as_dicts and self.result.rows else tuple(rows)


class DictCursor(Cursor):
    pass


class Connection(connections.Connection):
    def __init__(
        self,
        *,
        database: str | None = None,
        db: str | None = None,
        autocommit: bool = False,
        cursorclass: type[Cursor] = Cursor,
        **options: Any,
    ) -> None:
        super().__init__(database or db, autocommit)
        self.cursorclass = cursorclass

    def failure(self, error: SqlError) -> Exception:
        kind = ERRORS[_BY_CODE.get(error.code, "OperationalError")]
        made: Exception = kind(error.code, error.message)
        return made

    def require_ready(self) -> None:
        if not self.open:
            raise ERRORS["InterfaceError"](0, "")

    def cursor(self, cursor: type[Cursor] | None = None) -> Cursor:
        return (cursor or self.cursorclass)(self)

    def begin(self) -> None:
        self.run("BEGIN")

    def autocommit(self, value: bool) -> None:
        self.link.autocommit = bool(value)

    def select_db(self, db: str) -> None:
        self.link.database = db


def _literal(value: Any) -> str:
    if isinstance(value, list | tuple | set):
        return f"({', '.join(map(_literal, value))})"
    return connections.literal(value) or _literal(str(value))


def modules() -> dict[str, dict[str, Any]]:
    names = dict.fromkeys(("connect", "Connect", "Connection"), Connection)
    return {
        "pymysql": names | ERRORS | {"MySQLError": Error},
        "pymysql.err": ERRORS,
        "pymysql.cursors": {"Cursor": Cursor, "DictCursor": DictCursor},
    }
