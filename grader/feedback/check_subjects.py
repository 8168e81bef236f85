"""What each check is about. All of this is worked out once for an exercise."""

import ast
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from grader.feedback.code_search import Outline
from grader.feedback.quoting import code
from grader.judge.key import Expected, Key, KeyedCheck
from grader.judge.showing import with_values
from grader.judge.verdicts import Program
from grader.source import parse

T = TypeVar("T")
_LONGEST_CALL = 200


class Subject(Struct, frozen=True):
    #: The functions, classes and variables of the task that the check names.
    names: tuple[str, ...] = ()
    #: The function or method whose own result the check takes.
    function: str | None = None
    #: The variable that the check reads, as it is.
    variable: str | None = None


def remembered(key: Key, name: object, work_out: Callable[[], T]) -> T:
    if name not in key.memo:
        key.memo[name] = work_out()
    found: T = key.memo[name]
    return found


def solution_of(key: Key) -> Outline:
    return remembered(key, Outline, lambda: Outline(Program(key.exercise.solution)))


def subject_of(key: Key, keyed: KeyedCheck) -> Subject:
    return remembered(key, (Subject, keyed.place), lambda: _subject(key, keyed))


def _subject(key: Key, keyed: KeyedCheck) -> Subject:
    check, solution = keyed.check, solution_of(key)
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


def _expression(text: str) -> ast.expr:
    statement = parse(f"({text}\n)").body[0]
    assert isinstance(statement, ast.Expr)
    return statement.value


def call_text(key: Key, expected: Expected) -> str:
    """The check's `value` with this example's draws in it, ready to quote."""

    def write() -> str:
        return code(with_values(expected.check.value or "", expected.example.draw), _LONGEST_CALL)

    return remembered(key, (call_text, expected), write)


def inputs_of(key: Key, expected: Expected) -> tuple[Any, ...] | None:
    """The arguments, given data and typed lines of one example. None if some are not plain."""
    return remembered(key, (inputs_of, expected), lambda: _inputs(key, expected))


def _inputs(key: Key, expected: Expected) -> tuple[Any, ...] | None:
    check, draw = expected.check, expected.example.draw

    def expressions() -> list[ast.expr]:
        value = _expression(check.value or "0")
        passed = (
            [*value.args, *(it.value for it in value.keywords)] if type(value) is ast.Call else []
        )
        return [*passed, *map(_expression, check.given.values())]

    if check.setup:
        return None
    try:
        values = [
            draw[it.id] if isinstance(it, ast.Name) else ast.literal_eval(it)
            for it in remembered(key, (_inputs, id(check)), expressions)
        ]
    except (KeyError, ValueError, TypeError):
        return None
    return (*values, *map(as_number, expected.example.input))


def as_number(text: str) -> int | float | str:
    """The number that the text spells, or else the text."""
    try:
        return float(text) if "." in text else int(text)
    except ValueError:
        return text
