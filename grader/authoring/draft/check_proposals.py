"""Propose checks from the functions, variables and `input()` calls of a working program."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from msgspec.structs import replace

from grader.authoring import program_parts
from grader.authoring.draft.input_discovery import Watched, compared_values
from grader.authoring.similar_values import drawing
from grader.authoring.trial_checks import key_for, spelled_out, tried
from grader.code_search import is_call, is_literal
from grader.exercise.model import Check, Exercise
from grader.sandbox.plan import Limits
from grader.source import parse

#: For a function that the program never calls.
_GUESSES: dict[str, Any] = {
    "int": 6,
    "list": [4, 9, 2, 7],
    "str": "Good morning",
    "dict": {"Asha": 72, "Ravi": 45},
    "words": ["mango", "fig", "banana"],
    "rows": [[1, 2], [3, 4], [5, 9]],
    "float": 2.5,
    "tuple": (4, 9, 2),
}
_TEXT_NAMES = re.compile(r"s|ch|char|letter|.*(text|word|name|sentence|str|string|line|message)")
_MAX_GUESSES = 40
_MAX_DATA = 4
_MAX_DRAWN_LINES = 6
_RUN_EXAMPLES = 12


def proposed(
    exercise: Exercise, watched: Watched, variables: Sequence[str], limits: Limits
) -> list[Check]:
    """Checks that the solution can do. Only the data that the starter holds too is swapped."""
    tree = parse(exercise.solution)

    def first_usable(candidates: Iterator[Check] | list[Check]) -> list[Check]:
        return list(filter(None, tried(exercise, list(candidates), limits)))[:1]

    checks: list[Check] = []
    for function in program_parts.functions(tree):
        seen = watched.arguments.get(function.name) or list(_guesses(function))
        base = Check(
            output=program_parts.mentions_call(function, "print"), file=_written_file(function)
        )
        calls = {_call(function.name, it): it for it in seen}
        for example in first_usable(replace(base, value=it) for it in calls):
            samples = watched.arguments.get(function.name) or [calls[example.value or ""]]
            checks += [example, *first_usable(_drawn_calls(base, function, samples))]
        checks += first_usable(_changed_arguments(function, seen))
    checks += [it for way in _method_calls(tree, watched) for it in first_usable([way])]

    runs = [Check(input=tuple(line.text for line in it) or None) for it in watched.typed[:2]]
    if drawn := first_usable(_drawn_input(watched, tree)):
        runs[1:] = drawn
    if runs and (swapped := first_usable(_drawn_data(exercise, tree, runs[0]))):
        runs.append(_other_data(exercise, swapped[0]))
    aims = [{"value": name} for name in variables]
    aims += [{}] * program_parts.mentions_call(tree, "print")
    aims += [{"file": name} for name in [_written_file(tree)] if name]
    candidates = [replace(run, **aim) for aim in aims for run in runs]
    return checks + list(filter(None, tried(exercise, candidates, limits)))


def _call(name: str, arguments: Sequence[Any]) -> str:
    return f"{name}({', '.join(map(repr, arguments))})"


def _guesses(function: ast.FunctionDef) -> Iterator[tuple[Any, ...]]:
    def likeliest_first(parameter: ast.arg) -> list[Any]:
        name = parameter.arg.lower()
        kind = "str" if _TEXT_NAMES.fullmatch(name) else "list" if name.endswith("s") else "int"
        if parameter.annotation:
            kind = ast.unparse(parameter.annotation).lower().partition("[")[0]
        return [_GUESSES[it] for it in sorted(_GUESSES, key=lambda it: it != kind)]

    options = [likeliest_first(it) for it in function.args.args]
    ranks = islice(product(range(len(_GUESSES)), repeat=len(options)), 5000)
    for rank in sorted(ranks, key=sum)[:_MAX_GUESSES]:
        picked = (kinds[n] for kinds, n in zip(options, rank, strict=True))
        # Equal numbers would hide a mix-up of two parameters.
        yield tuple(it + 3 * n if type(it) is int else it for n, it in enumerate(picked))


def _drawn_calls(
    base: Check, function: ast.FunctionDef, samples: list[tuple[Any, ...]]
) -> Iterator[Check]:
    names = [it.arg for it in function.args.args]
    columns = dict(zip(names, zip(*samples, strict=False), strict=False))
    base = replace(base, value=f"{function.name}({', '.join(names)})")
    for keep_length in (False, True) if names else ():
        draws = {name: drawing(it, keep_length=keep_length) for name, it in columns.items()}
        if any("(" in it for it in draws.values()):
            yield replace(base, for_any=draws)


def _changed_arguments(function: ast.FunctionDef, seen: list[tuple[Any, ...]]) -> Iterator[Check]:
    """For a function such as `push` or `pop`, whose job is to change the list that it is given."""
    returned = [it.value for it in ast.walk(function) if isinstance(it, ast.Return) and it.value]
    if returned and not any(is_call(it, ".pop") for it in returned):
        return
    if program_parts.mentions_call(function, "print") and not program_parts.mentions_call(
        function, ".pop", ".append"
    ):
        return
    for first, *rest in reversed([it for it in seen if it and isinstance(it[0], list | dict)][:2]):
        name = function.args.args[0].arg
        call = f"{function.name}({', '.join([name, *map(repr, rest)])})"
        yield Check(setup=f"{name} = {first!r}; {call}", value=name)


def _method_calls(tree: ast.Module, watched: Watched) -> Iterator[Check]:
    for owner in (it for it in tree.body if isinstance(it, ast.ClassDef)):
        made = _call(owner.name, (watched.arguments.get(f"{owner.name}.__init__") or [()])[0])
        for method in (it for it in owner.body if isinstance(it, ast.FunctionDef)):
            seen = watched.arguments.get(f"{owner.name}.{method.name}") or _guesses(method)
            arguments = next(iter(seen))[: len(method.args.args) - 1]
            call = _call(f"it.{method.name}", arguments)
            if method.name == "__init__":
                yield Check(value=made)
            elif any(isinstance(it, ast.Return) and it.value for it in ast.walk(method)):
                yield Check(setup=f"it = {made}", value=call)
            else:
                yield Check(setup=f"it = {made}; {call}", value="it")


def _written_file(node: ast.AST) -> str | None:
    for inner in ast.walk(node):
        match inner:
            case ast.Call(ast.Name("open"), [ast.Constant(str(name)), ast.Constant(str(mode)), *_]):
                if set(mode) & set("wax+"):
                    return name
            case ast.Call(ast.Attribute(attr="to_csv"), [ast.Constant(str(name)), *_]):
                return name
    return None


def _drawn_input(watched: Watched, tree: ast.Module) -> Iterator[Check]:
    """For a program that always asks for the same kinds of line."""
    shapes = {tuple((line.kind, line.name) for line in it) for it in watched.typed}
    if len(shapes) != 1 or not 0 < len(asked := shapes.pop()) <= _MAX_DRAWN_LINES:
        return
    # Without a larger number to reach, small ones keep a table or a pattern short.
    top = max([20, *(2 * it for it in compared_values(tree) if type(it) is int)])
    numbers = {"int": f"randint(1, {top})", "float": f"round(uniform(1, {top}), 1)"}
    draws: dict[str, str] = {}
    for n, (kind, variable) in enumerate(asked):
        # A draw named like a variable of the program would hide it from `value`.
        name = (
            f"typed_{variable}" if variable and f"typed_{variable}" not in draws else f"line{n + 1}"
        )
        lines = list(dict.fromkeys(it[n].text for it in watched.typed))
        draws[name] = numbers.get(kind, f"choice({lines[:_RUN_EXAMPLES]!r})")
    yield Check(input=tuple(f"{{{it}}}" for it in draws), for_any=draws, examples=_RUN_EXAMPLES)


def swappable(exercise: Exercise, tree: ast.Module) -> dict[str, ast.expr]:
    """The sample data that a pupil's program will have too, with constants last."""
    lines, starter = exercise.solution.split("\n"), exercise.starter or exercise.solution
    data = sorted(program_parts.sample_data(tree).items(), key=lambda it: it[0].isupper())
    return {k: it for k, it in data if is_literal(it) and lines[it.lineno - 1] in starter}


def _drawn_data(exercise: Exercise, tree: ast.Module, run: Check) -> Iterator[Check]:
    """Other values for all of the sample data, or failing that for one variable."""
    data = {
        name: drawing([ast.literal_eval(node)], keep_length=True)
        for name, node in swappable(exercise, tree).items()
    }
    names = list(data)[:_MAX_DATA]
    ordinary = [it for it in names if not it.isupper()]
    for chosen in filter(None, [ordinary, *([it] for it in names)]):
        draws = {f"other_{name}": data[name] for name in chosen}
        given = {name: f"other_{name}" for name in chosen}
        yield replace(run, given=given, for_any=draws, examples=3)


def _other_data(exercise: Exercise, drawn: Check) -> Check:
    """The check with one draw written out, which is easier to read and to edit."""
    example = key_for(exercise, [replace(drawn, value="0")]).checks[0].examples[-1]
    return replace(spelled_out(example), value=None)
