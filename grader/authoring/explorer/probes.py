"""Rewrite a program so that it reports to a `Trace` as it runs."""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
from typing import Any

from .recording import Test
from .traits import LOOKUPS

#: The name under which a program finds its `Trace`.
TRACE = "_trace_"
_OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


@dataclass(frozen=True)
class Probed:
    code: CodeType
    tests: list[Test]


def _probe(method: str, *arguments: int | str | ast.expr) -> ast.Call:
    parts = [it if isinstance(it, ast.expr) else ast.Constant(it) for it in arguments]
    return ast.Call(ast.Attribute(ast.Name(TRACE, ast.Load()), method, ast.Load()), parts, [])


def asks_in(tree: ast.AST) -> list[ast.Call]:
    """The calls of `input`, in the order of the text. A probe names one by its position here."""
    calls = [it for it in ast.walk(tree) if isinstance(it, ast.Call)]
    asks = [it for it in calls if isinstance(it.func, ast.Name) and it.func.id == "input"]
    return sorted(asks, key=lambda it: (it.lineno, it.col_offset))


class _Products(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> Any:
        self.generic_visit(node)
        return _probe("product", node) if isinstance(node.op, ast.Mult | ast.Pow) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mult | ast.Pow) and isinstance(node.target, ast.Name):
            return [node, ast.Expr(_probe("product", ast.Name(node.target.id, ast.Load())))]
        return node


def counted(tree: ast.Module) -> CodeType:
    """The program with only its steps counted, which is far quicker than `probed`."""
    for node in list(ast.walk(_Products().visit(tree))):
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            node.body.insert(0, ast.Expr(_probe("step")))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _probe("step"))
    return _compiled(tree)


def probed(tree: ast.Module, watched: dict[str, list[str]]) -> Probed:
    """`watched` names the functions whose calls are noted, and the variables to note."""
    prober = _Prober(asks_in(tree), watched)
    return Probed(_compiled(_Products().visit(prober.visit(tree))), prober.tests)


def _compiled(tree: ast.Module) -> CodeType:
    return compile(ast.fix_missing_locations(tree), "<solution>", "exec")


class _Prober(ast.NodeTransformer):
    def __init__(self, asks: list[ast.Call], watched: dict[str, list[str]]) -> None:
        self.asks, self.watched = asks, watched
        self.tests: list[Test] = []
        self.blocks = self.loops = 0
        self.owner = ""

    def test(self, test: Test) -> int:
        self.tests.append(test)
        return len(self.tests) - 1

    def generic_visit(self, node: Any) -> Any:
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            node.test = self.condition(node.test)
        super().generic_visit(node)
        if isinstance(node, ast.Module | ast.ClassDef | ast.With):
            return node
        for block in getattr(node, "body", None), getattr(node, "orelse", None):
            if isinstance(block, list) and block:
                self.blocks += 1
                block.insert(0, ast.Expr(_probe("enter", self.blocks)))
        return node

    def condition(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.BoolOp):
            node.values = list(map(self.condition, node.values))
        elif not isinstance(node, ast.Compare | ast.Constant):
            return _probe("truth", self.test(Test("truth")), node)
        return node

    def visit_For(self, node: ast.For | ast.While) -> Any:
        self.loops += 1
        loop = self.loops
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(_probe("turn", loop)))
        return [ast.Expr(_probe("begin", loop)), node]

    def visit_While(self, node: ast.While) -> Any:
        return self.visit_For(node)

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        self.loops += 1
        node.ifs = [_probe("turn", self.loops), *map(self.condition, node.ifs)]
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        self.owner = f"{node.name}."
        self.generic_visit(node)
        self.owner = ""
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(_probe("step")))
        if (names := self.watched.get(self.owner + node.name)) is not None:
            # A shared variable may be named in a `global` line further down, or not exist yet.
            known = f"{{k: v for k, v in (globals() | locals()).items() if k in {names!r}}}"
            values = ast.parse(known, mode="eval").body
            node.body.insert(0, ast.Expr(_probe("called", self.owner + node.name, values)))
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        self.generic_visit(node)
        if node in self.asks:
            node.func = _probe("asker", self.asks.index(node))
        elif isinstance(node.func, ast.Name) and node.func.id == "range":
            return _probe("range", *node.args)
        elif isinstance(node.func, ast.Attribute) and node.func.attr in LOOKUPS:
            node.func = _probe("lookup", self.test(Test("member")), node.func)
        return node

    def visit_Compare(self, node: ast.Compare) -> Any:
        # The middle of `a < b < c` will be worked out twice.
        calls = any(type(it) is ast.Call for part in node.comparators[:-1] for it in ast.walk(part))
        self.generic_visit(node)
        if calls or any(type(it) not in _OPERATORS for it in node.ops):
            return node
        links: list[ast.expr] = []
        lefts = [node.left, *node.comparators]
        for left, op, right in zip(lefts, node.ops, node.comparators, strict=False):
            kind = "member" if isinstance(op, ast.In | ast.NotIn) else "order"
            kind = "equal" if isinstance(op, ast.Eq | ast.NotEq) else kind
            links.append(
                _probe("compare", self.test(Test(kind, _OPERATORS[type(op)])), left, right)
            )
        return links[0] if len(links) == 1 else ast.BoolOp(ast.And(), links)
