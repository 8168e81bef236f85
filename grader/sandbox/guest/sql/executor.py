"""Run translated queries on SQLite, which calls back for all that has MySQL's own meaning."""

import marshal
import math
import sqlite3
from collections.abc import Callable, Hashable
from datetime import datetime
from decimal import DecimalException
from typing import Any

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.errors import TOO_MUCH, SqlError
from grader.sandbox.guest.sql.functions import MAX_TEXT
from grader.sandbox.guest.sql.tables import Table

#: The work that one statement may take, in SQLite's instructions. It is the same on any computer.
MAX_WORK = 3_000_000
MAX_RESULT_ROWS = 10_000
_TICK, _WORK_OF_A_CALL = 1000, 30


class _Gather:
    """An aggregate that hands all its rows to a function of ours."""

    def __init__(self) -> None:
        self.rows: list[tuple[Any, ...]] = []

    def step(self, *row: Any) -> None:
        self.rows.append(row)

    def finalize(self) -> bytes:
        return marshal.dumps(self.rows)


def gathered(packed: bytes | None) -> list[tuple[Any, ...]]:
    return marshal.loads(packed) if packed else []


class Executor:
    def __init__(self, now: datetime, *, rounds_late: bool) -> None:
        self.now = now
        #: Whether a change is being worked out, which refuses what a query lets pass.
        self.strict = False
        #: MySQL rounds a quotient at once, so `a / 3 * 100` is not quite `a * 100 / 3`. For a
        #: verdict they should be equal, and then the rounding waits until a value is shown.
        self.rounds_late = rounds_late
        self._functions: list[Callable[..., Any]] = []
        self._numbers: dict[Hashable, int] = {}
        self._loaded: dict[str, object] = {}
        self._work = 0
        self._error: BaseException | None = None
        self._sqlite = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._sqlite.execute("PRAGMA temp_store = MEMORY")
        self._sqlite.execute("PRAGMA journal_mode = OFF")
        self._sqlite.create_function("call", -1, self._call)
        self._sqlite.create_aggregate("gather", -1, _Gather)  # type: ignore[arg-type]
        self._sqlite.create_collation("mysql", values.compare_text)
        self._sqlite.set_progress_handler(self._tick, _TICK)

    def function(self, identity: Hashable, work: Callable[..., Any]) -> int:
        """The number by which `call(number, ...)` reaches this function."""
        if identity not in self._numbers:
            self._numbers[identity] = len(self._functions)
            self._functions.append(work)
        return self._numbers[identity]

    def name_of(self, table: Table) -> str:
        """Its columns are `n`, the row's position, and then `c0`, `c1` and so on."""
        return f"t{table.name.encode().hex()}_{len(table.columns)}"

    def rows(self, sql: str, tables: list[Table]) -> list[tuple[Any, ...]]:
        self._work, self._error = 0, None
        try:
            for table in tables:
                self._load(table)
            cursor = self._sqlite.execute(sql)
            found = cursor.fetchmany(MAX_RESULT_ROWS + 1)
            cursor.close()
        except sqlite3.Error as error:
            if self._error is not None:
                raise self._error from None
            is_large = self._work > MAX_WORK or any(
                it in str(error) for it in ("too ", "overflow", "at most")
            )
            raise (SqlError(TOO_MUCH) if is_large else SqlError(1235, error)) from None
        if len(found) > MAX_RESULT_ROWS:
            raise SqlError(TOO_MUCH)
        return found

    def _load(self, table: Table) -> None:
        name, width = self.name_of(table), len(table.columns)
        if self._loaded.get(name) is table.rows:
            return
        if name in self._loaded:
            self._sqlite.execute(f"DELETE FROM {name}")
        else:
            columns = "".join(f", c{n}" for n in range(width))
            self._sqlite.execute(f"CREATE TABLE {name} (n INTEGER PRIMARY KEY{columns})")
        self._loaded[name] = None
        rows = [(n, *map(values.to_sqlite, row)) for n, row in enumerate(table.rows)]
        self._sqlite.executemany(f"INSERT INTO {name} VALUES (?{', ?' * width})", rows)
        self._loaded[name], self._work = table.rows, 0

    def _tick(self) -> bool:
        self._work += _TICK
        return self._work > MAX_WORK

    def _call(self, number: int, *arguments: Any) -> Any:
        """SQLite would hide what a function raises, so it is kept for `rows` to raise."""
        try:
            return self._checked(self._functions[number], arguments)
        except BaseException as error:
            self._error = error
            raise

    def _checked(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        self._work += _WORK_OF_A_CALL + sum(len(it) for it in arguments if type(it) is bytes) // 4
        try:
            found = values.to_sqlite(work(*arguments))
        except ZeroDivisionError:
            if self.strict:
                raise SqlError(1365) from None
            return None
        except (OverflowError, ValueError, DecimalException):
            raise SqlError(1690) from None
        if isinstance(found, str):
            self._work += len(found)
        if self._work > MAX_WORK or (isinstance(found, str) and len(found) > MAX_TEXT):
            raise SqlError(TOO_MUCH)
        if found in (math.inf, -math.inf) or (type(found) is int and found.bit_length() > 63):
            raise SqlError(1690)
        return found
