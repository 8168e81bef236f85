"""Write to the database in a way that suits both SQLite and PostgreSQL."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction

_one_writer = threading.Lock()
#: Saves and new attempts queue here first, so that a rush of them cannot keep verdicts unwritten.
_one_durable_writer = threading.Lock()


def writing(alone: str = "", *, durable: bool = True) -> AbstractContextManager[None]:
    """One transaction, or a part of the one around it. When it ends it is on the disk.

    On PostgreSQL others run beside it, unless they name the same `alone`. One that is not
    `durable` outlasts a crash but perhaps not a power cut, so it must be possible to do it again.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite":
        return _beside_others(database, alone)
    return nullcontext() if database.in_atomic_block else _in_turn(database, durable)


@contextmanager
def _beside_others(database: Any, alone: str) -> Iterator[None]:
    with transaction.atomic(savepoint=False):
        if alone:
            with database.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [alone])
        yield


@contextmanager
def _in_turn(database: Any, durable: bool) -> Iterator[None]:
    """SQLite's own writers poll with ever longer sleeps, so ours queue instead."""
    if database.connection is None:
        database.ensure_connection()
    # In WAL mode, FULL adds nothing to NORMAL but a flush of the log after each commit.
    database.connection.execute("PRAGMA synchronous=NORMAL")
    try:
        with _one_durable_writer if durable else nullcontext(), _one_writer, transaction.atomic():
            yield
    finally:
        if database.connection is not None:
            database.connection.execute("PRAGMA synchronous=FULL")
    if durable:
        _log.flush(f"{database.settings_dict['NAME']}-wal")


class _Log:
    """Flushes SQLite's log outside the writers' queue, so that one flush serves many commits."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._begun = self._done = 0

    def flush(self, path: str) -> None:
        # One that has begun already may have missed the caller's commit.
        needed = self._begun + 1
        with self._lock:
            if self._done >= needed:
                return
            self._begun += 1
            try:
                # Closing a file drops a process's locks on it, but SQLite holds none on the log.
                with open(path, "r+b", buffering=0) as log:
                    os.fsync(log.fileno())
            except OSError as error:
                raise OperationalError(f"disk I/O error: {error}") from error
            self._done = self._begun


_log = _Log()
