"""Find the faults of an `exercise.toml` that show without running anything."""

import ast
import keyword
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from grader.exercise import model
from grader.exercise.toml_positions import Place
from grader.source import parse
from grader.text import Text, say

Fault = tuple[Place, Text]


def faults(exercise: model.Exercise) -> Iterator[Fault]:
    if not (exercise.title.en + exercise.title.hi).strip():
        yield ("title",), say("`{key}` cannot be empty.", key="title")
    if not any(exercise.all_checks()):
        yield (), say("An exercise needs at least one `[[check]]`.")
    for number, todo in enumerate(exercise.todos):
        if not todo.checks:
            yield ("todo", number), say("This TODO needs at least one `[[todo.check]]`.")
    for name in exercise.packages:
        if not name.isidentifier() or name == "grader":
            yield ("packages",), say("`{name}` is not a package that can be imported.", name=name)
    for placed in exercise.all_checks():
        for place, cause in check_faults(placed.check):
            yield (*placed.place, *place), cause


def check_faults(check: model.Check) -> Iterator[Fault]:
    expressions: dict[tuple[str, ...], str | None] = {
        ("value",): check.value,
        ("satisfies",): check.satisfies,
    }
    for key, table in ("given", check.given), ("for_any", check.for_any):
        for name, expression in table.items():
            expressions[key, name] = expression
            if not name.isidentifier() or keyword.iskeyword(name):
                yield (key, name), say("`{name}` cannot be a variable's name.", name=name)
    for place, code in expressions.items():
        if code is not None and not _is_expression(code):
            yield place, say("`{code}` is not a Python expression.", code=code)
    if _statements(check.setup) is None:
        yield ("setup",), say("`setup` is not valid Python.")
    if check.equals is not None and not _is_literal(check.equals):
        cause = say(
            "`{code}` is not a Python literal. Text needs its own quotes: `equals = \"'Pass'\"`.",
            code=check.equals,
        )
        yield ("equals",), cause
    for key in "equals", "raises", "satisfies", "setup":
        if getattr(check, key) and check.value is None:
            yield (key,), say("`{key}` needs a `value` in the same check.", key=key)
    if check.raises and (check.equals or check.satisfies):
        yield ("raises",), say("A `value` that raises an exception gives no result to compare.")
    if check.raises is not None and not check.raises.isidentifier():
        yield ("raises",), say('`raises` takes only the name, as in `raises = "ValueError"`.')
    for key in "uses", "avoids":
        for name in getattr(check, key):
            words = name.removeprefix(".").split(".")
            if name != "f-string" and not all(map(str.isidentifier, words)):
                cause = say(
                    "`{key}` cannot look for `{name}`. It takes a name such as `sorted`, a method "
                    "such as `.sort`, or a construct such as `for`.",
                    key=key,
                    name=name,
                )
                yield (key,), cause
    if check.prints is not None and not any(map(str.strip, check.prints)):
        yield ("prints",), say('`prints` needs a line. To expect nothing, write `output = ""`.')
    if check.file is not None:
        path = PurePosixPath(check.file)
        if not path.parts or path.is_absolute() or ".." in path.parts:
            yield ("file",), say("`file` must name a file inside the program's folder.")


def _statements(code: str) -> list[ast.stmt] | None:
    try:
        tree = parse(code.strip())
        compile(tree, "<parsed>", "exec")  # Only this finds a `return` outside a function.
        return tree.body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _is_expression(code: str) -> bool:
    return [type(statement) for statement in _statements(code) or []] == [ast.Expr]


def literal(code: str) -> Any:
    """The value of an `equals`."""
    match parse(code.strip()).body:
        case [ast.Expr(value)]:
            return ast.literal_eval(value)
    raise ValueError(code)


def _is_literal(code: str) -> bool:
    try:
        literal(code)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return False
    return True
