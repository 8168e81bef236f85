"""Read off a program what it does with each `input()`: its variable, and the answers it names."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .probes import asks_in
from .traits import constants_in

_TIDYING = {"int", "float", "eval", "str", "lower", "upper", "strip", "casefold", "title"}


@dataclass(frozen=True)
class InputCall:
    variable: str = ""
    #: The answers that the program tests for.
    named: tuple[Any, ...] = ()
    #: It only chooses what happens next, as a menu's number does.
    chooses: bool = False
    #: Nothing reads the answer.
    unused: bool = False
    #: It is not even kept in a variable.
    dropped: bool = False
    #: Its prompt is a variable, so this one call asks different questions.
    relayed: bool = False


def asks_of(tree: ast.Module) -> list[InputCall]:
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    calls = asks_in(tree)
    variables = {it: _variable(_tidied(it, parents), parents) for it in calls}
    asks = []
    for call, name in variables.items():
        rivals = [it for it in calls if variables[it] == name]
        loads = [it for it in _loads(tree, name) if call in _sources(it, rivals, parents)]
        uses = [parents[_tidied(it, parents)] for it in (loads if name else [call])]
        if isinstance(walrus := parents[_tidied(call, parents)], ast.NamedExpr):
            uses.append(parents[walrus])
        uses = [it for it in uses if not _is_retidying(it, name)]
        passed = [
            parents[_tidied(it, parents)] for load in loads for it in _passed_on(load, parents)
        ]
        uses = [it for it in uses if not (passed and isinstance(it, ast.Call))] + passed
        tests = [it for it in uses if isinstance(it, ast.Compare | ast.Match)]
        named = tuple(dict.fromkeys(it for test in tests for it in _named(test, parents)))
        shown = [it for it in uses if _is_shown(it)]
        ordered = [it for it in tests if not _named(it, parents)]
        chooses = len(tests) + len(shown) == len(uses) and len(named) > len(ordered)
        relayed = bool(call.args) and isinstance(call.args[0], ast.Name)
        dropped = isinstance(parents[call], ast.Expr)
        unused = dropped or bool(name and not _loads(tree, name))
        asks.append(
            InputCall(name or _receiver(call, parents), named, chooses, unused, dropped, relayed)
        )
    return asks


def _tidied(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> ast.AST:
    """The node with any `int(...)`, `.lower()` or `[0]` around it."""
    match parent := parents[node]:
        case ast.Call(ast.Name(name)) if name in _TIDYING:
            return _tidied(parent, parents)
        case ast.Attribute(attr=name) if name in _TIDYING:
            return _tidied(parents[parent], parents)
    return node


def _variable(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> str:
    match parents[node]:
        case ast.Assign([ast.Name(name)]) | ast.NamedExpr(ast.Name(name)):
            return name
    return ""


def _receiver(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> str:
    """Where the answer goes, if not straight into a variable."""
    while not isinstance(node, ast.stmt):
        node = parents[node]
    match node:
        case ast.Assign([ast.Subscript(_, ast.Constant(str(name)))]):
            return name
        case ast.Assign([target]) | ast.Expr(ast.Call(ast.Attribute(target))):
            return ast.unparse(target).partition("[")[0]
    return ""


def _loads(scope: ast.AST, name: str) -> list[ast.Name]:
    names = [it for it in ast.walk(scope) if isinstance(it, ast.Name) and it.id == name]
    return [it for it in names if isinstance(it.ctx, ast.Load)]


def _around(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> Iterator[ast.AST]:
    while node in parents:
        node = parents[node]
        yield node


def _sources(
    load: ast.Name, calls: list[ast.Call], parents: dict[ast.AST, ast.AST]
) -> list[ast.Call]:
    """Which calls may have given the variable its value here."""

    def scope(node: ast.AST) -> ast.AST | None:
        return next((it for it in _around(node, parents) if isinstance(it, ast.FunctionDef)), None)

    calls = [it for it in calls if scope(it) is scope(load)]
    found = [it for it in calls if it.lineno <= load.lineno][-1:]
    for loop in _around(load, parents):
        if isinstance(loop, ast.While) and loop.lineno == load.lineno:
            found += [it for it in calls if loop in _around(it, parents)][-1:]
    return found


def _passed_on(load: ast.Name, parents: dict[ast.AST, ast.AST]) -> list[ast.Name]:
    """The uses of the parameter that takes this variable, unless the function calls itself."""
    call, module = parents[load], list(_around(load, parents))[-1]
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and load in call.args):
        return []
    for it in ast.walk(module):
        if isinstance(it, ast.FunctionDef) and it.name == call.func.id and not _loads(it, it.name):
            parameters = it.args.args[call.args.index(load) :]
            return _loads(it, parameters[0].arg) if parameters else []
    return []


def _is_retidying(use: ast.AST, name: str) -> bool:
    return isinstance(use, ast.Assign) and ast.unparse(use.targets[0]) == name


def _is_shown(use: ast.AST) -> bool:
    printed = isinstance(use, ast.Call) and ast.unparse(use.func) == "print"
    return printed or isinstance(use, ast.FormattedValue)


def _named(test: ast.AST, parents: dict[ast.AST, ast.AST]) -> list[Any]:
    loop = parents[test] if isinstance(parents[test], ast.While) else None
    if loop and not asks_in(loop):
        return []  # `while b != 0` counts down; nobody is meant to type 0.
    match test:
        case ast.Match(_, cases):
            found = [it for case in cases for it in constants_in(case.pattern)]
        case ast.Compare(_, [ast.In() | ast.NotIn()], [ast.Constant(str(letters))]):
            found = list(letters)
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()], [right]):
            found = [it for side in (left, right) for it in _literals(side)]
        case _:
            found = []
    return [it for it in found if type(it) in (int, float, str)]


def _literals(node: ast.expr) -> list[Any]:
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError):
        return []
    return list(value) if isinstance(value, list | tuple | set | dict) else [value]
