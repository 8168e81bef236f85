"""Find the assignment whose value a check's `given` replaces."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from grader.sandbox.guest.compile.policy import call_to, located
from grader.sandbox.guest.protocol import names

_OWN_SCOPE = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


def open_to_replacement(tree: ast.Module, name: str) -> int | None:
    """Pass the value first assigned to `name` through the runner, and give that line.

    An assignment at the top level wins over one in `main`, and that over one in another function.
    """
    for scope in _scopes(tree):
        for statement in _statements(scope):
            if isinstance(statement, ast.Assign):
                targets = statement.targets
            elif isinstance(statement, ast.AnnAssign):
                targets = [statement.target]
            else:
                continue
            for target in targets:
                if statement.value and (value := _opened(target, statement.value, name)):
                    statement.value = value
                    return statement.lineno
    return None


def _scopes(tree: ast.Module) -> Iterator[ast.AST]:
    yield tree
    functions = [node for node in _statements(tree) if isinstance(node, ast.FunctionDef)]
    yield from sorted(functions, key=lambda function: function.name != "main")


def _statements(scope: ast.AST) -> Iterator[ast.AST]:
    for field in "body", "handlers", "orelse", "finalbody":
        for child in getattr(scope, field, ()):
            yield child
            if hasattr(child, "body") and not isinstance(child, _OWN_SCOPE):
                yield from _statements(child)


def _opened(target: ast.expr, value: ast.expr, name: str) -> Any:
    if isinstance(target, ast.Name) and target.id == name:
        return call_to(names.GIVEN, [located(ast.Constant(name), value), value], value)
    if (
        isinstance(target, ast.Tuple | ast.List)
        and isinstance(value, ast.Tuple | ast.List)
        and len(target.elts) == len(value.elts)
        and not any(isinstance(item, ast.Starred) for item in target.elts + value.elts)
    ):
        for position, item in enumerate(target.elts):
            if opened := _opened(item, value.elts[position], name):
                value.elts[position] = opened
                return value
    return None
