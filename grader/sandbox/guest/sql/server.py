"""The one database of a run, which all of a program's connections share."""

from __future__ import annotations

from datetime import datetime
from functools import cached_property, lru_cache

from grader.sandbox.guest.sql.loading import load
from grader.sandbox.guest.sql.session import Database, Result, Session
from grader.sandbox.guest.sql.tables import Tables

_load = lru_cache(maxsize=4)(load)


@lru_cache(maxsize=1)
def _session(now: datetime, rounds_late: bool) -> Session:
    """Runs share it, since each use starts with `reset`."""
    return Session(Database({}), now, rounds_late=rounds_late)


class Server:
    def __init__(self, script: bytes, now: datetime) -> None:
        self.script, self.now = script, now
        #: The tables as a transaction has changed them, unless it has committed or rolled back.
        self.uncommitted: Tables = {}

    @cached_property
    def committed(self) -> Database:
        return _load(self.script.decode("utf-8-sig", "replace"), self.now)

    def session(self, *, rounds_late: bool = False) -> Session:
        return _session(self.now, rounds_late)


class Link:
    """One connection. Others see its changes only once it commits."""

    def __init__(self, server: Server, database: str | None, autocommit: bool) -> None:
        self.server, self.autocommit = server, autocommit
        self.database = database.lower() if database else None
        self.pending: Tables = {}
        self.in_transaction = False

    def execute(self, text: str) -> Result:
        server, session = self.server, self.server.session()
        start = server.committed._replace(current=self.database)
        session.reset(start)
        session.database = start._replace(tables=start.tables | self.pending)
        session.autocommit, session.in_transaction = self.autocommit, self.in_transaction
        result = session.execute(text)
        self.autocommit, self.in_transaction = session.autocommit, session.in_transaction
        server.committed, self.database = session.committed, session.database.current
        for name in self.pending:
            server.uncommitted.pop(name, None)
        tables = session.database.tables.items()
        self.pending = {
            name: it for name, it in tables if it is not server.committed.tables.get(name)
        }
        server.uncommitted |= self.pending
        return result
