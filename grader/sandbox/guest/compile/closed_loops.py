"""List the variables that steer a `while` loop, for `runtime.loop_detection` to watch."""

from __future__ import annotations

import ast
from collections.abc import Iterator

#: A name that the loop's condition compares, and that steers nothing else. Then 1 if the condition
#: stays true as it rises, and -1 as it falls; or 0, and the number that it must not equal.
Counter = tuple[str, int, int]
#: In `while a != b`: `a`, and 1 if it can only rise or -1 if it can only fall; then `b`, a name or
#: a number. That holds if the last names, the amounts that the loop adds, are not negative.
Approach = tuple[str, int, str | int, tuple[str, ...]]

_STAYS_TRUE = {ast.Gt: 1, ast.GtE: 1, ast.Lt: -1, ast.LtE: -1}


def variables_of(loop: ast.While) -> tuple[tuple[str, ...], tuple[str, ...], Counter | None] | None:
    """The names that the loop reads, those that it only adds to, and its counter among these.

    None if something else can steer it, or if its first line takes more steps than one.
    """
    reads: list[ast.Name] = []
    #: The names in `total += x` and the like: each `total`, and each `x` with its total.
    totals: list[ast.Name] = []
    added: dict[ast.AST, str] = {}
    for node in ast.walk(loop):  # A statement comes before the names in it.
        if addition := _addition(node):
            totals += addition[0]
            added[addition[1]] = totals[-1].id
        match node:
            # In a class, a name that begins with two underscores is kept under another.
            case ast.Name(name) if not name.startswith("__"):
                if node not in totals:
                    reads.append(node)
            case ast.Name() | ast.Import() | ast.ImportFrom() | ast.Yield() | ast.YieldFrom():
                return None
            case ast.comprehension(target) if target.lineno == loop.lineno:
                return None
    read, added_to = {it.id for it in reads}, {it.id for it in totals}
    unread, counter = added_to - read, None
    for compared, direction, end in _comparisons(loop.test):
        others = [it for it in reads if it.id == compared.id and it is not compared]
        if compared.id in added_to and all(added.get(it) in unread for it in others):
            counter = compared.id, direction, end
            read.remove(compared.id)
            break
    return tuple(sorted(read)), tuple(sorted(added_to - read)), counter


def approach_of(loop: ast.While) -> Approach | None:
    """For a loop that only adds and subtracts until two numbers meet, and so may overshoot."""
    match loop.test:
        case ast.Compare(ast.Name(name), [ast.NotEq()], [ast.Name(end) | ast.Constant(int(end))]):
            pass
        case _:
            return None
    directions: dict[str, int] = {}
    amounts: set[str] = set()
    for statement in loop.body:
        addition = _addition(statement)
        if addition is None or isinstance(statement, ast.Expr):
            return None
        match addition[1]:
            case ast.Name(amount):
                amounts.add(amount)
            case ast.Constant(int()):
                pass
            case _:
                return None
        direction = -1 if any(isinstance(it, ast.Sub) for it in ast.walk(statement)) else 1
        if directions.setdefault(addition[0][0].id, direction) != direction:
            return None
    if name not in directions or end in directions or -1 in map(directions.get, amounts):
        return None
    return name, directions[name], end, tuple(sorted(amounts))


def _addition(node: ast.AST) -> tuple[list[ast.Name], ast.expr] | None:
    """For `a += x`, `a = a - x` and `a.append(x)`: each `a`, and `x`."""
    match node:
        case ast.AugAssign(ast.Name() as total, ast.Add() | ast.Sub(), amount):
            return [total], amount
        case ast.Assign(
            [ast.Name() as total], ast.BinOp(ast.Name() as before, ast.Add() | ast.Sub(), amount)
        ) if total.id == before.id:
            return [total, before], amount
        case ast.Expr(ast.Call(ast.Attribute(ast.Name() as total, "append"), [amount])):
            return [total], amount
    return None


def _comparisons(test: ast.expr) -> Iterator[tuple[ast.Name, int, int]]:
    """Each name that could be the counter, with the rest of a `Counter`."""
    match test:
        case ast.Compare(ast.Name() as name, [ast.NotEq()], [ast.Constant(int(end))]):
            yield name, 0, end
        case ast.Compare(left, [operator], [right]) if type(operator) in _STAYS_TRUE:
            for side, sign in (left, 1), (right, -1):
                if isinstance(side, ast.Name):
                    yield side, sign * _STAYS_TRUE[type(operator)], 0
