"""What some statements did to one database, as plain data in which every value is text."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.changes import Changes
from grader.sandbox.guest.sql.errors import SqlError
from grader.sandbox.guest.sql.parsing import parse
from grader.sandbox.guest.sql.scripts import Statement, tokens_of
from grader.sandbox.guest.sql.session import Database, Session, description
from grader.sandbox.guest.sql.tables import MAX_ROWS, Table, stored
from grader.sandbox.guest.sql.values import Row

#: Of the rows beyond what a table can hold, one is enough to show that there are too many.
_MOST_ROWS = MAX_ROWS + 1
_MOST_RESULTS = 20


def texts(rows: Iterable[Row]) -> list[list[str | None]]:
    return [[None if it is None else values.as_text(it) for it in row] for row in rows]


def contents(table: Table) -> dict[str, Any]:
    types = [it.type for it in table.columns]
    rows = (tuple(map(values.shown, row, types)) for row in table.rows)
    return {"columns": [it.name for it in table.columns], "rows": texts(rows)}


def refusal(error: SqlError, statement: Statement) -> dict[str, Any]:
    return {"code": error.code, "facts": error.facts, "message": error.line, "line": statement.line}


def outcome(
    session: Session, start: Database, statements: list[Statement], probes: Sequence[str] = ()
) -> dict[str, Any]:
    """`probes` are the values with which `CHECK` constraints are tried."""
    session.reset(start)
    results = []
    for statement in statements:
        try:
            result = session.execute(statement.text)
        except SqlError as error:
            return {"refusal": refusal(error, statement)}
        if result.columns is not None:
            rows = texts(result.rows[:_MOST_ROWS])
            results.append({"columns": result.columns, "rows": rows, "ties": result.ties})
    end, tables, shapes = session.database, {}, {}
    for name in sorted(start.tables.keys() | end.tables.keys()):
        before, after = start.tables.get(name), end.tables.get(name)
        if before is after:
            continue
        old, new = (_shape(session, it, probes) if it else None for it in (before, after))
        if old != new:
            shapes[name] = new
        if after and (before.rows if before else ()) != after.rows:
            tables[name] = contents(after)
    return {
        "results": results[-_MOST_RESULTS:],
        "tables": tables,
        "shapes": shapes,
        "databases": list(end.names) if end.names != start.names else None,
        "current": end.current if any(it.text[:3].upper() == "USE" for it in statements) else None,
    }


def _shape(session: Session, table: Table, probes: Sequence[str]) -> dict[str, Any]:
    """What `DESC` shows, and the constraints that it leaves out. Their names do not count."""
    rules = [f"UNIQUE ({', '.join(sorted(it))})" for _, it in table.uniques if it != table.primary]
    for link in table.references:
        actions = {"DELETE": link.on_delete, "UPDATE": link.on_update}
        rules.append(
            f"FOREIGN KEY ({', '.join(link.columns)}) REFERENCES {link.parent}"
            + "".join(f" ON {event} {it}" for event, it in actions.items() if it != "RESTRICT")
        )
    used = {it.unquoted.lower() for _, check in table.checks for it in tokens_of(check)}
    checked = [it for it in table.names if it in used]
    rules += [f"CHECK ({it})" for it in checked]
    return {
        "columns": texts(description(table)),
        "rules": sorted(set(rules)),
        "refuses": [[it, no] for it in checked for no in _refused(session, table, it, probes)],
    }


def _refused(session: Session, table: Table, name: str, probes: Sequence[str]) -> list[str]:
    at, rows = table.position(name), []
    for probe in probes:
        with suppress(SqlError):
            value = stored(probe, table.columns[at])
            rows.append(tuple(value if n == at else None for n in range(len(table.columns))))
    broken = " OR ".join(f"NOT ({it})" for _, it in table.checks)
    session.terms.executor.strict = False
    changes = Changes(session.terms, {table.name: table._replace(rows=tuple(rows))})
    found = changes.rows_of(parse(f"SELECT `{name}` FROM `{table.name}` WHERE {broken}"))
    return [values.as_text(it) for (it,) in found]
