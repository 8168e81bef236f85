"""Watch a program run in the sandbox, to learn what it asks for and how it calls its functions."""

import ast
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.authoring import program_parts
from grader.authoring.similar_values import WORDS
from grader.code_search import is_call
from grader.exercise.model import Exercise
from grader.judge.planning import bare_plan
from grader.sandbox.execution import observe
from grader.sandbox.observation import Stop, decode
from grader.sandbox.plan import Limits, Run
from grader.source import literal, parse

#: Stands in for a person at the keyboard, who turns to the program's own words to end a loop.
_PRELUDE = """
watch_turn = 0
from random import Random as watch_Random
watch_dice = watch_Random(watch_turn)
watch_typed, watch_calls = [], {{}}

def watch_ask(kind, options, name):
    dice, numbers, words = watch_dice, {numbers!r}, {words!r}
    weary = len(watch_typed) > 8
    def number():
        if weary and dice.random() < 0.5:
            return dice.choice([0, *numbers])
        if watch_turn % 3 == 2 and numbers:
            return dice.choice(numbers)
        return dice.randint(2, 9) if watch_turn % 3 == 0 else dice.randint(1, 99)
    if options and dice.random() < (0.95 if len(options) > 1 else 0.3):
        line = str(dice.choice(options))
    elif kind == "text":
        own = words and dice.random() < (0.7 if weary else 0.2 if options else 0.4)
        line = dice.choice(words if own else {usual!r} + ("",) * 4 * weary)
    elif kind == "numbers":
        line = " ".join(str(number()) for _ in range(2 + watch_turn // 2 % 4))
    elif kind == "list":
        line = str([number() for _ in range(4)])
    else:
        line = str(number()) + (".5" if kind == "float" and watch_turn % 2 and not weary else "")
    watch_typed.append((kind, name, line))
    if len(watch_typed) > 40:
        raise SystemExit
    return line

def watch_call(name, *arguments):
    if len(watch_calls.setdefault(name, [])) < 6:
        watch_calls[name].append(repr(arguments))
"""
_TURNS = 24
_MAX_LINES = 40
_MAX_LANDMARKS = 20
#: A conversation of about this many lines shows a loop at work, and is still easy to read.
_GOOD_LENGTH = 5


class Typed(Struct, frozen=True):
    """One line of input."""

    #: What the program turns it into: "int", "float", "numbers", "list" or "text".
    kind: str
    #: The variable that it goes to, if any.
    name: str
    text: str


class Watched(Struct, frozen=True):
    #: Each conversation that the program finished.
    typed: list[list[Typed]]
    #: The arguments that each function, or `Class.method`, was called with.
    arguments: dict[str, list[tuple[Any, ...]]]
    #: What stopped the program, if it never finished.
    stop: Stop | None


def compared_values(tree: ast.Module) -> list[Any]:
    """The numbers and words that the program's conditions mention."""
    guards = {it.test for it in tree.body if program_parts.is_main_guard(it)}
    tests = (
        it
        for it in ast.walk(tree)
        if isinstance(it, ast.Compare | ast.MatchValue) and it not in guards
    )
    return _constants(tests)


def watch(exercise: Exercise, limits: Limits) -> Watched:
    tree = parse(exercise.solution)
    landmarks = compared_values(tree)
    prelude = _PRELUDE.format(
        numbers=[it for it in landmarks if type(it) is int],
        words=[it for it in landmarks if isinstance(it, str) and it.isprintable()],
        usual=WORDS,
    )
    turns = _TURNS if program_parts.mentions_call(tree, "input") else 1
    _instrument(tree)
    runs = tuple(
        Run(given={"watch_turn": str(turn)}, value="watch_typed, watch_calls", limits=limits)
        for turn in range(turns)
    )
    observation = observe(prelude + ast.unparse(tree), replace(bare_plan(exercise), runs=runs))
    typed: list[list[Typed]] = []
    arguments: dict[str, list[tuple[Any, ...]]] = {}
    for run in observation.runs:
        match decode(run.calls[0].value) if run.calls and not run.stop else None:
            case (list(lines), dict(calls)) if len(lines) <= _MAX_LINES:
                conversation = [Typed(*line) for line in lines]
                typed += [conversation] * (conversation not in typed)
                for name, written in calls.items():
                    arguments.setdefault(name, []).extend(filter(None, map(_plain, written)))
    typed.sort(key=lambda lines: abs(len(lines) - _GOOD_LENGTH))
    stop = observation.refusal or observation.runs[0].stop
    return Watched(typed, arguments, None if typed else stop)


def _plain(written: str) -> tuple[Any, ...] | None:
    try:
        value = literal(written)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
    return value if isinstance(value, tuple) and len(written) < 2000 else None


def _instrument(tree: ast.Module) -> None:
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    asks = {node: _uses(node, parents) for node in parents if is_call(node, "input")}
    for node, uses in asks.items():
        variable = next(iter(_receivers(node, parents)), "")
        ask = f"watch_ask({_kind(uses, parents)!r}, {_options(uses)!r}, {variable!r})"
        # A line that nothing reads is "Press Enter", which a check need not supply.
        code = "str()" if isinstance(parents[node], ast.Expr) else ask
        vars(node).update(func=ast.Name(f"(lambda *prompt: {code})"))
    for function, parent in parents.items():
        if isinstance(function, ast.FunctionDef) and isinstance(parent, ast.Module | ast.ClassDef):
            owner = f"{parent.name}." if isinstance(parent, ast.ClassDef) else ""
            names = [it.arg for it in function.args.args[bool(owner) :]]
            note = f"watch_call({owner + function.name!r}, {', '.join(names)})"
            function.body[:0] = parse(note).body


def _receivers(ask: ast.AST, parents: dict[ast.AST, ast.AST]) -> list[str]:
    statement = ask
    while not isinstance(statement, ast.stmt):
        statement = parents[statement]
    return [name for name, value in program_parts.assignments(statement) if ask in ast.walk(value)]


def _uses(ask: ast.AST, parents: dict[ast.AST, ast.AST]) -> list[ast.AST]:
    """What is done with this line of input, here or through a variable."""
    names = _receivers(ask, parents)
    uses = []
    for use in [ask, *(it for it in parents if isinstance(it, ast.Name) and it.id in names)]:
        while is_call(parents.get(parents[use], use), ".strip", ".lower", ".upper"):
            use = parents[parents[use]]
        uses.append(parents[use])
    return uses


def _kind(uses: list[ast.AST], parents: dict[ast.AST, ast.AST]) -> str:
    for use in uses:
        match use:
            case ast.Call(ast.Name("int" | "float" as kind)):
                return kind
            case ast.Call(ast.Name("eval")):
                return "list" if "list" in ast.unparse(use).lower() else "int"
            case ast.Attribute(attr="split"):
                names = {it.id for it in parents if isinstance(it, ast.Name)}
                return "numbers" if names & {"int", "float"} else "text"
    return "text"


def _options(uses: list[ast.AST]) -> list[Any]:
    """The answers that the program looks for, as a menu does."""
    tests = [it for it in uses if isinstance(it, ast.Compare)]
    exact = [it for it in tests if isinstance(it.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn)]
    cases = [case.pattern for it in uses if isinstance(it, ast.Match) for case in it.cases]
    return _constants([*exact, *cases])


def _constants(nodes: Iterable[ast.AST]) -> list[Any]:
    found = (it.value for node in nodes for it in ast.walk(node) if isinstance(it, ast.Constant))
    return [it for it in dict.fromkeys(found) if type(it) in (int, float, str)][:_MAX_LANDMARKS]
