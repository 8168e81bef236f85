"""Rewrite a program so that it reports each statement that it begins and each value it works out.

It reports them by number, to the recorder of `grader.sandbox.guest.tasks.recording`.
"""

import ast
from typing import Any

from grader.code_search import is_call
from grader.sandbox.guest.tasks.recording import RECORDER
from grader.source import parse

#: Statements that do nothing that a hint would tell of.
_SILENT = (ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal, ast.Try, ast.ClassDef)
#: These cannot stand as an argument, or their values say nothing.
_NO_VALUE = (
    ast.Constant, ast.Slice, ast.Starred, ast.FormattedValue, ast.Lambda, ast.GeneratorExp,
    ast.Yield, ast.YieldFrom, ast.Await,
)  # fmt: skip


def instrumented(source: str) -> str:
    """A node's number is its place in `ast.walk` of the source's tree."""
    tree = parse(source)
    return ast.unparse(_Instrumenter(tree).visit(tree))


def _report(method: str, *arguments: Any) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name(RECORDER), method), list(arguments), [])


class _Instrumenter(ast.NodeTransformer):
    def __init__(self, tree: ast.Module) -> None:
        self.numbers = {node: ast.Constant(n) for n, node in enumerate(ast.walk(tree))}

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            return self.function(node)
        if isinstance(node, ast.ClassDef):
            node.body = [self.visit(it) if type(it) is ast.FunctionDef else it for it in node.body]
            return node
        if isinstance(node, ast.stmt):
            return self.statement(node)
        if isinstance(node, ast.expr):
            return self.expression(node)
        return node if isinstance(node, ast.pattern | ast.arguments) else self.generic_visit(node)

    def function(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.stmt:
        documented = ast.get_docstring(node, clean=False) is not None
        work: Any = self.generic_visit(ast.Module(node.body[documented:] or [ast.Pass()], []))
        node.body[documented:] = [ast.Try(work.body, [], [], [ast.Expr(_report("leave"))])]
        return node

    def statement(self, node: Any) -> Any:
        is_remark = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        number = self.numbers.get(node)
        value = getattr(node, "value", None)
        self.generic_visit(node)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple | ast.List):
            node.value = value if isinstance(value, ast.Tuple) else node.value  # For a `given`.
        if number is None or is_remark or isinstance(node, _SILENT):
            return node
        if isinstance(node, ast.While | ast.If):
            # Within the test, so that a chain of `elif` does not become ever more deeply indented.
            node.test = ast.BoolOp(ast.And(), [_report("step", number), node.test])
            return node
        if isinstance(node, ast.For):
            node.iter = _report("turns", number, node.iter)
        return [ast.Expr(_report("step", number)), node]

    def expression(self, node: Any) -> Any:
        # What is called, and the format in an f-string, stay as they are but for their parts.
        kept = {it: getattr(node, it) for it in ("func", "format_spec") if hasattr(node, it)}
        vars(self.generic_visit(node)).update(kept)
        if (
            isinstance(node, _NO_VALUE)
            or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            or any(isinstance(it, ast.Slice) for it in getattr(node, "elts", ()))
            # The sandbox tells a pause from a question by how the result of `input` is used.
            or is_call(node, "input")
        ):
            return node
        return _report("value", self.numbers[node], node)
