"""Fit a draft's checks to its database: inputs that find rows, and the tables that change."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from grader.authoring.trial_checks import with_checks
from grader.checks.sql.database import database_of, grid_of
from grader.code_languages import DATABASE
from grader.exercise.model import Check, Exercise
from grader.judge.planning import plan_runs
from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import RunResult, on_screen
from grader.sandbox.plan import Capture

_CHANGED = re.compile(
    r"(?i)\b(?:INSERT\s+INTO|UPDATE|DELETE\s+FROM|(?:CREATE|ALTER|TRUNCATE)\s+TABLE"
    r"(?:\s+IF\s+NOT\s+EXISTS)?)\s+`?(?:\w+\.)?(\w+)"
)
_ARGUMENT = re.compile(r"(?<=[(,] )[0-9]+|(?<=\()[0-9]+|(?<=[(, ]')[^']*(?='[,)])")
_MOST_TRIED, _MOST_ADDED, _MOST_ALIKE, _ROWS = 240, 8, 5, 3


def with_tables(
    exercise: Exercise, checks: list[Check], inputs: list[tuple[str, ...]]
) -> list[Check]:
    """With no `checks`, the program printed nothing on these `inputs`. It may on those of rows."""
    names = tuple(dict.fromkeys(it.lower() for it in _CHANGED.findall(exercise.solution)))
    tables = database_of(exercise.files[DATABASE], exercise.path).tables.values()
    cells = [it for table in tables for row in grid_of(table).rows[:_ROWS] for it in row if it]
    given = {repr(list(row)) for table in tables for row in grid_of(table).rows}
    own = checks or [Check(input=it or None) for it in inputs[:2]] or [Check()]
    others = (it for cell in dict.fromkeys(cells) for check in own for it in _with(check, cell))
    tried = own + list(islice(_each_once(others), _MOST_TRIED))
    plain = [Check(table=names) if it.for_any else replace(it, table=names) for it in tried]
    found, seen = list[Check](), list[object]()
    for n, (check, run) in enumerate(zip(tried, _runs(exercise, plain), strict=True)):
        states = {
            it: json.loads(run.captured.get(Capture("table", it).key, "[null]")) for it in names
        }
        behaviour = _behaviour(run, [it[0] for it in states.values()], given)
        is_usable = not run.stop and not any(it.stop for it in run.calls)
        is_new = is_usable and seen.count(behaviour) < 2 and len(found) < len(own) + _MOST_ADDED
        if is_new or (n < len(own) and (check.for_any or seen.count(behaviour) < _MOST_ALIKE)):
            seen.append(behaviour)
            kept = tuple(it for it, state in states.items() if state[0])
            # With no key of its own, a check compares the output, and should go on doing so.
            is_default = bool(checks and kept) and not any(it.applies(check) for it in check.kinds)
            prints = any(it.kind == "out" and it.text.strip() for it in run.transcript)
            check = replace(check, answers=True) if prints and not checks else check
            found.append(replace(check, table=kept, output=check.output or is_default))
    return [it for it in found if checks or it.table or it.answers]


def _with(check: Check, cell: str) -> Iterator[Check]:
    """The check with this value of the database's in place of one typed line or argument."""
    if check.for_any:
        return
    for n, line in enumerate(lines := check.input or ()):
        if _is_number(line) == _is_number(cell):
            yield replace(check, input=(*lines[:n], cell, *lines[n + 1 :]))
    for found in _ARGUMENT.finditer(call := check.value or ""):
        if found[0].isdigit() == cell.isdigit() and not set(cell) & set("'\\\n"):
            yield replace(check, value=call[: found.start()] + cell + call[found.end() :])


def _is_number(text: str) -> bool:
    return text.replace(".", "", 1).removeprefix("-").isdigit()


def _each_once(checks: Iterator[Check]) -> Iterator[Check]:
    return iter({repr(it): it for it in checks}.values())


def _runs(exercise: Exercise, checks: list[Check]) -> list[RunResult]:
    trial = with_checks(exercise, checks)
    plan, numbers = plan_runs(trial, list(trial.all_checks()), [({},)] * len(checks))
    runs = default_sandbox().run(exercise.solution, replace(plan, measure=False)).runs
    return [runs[it[0]] for it in numbers]


def _behaviour(run: RunResult, tables: list[Any], given: set[str]) -> object:
    """Roughly what happened: the lines' shapes, what was returned, and what became of the rows."""
    printed = on_screen(tuple(it for it in run.transcript if it.kind == "out"))
    shapes = [re.sub(r"[\w\s.]+", "w", it) for it in printed.splitlines()]
    fates = [it and (len(it["rows"]), len(given - set(map(repr, it["rows"])))) for it in tables]
    return shapes, [bool(it.value) for it in run.calls], fates
