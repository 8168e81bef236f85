"""Read from the text of a loop whether it will end."""

from __future__ import annotations

import ast
from typing import Any

_PURE = (
    "abs",
    "float",
    "int",
    "len",
    "list",
    "max",
    "min",
    "print",
    "range",
    "sorted",
    "str",
    "sum",
)
#: These have functions that change their first argument.
_CHANGERS = ("bisect", "dict", "heapq", "list", "random", "set")
#: Calls that give no more items than their arguments have, and methods that give a fixed number.
_PASSING_ON = ("enumerate", "filter", "list", "map", "reversed", "set", "sorted", "str", "zip")
_LISTING = ("items", "keys", "lower", "readlines", "split", "splitlines", "upper", "values")


def is_finite(items: Any, grown: list[str]) -> bool:
    """Whether a loop over these items looks sure to end. `grown` is what its body adds to."""
    if type(items) is not ast.Call:
        return not (name := root_of(items)) or name not in grown
    if type(items.func) is ast.Attribute:
        return items.func.attr in _LISTING
    name = root_of(items.func)
    return name == "range" or (
        name in _PASSING_ON and all(is_finite(it, grown) for it in items.args)
    )


def is_unchanging(loop: ast.While) -> bool:
    """Whether the loop has no way out, and changes its condition's variables only the wrong way."""
    if any(isinstance(it, ast.Call | ast.Attribute | ast.NamedExpr) for it in ast.walk(loop.test)):
        return False
    tested, retreats = _names_in(loop.test), _retreats(loop)
    for node in ast.walk(loop):
        match node:
            case ast.Break() | ast.Return() | ast.Raise() | ast.Yield() | ast.YieldFrom():
                return False
            # Any function but these might change a variable, or end the program.
            case ast.Call(ast.Name(name)) if name not in _PURE:
                return False
            case ast.Call(ast.Attribute(method)) if root_of(method) in (
                *tested,
                "",
                "sys",
                "pickle",
            ):
                return False
            # As in `heapq.heappop(waiting)`.
            case ast.Call(ast.Attribute(ast.Name(owner)), [ast.Name(name), *_]):
                if name in tested and owner in _CHANGERS:
                    return False
            case ast.Name(name, ast.Store()) if name in tested and node not in retreats:
                return False
            case ast.Subscript(holder, _, ast.Store() | ast.Del()):
                if _names_in(holder) & tested:
                    return False
    return True


def _names_in(node: ast.AST) -> set[str]:
    return {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}


def _retreats(loop: ast.While) -> set[ast.AST]:
    """The targets of steps that lead away from the end, as `n -= 1` does under `while n < 5`."""
    match loop.test:
        case ast.Compare(low, [ast.Lt() | ast.LtE()], [high]) | ast.Compare(
            high, [ast.Gt() | ast.GtE()], [low]
        ) if not _names_in(low) & _names_in(high):
            away = {(root_of(low), ast.Sub), (root_of(high), ast.Add)}
        case _:
            return set()
    steps = filter(None, map(constant_step, ast.walk(loop)))
    return {target for target, operator, _ in steps if (target.id, operator) in away}


def constant_step(node: ast.AST) -> tuple[ast.Name, type, object] | None:
    """The target, operator and amount of `n -= 1` or `n = n - 1`. No constant is negative."""
    match node:
        case ast.AugAssign(ast.Name() as target, operator, ast.Constant(amount)):
            return target, type(operator), amount
        case ast.Assign(
            [ast.Name(name) as target], ast.BinOp(ast.Name(before), operator, ast.Constant(amount))
        ) if name == before:
            return target, type(operator), amount
    return None


def names_if_closed(loop: ast.While) -> tuple[str, ...] | None:
    """Every name in the loop, if nothing else can steer it and its first line takes one step."""
    used = set()
    for node in ast.walk(loop):
        match node:
            # In a class, a name that begins with two underscores is kept under another.
            case ast.Name(name) if not name.startswith("__"):
                used.add(name)
            case ast.Name() | ast.Import() | ast.ImportFrom() | ast.Yield() | ast.YieldFrom():
                return None
            case ast.comprehension(target) if target.lineno == loop.lineno:
                return None
    return tuple(sorted(used))


def root_of(node: Any) -> str:
    while type(node) is ast.Attribute:
        node = node.value
    return node.id if type(node) is ast.Name else ""
