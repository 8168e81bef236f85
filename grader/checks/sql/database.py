"""An exercise's `database.sql`, loaded outside the wall. The engine bounds the work of that."""

from datetime import date, datetime
from functools import lru_cache
from pathlib import Path

from grader.checks.sql.grids import Grid
from grader.code_languages import DATABASE
from grader.errors import ExerciseError
from grader.sandbox.guest.sql import loading
from grader.sandbox.guest.sql.outcomes import contents, texts
from grader.sandbox.guest.sql.session import DESCRIPTION, Database, description
from grader.sandbox.guest.sql.tables import Table
from grader.text import Text, say


def this_morning() -> datetime:
    today = date.today()
    return datetime(today.year, today.month, today.day, 10, 30)


def fault_in(path: Path, line: int | None, cause: Text) -> ExerciseError:
    if line is None:
        return ExerciseError(say("{file}: {cause}", file=path, cause=cause))
    return ExerciseError(say("{file}, line {line}: {cause}", file=path, line=line, cause=cause))


@lru_cache(maxsize=32)
def database_of(script: bytes, folder: Path) -> Database:
    """Raises `ExerciseError`."""
    try:
        return loading.load(script.decode("utf-8-sig"), this_morning())
    except UnicodeDecodeError as error:
        cause = say("Save this file with the encoding UTF-8.")
        raise fault_in(folder / DATABASE, None, cause) from error
    except loading.ScriptError as error:
        cause = say("This statement cannot be carried out: {error}", error=error.error.line)
        raise fault_in(folder / DATABASE, error.line, cause) from error


def description_of(table: Table) -> Grid:
    return Grid(DESCRIPTION, tuple(map(tuple, texts(description(table)))))


def grid_of(table: Table) -> Grid:
    found = contents(table)
    return Grid(tuple(found["columns"]), tuple(map(tuple, found["rows"])))
