"""Read a table of the database, as a program has left it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.sandbox.guest.runtime.runner import Runner


def capture(runner: Runner, name: str) -> str:
    """In JSON, what is committed and what is not. Either is null if there is no such table."""
    import json

    from grader.sandbox.guest.sql import drivers
    from grader.sandbox.guest.sql.outcomes import contents

    if connection := drivers.sqlite.connection:
        connection.close()
        return json.dumps([connection.contents().get(name), connection.abandoned.get(name)])
    tables = drivers.server.committed.tables.get(name), drivers.server.uncommitted.get(name)
    return json.dumps([it and contents(it) for it in tables])
