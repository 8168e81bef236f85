"""A function that is named on a line of its own, and so does nothing."""

import ast
from collections.abc import Container

from grader.rules import Finding
from grader.text import say


def uncalled(tree: ast.AST, names: Container[str | None]) -> Finding | None:
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Attribute(_, name) | ast.Name(name)) if name in names:
                text = say(
                    "On line {line}, `{name}` has no brackets after it, so it does nothing.",
                    line=node.lineno,
                    name=name,
                )
                return Finding(text, node.lineno)
    return None
