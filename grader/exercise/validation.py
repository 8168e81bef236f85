"""Find the faults of an `exercise.toml` that show without running anything."""

import keyword
from collections.abc import Iterator

from grader.exercise import model
from grader.exercise.toml_positions import Place
from grader.source import is_expression, is_inside_folder, is_literal_text, statements_of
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
    expressions: dict[tuple[str, ...], str | None] = {("value",): check.value}
    for key, table in ("given", check.given), ("for_any", check.for_any):
        for name, expression in table.items():
            expressions[key, name] = expression
            if not name.isidentifier() or keyword.iskeyword(name):
                yield (key, name), say("`{name}` cannot be a variable's name.", name=name)
    for place, code in expressions.items():
        if code is not None and not is_expression(code):
            yield place, say("`{code}` is not a Python expression.", code=code)
    if statements_of(check.setup) is None:
        yield ("setup",), say("`setup` is not valid Python.")
    if check.setup and check.value is None:
        yield ("setup",), say("`{key}` needs a `value` in the same check.", key="setup")
    for name, contents in check.files.items():
        if not is_inside_folder(name):
            yield ("files",), say("`{name}` must be a file inside the program's folder.", name=name)
        for record in () if isinstance(contents, str) else contents:
            if not is_literal_text(record):
                yield ("files",), say("`{code}` is not a Python literal.", code=record)
    for kind in check.kinds:
        for key, cause in kind.faults(check):
            yield (key,), cause
