"""Stands in for `mysql.connector`."""

from __future__ import annotations

import re
from typing import Any

from grader.sandbox.guest.sql import connections
from grader.sandbox.guest.sql.errors import SqlError


class Error(Exception):
    def __init__(self, msg: str = "", errno: int = -1, sqlstate: str | None = None) -> None:
        super().__init__(errno, msg, sqlstate)
        self.msg, self.errno, self.sqlstate = msg, errno, sqlstate

    def __str__(self) -> str:
        return f"{self.errno} ({self.sqlstate}): {self.msg}" if self.sqlstate else self.msg


ERRORS: dict[str, Any] = connections.exceptions(Error, "mysql.connector.errors")
ERROR_CODES = {"ER_ACCESS_DENIED_ERROR": 1045, "ER_BAD_DB_ERROR": 1049, "ER_DUP_ENTRY": 1062}
ERROR_CODES |= {"ER_TABLE_EXISTS_ERROR": 1050, "ER_NO_SUCH_TABLE": 1146}
_BY_STATE = {"21": "Data", "22": "Data", "23": "Integrity", "42": "Programming"}
_OPTIONS = frozenset(
    """
    host user username password passwd port charset collation auth_plugin use_pure use_unicode
    unix_socket raise_on_warnings get_warnings connection_timeout connect_timeout ssl_disabled
    """.split()  # noqa: SIM905
)


class MySQLConnection(connections.Connection):
    def __init__(
        self,
        *,
        database: str | None = None,
        db: str | None = None,
        autocommit: bool = False,
        buffered: bool = False,
        **options: Any,
    ) -> None:
        for name in sorted(options.keys() - _OPTIONS):
            raise AttributeError(f"Unsupported argument '{name}'")
        super().__init__(database or db, autocommit)
        self.buffered, self.unread_result = buffered, False

    def failure(self, error: SqlError) -> Exception:
        kind = ERRORS[_BY_STATE.get(error.state[:2], "Database") + "Error"]
        made: Exception = kind(error.message, error.code, error.state)
        return made

    def require_ready(self) -> None:
        if not self.open:
            raise ERRORS["OperationalError"]("MySQL Connection not available")
        if self.unread_result:
            raise ERRORS["InternalError"]("Unread result found")

    def cursor(
        self, buffered: bool = False, *, dictionary: bool = False, prepared: bool = False
    ) -> MySQLCursor:
        self.require_ready()
        return MySQLCursor(self, buffered or self.buffered, dictionary)

    def is_connected(self) -> bool:
        return self.open and not self.unread_result

    def start_transaction(self) -> None:
        self.run("START TRANSACTION")

    def rollback(self) -> None:
        self.unread_result = False
        super().rollback()

    def disconnect(self) -> None:
        self.close()

    @property
    def autocommit(self) -> bool:
        return self.link.autocommit

    @autocommit.setter
    def autocommit(self, is_on: bool) -> None:
        self.link.autocommit = bool(is_on)

    @property
    def database(self) -> str | None:
        return self.link.database

    @database.setter
    def database(self, name: str) -> None:
        self.link.database = name


class MySQLCursor(connections.Cursor):
    """Unless it is buffered, it counts rows only as they are fetched, and all must be."""

    def __init__(self, connection: MySQLConnection, buffered: bool, dictionary: bool) -> None:
        super().__init__(connection, as_dicts=dictionary)
        self.buffered = buffered

    def bound(self, operation: str, params: Any) -> str:
        refusal = ERRORS["ProgrammingError"]
        if not params:
            return operation
        if isinstance(params, dict):
            return re.sub(r"%\((\w+)\)s", lambda it: _literal(params[it[1]]), operation)
        if not isinstance(params, list | tuple):
            raise refusal(
                f"Could not process parameters: {type(params).__name__}({params}), "
                "it must be of type list, tuple or dict"
            )
        if operation.count("%s") > len(params):
            raise refusal("Not enough parameters for the SQL statement")
        if operation.count("%s") < len(params):
            raise refusal("Not all parameters were used in the SQL statement")
        remaining = iter(params)
        return re.sub("%s", lambda _: _literal(next(remaining)), operation)

    def execute(self, operation: str, params: Any = ()) -> None:
        if not self.connection.open:
            raise ERRORS["ProgrammingError"]("Cursor is not connected")
        self.start(operation, params)
        if self.with_rows and not self.buffered:
            self.rowcount, self.connection.unread_result = -1, True

    def executemany(self, operation: str, seq_params: Any) -> None:
        self.start_many(operation, seq_params)

    @property
    def with_rows(self) -> bool:
        return self.result.columns is not None

    @property
    def column_names(self) -> tuple[str, ...]:
        return tuple(self.result.columns or ())

    def take(self, count: int | None) -> list[Any]:
        rows = super().take(count)
        if self.with_rows and not self.buffered:
            self.rowcount = self.fetched or (0 if count is None else -1)
            self.connection.unread_result = self.fetched < len(self.result.rows)
        return rows

    def close(self) -> bool:
        if self.connection.open:
            self.connection.require_ready()
        super().close()
        return True


def _literal(value: Any) -> str:
    if (text := connections.literal(value)) is None:
        raise ERRORS["ProgrammingError"](f"Python type {type(value).__name__} cannot be converted")
    return text


def modules() -> dict[str, dict[str, Any]]:
    connection = {"MySQLConnection": MySQLConnection}
    return {
        "mysql": {},
        "mysql.connector": {"connect": MySQLConnection, "Connect": MySQLConnection}
        | connection
        | ERRORS,
        "mysql.connector.connection": connection,
        "mysql.connector.errors": ERRORS,
        "mysql.connector.errorcode": ERROR_CODES,
    }
