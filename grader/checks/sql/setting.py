"""Choose the rows on which a TODO is tried.

It starts from the tables as the solution's earlier TODOs leave them, so one mistake spoils no other
TODO. Variations are drawn until each small edit of the solution has met rows that expose it.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from grader.checks.sql import CAPTURE
from grader.checks.sql.candidates import probes
from grader.checks.sql.database import database_of, fault_in, this_morning
from grader.checks.sql.mutants import is_typed_in, mutants_of
from grader.checks.sql.outcomes import Outcome, difference
from grader.checks.sql.variations import Variations
from grader.code_languages import DATABASE, SQL
from grader.sandbox.guest.sql import loading, outcomes
from grader.sandbox.guest.sql.errors import SqlError
from grader.sandbox.guest.sql.parsing import parse
from grader.sandbox.guest.sql.scripts import Statement, answer_to, statements_of
from grader.sandbox.guest.sql.session import Database, Session
from grader.sandbox.guest.sql.tables import Tables
from grader.sandbox.plan import Run
from grader.text import say

if TYPE_CHECKING:
    from grader.exercise.model import Exercise

#: So many variations are always kept, and so many are looked at for one that exposes an edit.
_ALWAYS, _DRAWN, _MOST_MUTANTS = 5, 28, 60
_AGGREGATE = re.compile(r"(?i)\b(COUNT|SUM|AVG|MIN|MAX)\(")


def planned(run: Run, exercise: Exercise, todo: int) -> Run:
    """Raises `ExerciseError` for a database or a solution that MySQL would refuse."""
    if exercise.code is not SQL:
        cause = say("`statement` is only for an exercise whose solution is `solution.sql`.")
        raise fault_in(exercise.path / "exercise.toml", None, cause)
    script = (exercise.files | run.files).get(DATABASE, b"")
    session = Session(database_of(script, exercise.path), this_morning())
    written, todos = statements_of(exercise.solution), len(exercise.todos)
    start = session.database
    for number in range(1, todo + 1) if todo else (0,):
        start, statements = session.database, answer_to(number, written, todos)
        for statement in statements:
            try:
                session.execute(statement.text)
            except SqlError as error:
                cause = say("The solution stops with {error}", error=error.line)
                raise fault_in(exercise.path / SQL.solution_file, statement.line, cause) from error
    setting = _setting(json.dumps(loading.to_plain(start)), tuple(statements), todo, todos)
    return replace(run, draws=({CAPTURE.argument: setting},))


@lru_cache(maxsize=64)
def _setting(plain: str, statements: tuple[Statement, ...], todo: int, todos: int) -> str:
    start = loading.from_plain(json.loads(plain))
    chosen = [{}, *_variations(start, list(statements))]  # The given rows come first.
    return json.dumps(
        {
            "todo": todo,
            "todos": todos,
            "database": json.loads(plain),
            "variations": [{it.name: loading.plain_rows(it) for it in t.values()} for t in chosen],
            "works_out": not all(map(is_typed_in, statements)),
            "aggregates": any(_AGGREGATE.search(it.text) for it in statements),
            "probes": probes([it.text for it in statements]),
        }
    )


def _variations(start: Database, statements: list[Statement]) -> list[Tables]:
    session, trees = Session(start, this_morning(), rounds_late=True), []
    for statement in statements:
        with suppress(SqlError):  # Only queries and changes have a tree.
            trees.append(parse(statement.text))

    def outcome(tables: Tables, tried: list[Statement]) -> Outcome:
        database = start._replace(tables=start.tables | tables)
        return msgspec.convert(outcomes.outcome(session, database, tried), Outcome)

    def unexposed(
        tables: Tables, right: Outcome, edits: list[list[Statement]]
    ) -> list[list[Statement]]:
        return [it for it in edits if not difference(right, outcome(tables, it))]

    source, chosen = Variations(start.tables, trees, session.terms), list[Tables]()
    mutants = [
        [*statements[:n], it._replace(text=text), *statements[n + 1 :]]
        for n, it in enumerate(statements)
        for text in mutants_of(it.text)
    ][:_MOST_MUTANTS]
    alive = unexposed({}, outcome({}, statements), mutants)
    is_fixed = all(tree.key == "insert" and tree.expression.key != "select" for tree in trees)
    for _ in range(0 if is_fixed or not source.named else _DRAWN):
        if len(chosen) >= _ALWAYS and not alive:
            break
        session.terms.executor.strict = False
        right = outcome(tables := source.next(), statements)
        if right.refusal:
            continue
        surviving = unexposed(tables, right, alive)
        if len(chosen) < _ALWAYS or len(surviving) < len(alive):
            # Rows are unfair if the solution itself depends on luck, as `LIMIT` does on a tie.
            backwards = {name: it._replace(rows=it.rows[::-1]) for name, it in tables.items()}
            if not difference(right, replace(outcome(backwards, statements), tables=right.tables)):
                chosen.append(tables)
                alive = surviving
    return chosen
