"""Read off a program what checks can take hold of: its data, its results and its calls."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, TypeGuard

from grader.code_search import is_call, is_literal


def mentions_call(node: ast.AST, *names: str) -> bool:
    return any(is_call(inner, *names) for inner in ast.walk(node))


def prints_words(node: ast.AST) -> bool:
    """Whether it is a `print` of nothing but literals."""
    return (
        isinstance(node, ast.Expr)
        and is_call(node.value, "print")
        and all(isinstance(it, ast.Constant) for it in node.value.args)
    )


def is_main_guard(node: ast.AST) -> TypeGuard[ast.If]:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"))):
            return True
    return False


def main_statements(tree: ast.Module) -> Iterator[ast.stmt]:
    """The top level, with a main guard and a `main` function opened up."""
    for statement in tree.body:
        match statement:
            case ast.FunctionDef("main"):
                yield from statement.body
            case _:
                yield from statement.body if is_main_guard(statement) else [statement]


def neighbours_in(node: ast.AST) -> Iterator[tuple[ast.stmt, ast.stmt]]:
    """Each statement directly inside the node, with the one that follows it."""
    for block in getattr(node, "body", None), getattr(node, "orelse", None):
        if isinstance(block, list):
            yield from pairwise(block)


def assignments(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    match statement:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if value:
            yield name, value
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            pairs = zip(targets, values, strict=True)
            yield from ((it.id, value) for it, value in pairs if isinstance(it, ast.Name))


def times_bound(scope: ast.AST) -> Counter[str]:
    names = (it for it in ast.walk(scope) if isinstance(it, ast.Name))
    return Counter(it.id for it in names if isinstance(it.ctx, ast.Store))


def sample_data(tree: ast.Module) -> dict[str, ast.expr]:
    """The data that the program starts from, as opposed to counters, flags and empty lists."""
    bound = times_bound(tree)
    first: dict[str, ast.expr] = {}
    for statement in main_statements(tree):
        for name, value in assignments(statement):
            first.setdefault(name, value)
    return {name: it for name, it in first.items() if _is_data(it, rebound=bound[name] > 1)}


def _is_data(node: ast.expr, *, rebound: bool) -> bool:
    if is_call(node, "array", ".array", "DataFrame", ".DataFrame", "Series", ".Series"):
        return bool(node.args) and is_literal(node.args[0])
    if not is_literal(node):
        return False
    value: Any = ast.literal_eval(node)
    if isinstance(value, int | float):
        return not isinstance(value, bool) and not (rebound and value in (-1, 0, 1))
    return bool(value) and value is not ...


def top_level(tree: ast.Module) -> Iterator[ast.stmt]:
    return (it for it in tree.body if not isinstance(it, ast.FunctionDef | ast.ClassDef))


def functions(tree: ast.Module) -> list[ast.FunctionDef]:
    return [it for it in tree.body if isinstance(it, ast.FunctionDef) and it.name != "main"]
