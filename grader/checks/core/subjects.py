"""What a check is about, read from its keys."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from grader.checks.core.lines import as_number
from grader.code_search import Outline
from grader.source import parse

if TYPE_CHECKING:
    from grader.exercise.model import Check


class Subject(Struct, frozen=True):
    #: The functions, classes and variables of the task that the check names.
    names: tuple[str, ...] = ()
    #: The function or method whose own result the check takes.
    function: str | None = None
    #: The variable that the check reads, as it is.
    variable: str | None = None


def subject_of(check: Check, solution: Outline) -> Subject:
    if check.value is None:
        return Subject()
    nodes = ast.walk(parse(f"{check.setup.strip()}\n({check.value}\n)"))
    named = {it.id for it in nodes if isinstance(it, ast.Name)} - check.for_any.keys()
    names = tuple(
        name
        for name in sorted(named & solution.top_level.keys())
        if not isinstance(solution.top_level[name], ast.Import | ast.ImportFrom)
    )
    match _expression(check.value):
        case ast.Name(name) if name in names and not check.setup:
            return Subject(names, variable=name)
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if solution.definitions(name):
            return Subject(names, function=name)
    return Subject(names)


def inputs_of(check: Check, draw: dict[str, Any], typed: tuple[str, ...]) -> tuple[Any, ...] | None:
    if check.setup:
        return None
    value = _expression(check.value or "0")
    passed = [*value.args, *(it.value for it in value.keywords)] if type(value) is ast.Call else []
    try:
        values = [
            draw[it.id] if isinstance(it, ast.Name) else ast.literal_eval(it)
            for it in (*passed, *map(_expression, check.given.values()))
        ]
    except (KeyError, ValueError, TypeError):
        return None
    return (*values, *map(as_number, typed))


def _expression(text: str) -> ast.expr:
    statement = parse(f"({text}\n)").body[0]
    assert isinstance(statement, ast.Expr)
    return statement.value
