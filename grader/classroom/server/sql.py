"""Plain SQL, for the few queries that every save and every check makes.

The ORM takes several times longer to build such a query than the database takes to answer it.
Whatever is sent from here must be valid in both SQLite and PostgreSQL.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class _Result(NamedTuple):
    rows: list[tuple[Any, ...]]
    changed: int
    #: SQLite's id for the last row inserted.
    id: int | None


def change(statement: str, *values: object) -> int:
    """Carry it out, and say how many rows it changed."""
    return _execute(statement, values).changed


def column(query: str, *values: object) -> list[Any]:
    return [row[0] for row in _execute(query, values).rows]


def select(model: type[M], where: str, *values: object) -> list[M]:
    rows = _execute(f"{_selecting(model)} WHERE {where}", values).rows
    return [_instance(model, row) for row in rows]


def insert(row: Model) -> bool:
    """Add the row and give it its id, unless a unique constraint says that it is there already."""
    values = [getattr(row, it.attname) for it in row._meta.concrete_fields[1:]]
    result = _execute(_inserting(type(row)), values)
    if result.changed:
        row.pk = result.rows[0][0] if result.rows else result.id
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return bool(result.changed)


def _execute(statement: str, values: Sequence[Any]) -> _Result:
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite":
        with database.cursor() as cursor:
            cursor.execute(statement, values)
            return _Result(cursor.fetchall() if cursor.description else [], cursor.rowcount, None)
    # Django's layers around a cursor cost more than SQLite's answer does.
    if database.connection is None:
        database.ensure_connection()
    stored = database.ops.adapt_datetimefield_value
    values = [stored(it) if isinstance(it, datetime) else it for it in values]
    with database.wrap_database_errors:
        done = database.connection.execute(statement.replace("%s", "?"), values)
        return _Result(done.fetchall(), done.rowcount, done.lastrowid)


@cache
def _selecting(model: type[Model]) -> str:
    names = ", ".join(f'"{it.column}"' for it in model._meta.concrete_fields)
    return f"SELECT {names} FROM {model._meta.db_table}"


@cache
def _inserting(model: type[Model]) -> str:
    """Of every field but the id, which comes first."""
    names = [f'"{it.column}"' for it in model._meta.concrete_fields[1:]]
    row = f"({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"
    # Not every SQLite that Django accepts has RETURNING.
    returning = "" if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" else "RETURNING id"
    return f"INSERT INTO {model._meta.db_table} {row} ON CONFLICT DO NOTHING {returning}"


def _instance(model: type[M], row: tuple[Any, ...]) -> M:
    """What `Model.from_db` gives, without its signals and descriptors."""
    made, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    names, moments = _attributes(model)
    fields = vars(made)
    fields.update(zip(names, row, strict=True), _state=state)
    for name in moments:
        # SQLite keeps moments in UTC, without saying so.
        if (moment := fields[name]) and not moment.tzinfo:
            fields[name] = moment.replace(tzinfo=UTC)
    return made


@cache
def _attributes(model: type[Model]) -> tuple[list[str], list[str]]:
    """The names of all its fields, and of those that hold a moment."""
    fields = model._meta.concrete_fields
    moments = [it.attname for it in fields if isinstance(it, DateTimeField)]
    return [it.attname for it in fields], moments
