"""List the variables that steer a `while` loop, for `runtime.loop_detection` to watch."""

from __future__ import annotations

import ast

_ADDING = ast.Add, ast.Sub


def variables_of(loop: ast.While) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
    """The names that the loop reads, and those that it only adds to, as `count += 1` does.

    None if something else can steer it, or if its first line takes more steps than one.
    """
    read: set[str] = set()
    added_to: set[str] = set()
    adding: list[ast.AST] = []
    for node in ast.walk(loop):  # A statement comes before the names in it.
        match node:
            case ast.AugAssign(ast.Name() as total, operator) if isinstance(operator, _ADDING):
                adding.append(total)
            case ast.Assign([ast.Name() as total], ast.BinOp(ast.Name() as before, operator)):
                if total.id == before.id and isinstance(operator, _ADDING):
                    adding += total, before
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as total, "append"))):
                adding.append(total)
            # In a class, a name that begins with two underscores is kept under another.
            case ast.Name(name) if not name.startswith("__"):
                (added_to if node in adding else read).add(name)
            case ast.Name() | ast.Import() | ast.ImportFrom() | ast.Yield() | ast.YieldFrom():
                return None
            case ast.comprehension(target) if target.lineno == loop.lineno:
                return None
    return tuple(sorted(read)), tuple(sorted(added_to - read))
