"""Explain what stopped a file of SQL that was run for its own sake."""

from pathlib import Path

import msgspec

from grader.checks.sql.database import database_of
from grader.checks.sql.outcomes import Refusal
from grader.checks.sql.refusals import explain_refusal
from grader.code_languages import DATABASE
from grader.report import Hint
from grader.sandbox.guest.sql.errors import TOO_MUCH, SqlError
from grader.sandbox.guest.sql.scripts import statements_of
from grader.sandbox.observation import Stop


def explain_stop(source: str, stop: Stop, files: dict[str, bytes]) -> tuple[Stop, Hint]:
    """The stop in MySQL's words, and its hint. Raises `ExerciseError` for a faulty database."""
    tables = database_of(files.get(DATABASE, b""), Path()).tables
    try:
        refusal = msgspec.json.decode(stop.message, type=Refusal)
    except msgspec.DecodeError:  # It met a limit of the sandbox's.
        refusal = Refusal(TOO_MUCH, (), SqlError(TOO_MUCH).line, 0)
    statement = next((it for it in statements_of(source) if it.line == refusal.line), None)
    hint = explain_refusal(refusal, statement, tables)
    kind, _, message = refusal.message.partition(": ")
    return Stop(kind, message, hint.line), hint
