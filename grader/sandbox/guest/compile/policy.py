"""The language policy: refuse what no exercise needs, and make every loop and call count steps.

RestrictedPython refuses any syntax that it has not been taught. Its rewrites of ordinary Python are
all switched off here, since they change what school programs do; keeping the machine safe is the
wall's job.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from RestrictedPython.transformer import RestrictingNodeTransformer

from grader.sandbox.guest.compile.closed_loops import approach_of, variables_of
from grader.sandbox.guest.compile.isolation import Uses, root_of
from grader.sandbox.guest.protocol import names

MAX_NESTING = 200

#: The ways to a frame or to code. What a frame holds is not listed: `f_code` may be a flight's.
_INTERNALS = {
    "__builtins__",
    "__closure__",
    "__code__",
    "__globals__",
    "__subclasses__",
    "_getframe",
    "ag_frame",
    "cr_frame",
    "gi_frame",
    "setprofile",
    "settrace",
    "tb_frame",
}
#: Syntax that RestrictedPython rewrites or refuses, and that is simply allowed here.
_ORDINARY = """
    AnnAssign Assign AsyncFor AsyncWith Await ClassDef DictComp ExceptHandler
    GeneratorExp ListComp Match MatchAs MatchClass MatchMapping MatchOr MatchSequence
    MatchSingleton MatchStar MatchValue NamedExpr Nonlocal ParamSpec SetComp
    TryStar TypeAlias TypeVar TypeVarTuple With arg arguments match_case
    """.split()  # noqa: SIM905
_LEAVES = (ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop, ast.Constant)
_LOAD, _IN, _OR = ast.Load(), ast.In(), ast.Or()


class RefusedError(Exception):
    def __init__(self, kind: str, what: str, node: ast.AST) -> None:
        self.kind, self.what, self.line = kind, what, getattr(node, "lineno", None)


def located(node: Any, at: Any) -> Any:
    node.lineno = node.end_lineno = at.lineno
    node.col_offset = node.end_col_offset = at.col_offset
    return node


def call_to(name: str, arguments: list[Any], at: Any) -> Any:
    function = located(ast.Name(name, _LOAD), at)
    return ast.copy_location(ast.Call(function, arguments, []), at)


class Policy(RestrictingNodeTransformer):
    """Rewrites one program, and notes what the runner needs to know about it."""

    def __init__(self) -> None:
        super().__init__()
        #: Each loop's first and last line.
        self.loops: list[tuple[int, int]] = []
        #: The `while` loops that `loop_detection` may watch.
        self.closed_loops: list[tuple[Any, ...]] = []
        #: The names that arguments are passed by. None stands for `**`.
        self.keywords: set[str | None] = set()
        self.uses = Uses()
        self.depth = 0

    def visit(self, node: Any) -> Any:
        visitor = _VISITORS[type(node)]
        return node if visitor is None else visitor(self, node)

    def node_contents_visit(self, node: Any) -> Any:
        # The inherited walk, less its generality: this is most of the time spent compiling.
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise RefusedError("NestingLimit", "", node)
        fields = node.__dict__
        for name in node._fields:
            child = fields[name]
            if type(child) is list:
                for position, item in enumerate(child):
                    if visitor := _VISITORS[type(item)]:
                        child[position] = visitor(self, item)
            elif visitor := _VISITORS[type(child)]:
                fields[name] = visitor(self, child)
        self.depth -= 1
        return node

    def generic_visit(self, node: Any) -> Any:
        raise RefusedError("NotAllowed", type(node).__name__, node)

    def step(self, node: Any) -> Any:
        """Visit a node that repeats, and give the expression that counts one turn of it."""
        self.node_contents_visit(node)
        at = node.target if isinstance(node, ast.comprehension) else node
        drawn = ast.Compare(located(ast.Tuple([], _LOAD), at), [_IN], [_steps(at)])
        return located(ast.BoolOp(_OR, [located(drawn, at), _spent(at)]), at)

    def visit_Module(self, node: Any) -> Any:
        self.node_contents_visit(node)
        # Declared global, the name is found a third faster by a loop at the top level.
        for position, statement in enumerate(node.body):
            if type(statement) is not ast.ImportFrom and not _is_docstring(statement):
                node.body.insert(position, located(ast.Global([names.STEPS]), statement))
                break
        return node

    def visit_For(self, node: Any) -> Any:
        self.loops.append((node.lineno, node.body[-1].end_lineno))
        self.node_contents_visit(node)
        # `for () in steps: break`, `else: spent()` is a step too, and the quickest in such a loop.
        nothing, leave = located(ast.Tuple([], ast.Store()), node), located(ast.Break(), node)
        step = ast.For(nothing, _steps(node), [leave], [located(ast.Expr(_spent(node)), node)])
        node.body.insert(0, located(step, node))
        return node

    def visit_While(self, node: Any) -> Any:
        if (variables := variables_of(node)) is not None:
            lines = node.lineno, node.body[-1].end_lineno
            self.closed_loops.append((*lines, *variables, approach_of(node)))
        self.loops.append((node.lineno, node.body[-1].end_lineno))
        step = self.step(node)
        node.body.insert(0, located(ast.Expr(step), node))
        # Python 3.11 speeds up a loop only if it jumps back in this way. That pays for the step.
        node.body.append(located(ast.Continue(), node))
        return node

    def visit_comprehension(self, node: Any) -> Any:
        step = self.step(node)
        node.ifs.insert(0, step)
        return node

    def visit_FunctionDef(self, node: Any) -> Any:
        if node.name == "__del__":
            self.uses.bare_names.add(node.name)
        after_docstring = int(_is_docstring(node.body[0]))
        step = self.step(node)
        node.body.insert(after_docstring, located(ast.Expr(step), node))
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: Any) -> Any:
        step = self.step(node)
        node.body = located(ast.BoolOp(ast.And(), [step, node.body]), node)
        return node

    def visit_BinOp(self, node: Any) -> Any:
        self.node_contents_visit(node)
        if type(node.op) is ast.Pow and not _is_small_number(node.right):
            return call_to(names.POWER, [node.left, node.right], node)
        return node

    def visit_AugAssign(self, node: Any) -> Any:
        self.node_contents_visit(node)
        if type(node.op) is ast.Pow and type(node.target) is ast.Name:
            base = located(ast.Name(node.target.id, _LOAD), node)
            both = call_to(names.OPERANDS, [base, node.value], node)
            node.value = located(ast.Subscript(both, located(ast.Constant(1), node), _LOAD), node)
        return node

    def visit_Call(self, node: Any) -> Any:
        self.node_contents_visit(node)
        if _calls(node, "pow") and [type(it) is ast.Starred for it in node.args] == [False, False]:
            node.args = [
                located(ast.Starred(call_to(names.OPERANDS, node.args, node), _LOAD), node)
            ]
        return node

    def visit_keyword(self, node: Any) -> Any:
        self.keywords.add(node.arg)
        return self.node_contents_visit(node)

    def visit_If(self, node: Any) -> Any:
        # A chain of `elif` is nested in the tree, but not to the person who wrote it.
        link = node
        while len(link.orelse) == 1 and type(link.orelse[0]) is ast.If:
            link.test = self.visit(link.test)
            link.body = [self.visit(statement) for statement in link.body]
            link = link.orelse[0]
        self.node_contents_visit(link)
        return node

    def visit_Expr(self, node: Any) -> Any:
        self.node_contents_visit(node)
        if _calls(node.value, "input"):
            node.value.func = call_to(names.UNUSED, [node.value.func], node.value.func)
        return node

    def visit_Try(self, node: Any) -> Any:
        self.node_contents_visit(node)
        caught = (it for each in node.handlers if each.type for it in ast.walk(each.type))
        if any(type(it) is ast.Name and it.id == "EOFError" for it in caught):
            inside: list[Any] = [it for statement in node.body for it in ast.walk(statement)]
            for call in inside:
                if _calls(call, "input"):
                    call.func = call_to(names.MAY_END, [call.func], call.func)
        return node

    def visit_Name(self, node: Any) -> Any:
        self.uses.bare_names.add(node.id)
        return node

    def visit_Attribute(self, node: Any) -> Any:
        if node.attr in _INTERNALS:
            raise RefusedError("NotAllowed", node.attr, node)
        if type(node.ctx) is not ast.Load:
            self.uses.changed.add(root_of(node))
        if type(node.value) is ast.Name:
            self.uses.attributes.add((node.value.id, node.attr))
            return node
        self.uses.attributes.add(("", node.attr))
        return self.node_contents_visit(node)

    def visit_Subscript(self, node: Any) -> Any:
        if type(node.ctx) is not ast.Load and root_of(node.value) in self.uses.modules:
            self.uses.changed.add(root_of(node.value))
        return self.node_contents_visit(node)

    def visit_Import(self, node: Any) -> Any:
        self.uses.note_import(node)
        return node

    visit_ImportFrom = visit_Import


def _steps(at: Any) -> Any:
    return located(ast.Name(names.STEPS, _LOAD), at)


def _spent(at: Any) -> Any:
    return located(call_to(names.SPENT, [], at), at)


def _is_docstring(node: Any) -> bool:
    return type(node) is ast.Expr and type(getattr(node.value, "value", None)) is str


def _calls(node: Any, name: str) -> bool:
    return type(node) is ast.Call and type(node.func) is ast.Name and node.func.id == name


def _is_small_number(node: Any) -> bool:
    return type(node) is ast.Constant and not (type(node.value) is int and node.value > 1000)


class _Visitors(dict[type, Callable[[Policy, Any], Any] | None]):
    def __missing__(self, kind: type) -> Callable[[Policy, Any], Any] | None:
        if issubclass(kind, _LEAVES) or not issubclass(kind, ast.AST):
            visitor = None
        elif kind.__name__ in _ORDINARY:
            visitor = Policy.node_contents_visit
        else:
            visitor = getattr(Policy, f"visit_{kind.__name__}", Policy.generic_visit)
        self[kind] = visitor
        return visitor


_VISITORS = _Visitors()
