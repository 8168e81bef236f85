"""The language policy: refuse what no exercise needs, and make every loop and call count steps.

RestrictedPython refuses any syntax that it has not been taught, and names the attributes that
lead to frames and code. Its rewrites of ordinary Python are all switched off here, since they
change what school programs do; keeping the machine safe is the wall's job.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from RestrictedPython.transformer import INSPECT_ATTRIBUTES, RestrictingNodeTransformer

from grader.sandbox.guest import allowed_modules
from grader.sandbox.guest.compile.endings import is_finite, is_unchanging, names_if_closed, root_of
from grader.sandbox.guest.protocol import names

MAX_NESTING = 200

_INTERNALS = (INSPECT_ATTRIBUTES - {"tb_next"}) | {
    "__builtins__",
    "__closure__",
    "__code__",
    "__globals__",
    "__subclasses__",
    "_getframe",
    "setprofile",
    "settrace",
}
#: Calls that change the interpreter in a way that a later run would notice.
_LASTING_CALLS = frozenset(
    """
    __builtins__ __import__ delattr detach environ exec field_size_limit modules path putenv
    reconfigure register_dialect set_int_max_str_digits set_option set_printoptions setattr seterr
    """.split()  # noqa: SIM905
)
#: Syntax that RestrictedPython rewrites or refuses, and that is simply allowed here.
_ORDINARY = """
    AnnAssign Assign AsyncFor AsyncWith Await ClassDef DictComp ExceptHandler
    GeneratorExp ListComp Match MatchAs MatchClass MatchMapping MatchOr MatchSequence
    MatchSingleton MatchStar MatchValue Module NamedExpr Nonlocal ParamSpec SetComp Subscript
    TryStar TypeAlias TypeVar TypeVarTuple With arg arguments match_case
    """.split()  # noqa: SIM905
_GROWING = ("append", "extend", "insert")
_LEAVES = (ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop, ast.Constant)
_LOAD, _IN = ast.Load(), ast.In()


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
        self.loops: list[tuple[int, int, int]] = []
        #: The `while` loops that `circling` may watch.
        self.circuits: list[tuple[int, int, tuple[str, ...]]] = []
        self.imported: set[str] = set()
        self.modules: set[str] = set()
        #: The names that arguments are passed by. None stands for `**`.
        self.keywords: set[str | None] = set()
        self.changed: set[str] = set()
        #: Names that are used otherwise than before a dot.
        self.passed_around: set[str] = set()
        #: Names of what the program adds items to, in the order met.
        self.grown: list[str] = []
        self.has_lasting_effects = False
        self.size = 0
        self.depth = 0

    def absorb(self, later: Policy) -> None:
        """Add what was noted about a later statement of the same program."""
        self.loops += later.loops
        self.circuits += later.circuits
        self.imported |= later.imported
        self.modules |= later.modules
        self.keywords |= later.keywords
        self.changed |= later.changed
        self.passed_around |= later.passed_around
        self.has_lasting_effects |= later.has_lasting_effects

    def visit(self, node: Any) -> Any:
        self.size += 1
        visitor = _VISITORS[type(node)]
        return node if visitor is None else visitor(self, node)

    def node_contents_visit(self, node: Any) -> Any:
        # The inherited walk, less its generality: this is most of the time spent compiling.
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise RefusedError("NestingLimit", "", node)
        fields, size = node.__dict__, 0
        for name in node._fields:
            child = fields[name]
            if type(child) is list:
                size += len(child)
                for position, item in enumerate(child):
                    if visitor := _VISITORS[type(item)]:
                        child[position] = visitor(self, item)
            elif name != "ctx" and isinstance(child, ast.AST):
                size += 1
                if visitor := _VISITORS[type(child)]:
                    fields[name] = visitor(self, child)
        self.size += size
        self.depth -= 1
        return node

    def generic_visit(self, node: Any) -> Any:
        raise RefusedError("NotAllowed", type(node).__name__, node)

    def step(self, node: Any) -> Any:
        """Visit a node that repeats, and give the expression that counts one turn of it."""
        outside = self.size
        self.node_contents_visit(node)
        size, self.size = self.size - outside, outside
        steps = names.STEPS[1 if size <= 12 else 4 if size <= 60 else 16]
        at = node.target if isinstance(node, ast.comprehension) else node
        none, counter = located(ast.Constant(None), at), located(ast.Name(steps, _LOAD), at)
        return located(ast.Compare(none, [_IN], [counter]), at)

    def loop(self, node: Any, ending: int) -> Any:
        self.loops.append((node.lineno, node.body[-1].end_lineno, ending))
        step = self.step(node)
        node.body.insert(0, located(ast.Expr(step), node))
        return node

    def visit_While(self, node: Any) -> Any:
        if (used := names_if_closed(node)) is not None:
            self.circuits.append((node.lineno, node.body[-1].end_lineno, used))
        return self.loop(node, names.UNCHANGING if is_unchanging(node) else names.OPEN)

    def visit_For(self, node: Any) -> Any:
        position, earlier = len(self.loops), len(self.grown)
        self.loop(node, names.FINITE)
        if not is_finite(node.iter, self.grown[earlier:]):
            self.loops[position] = (*self.loops[position][:2], names.OPEN)
        return node

    def visit_comprehension(self, node: Any) -> Any:
        if not is_finite(node.iter, []):
            self.loops.append((node.target.lineno, node.iter.end_lineno, names.OPEN))
        step = self.step(node)
        node.ifs.insert(0, step)
        return node

    def visit_FunctionDef(self, node: Any) -> Any:
        after_docstring = 0 if ast.get_docstring(node, clean=False) is None else 1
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
        self.grown.append(root_of(node.target))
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

    def visit_Name(self, node: Any) -> Any:
        self.passed_around.add(node.id)
        return node

    def visit_Attribute(self, node: Any) -> Any:
        if node.attr in _INTERNALS:
            raise RefusedError("NotAllowed", node.attr, node)
        if node.attr in _LASTING_CALLS and not (node.attr == "path" and root_of(node) == "os"):
            self.has_lasting_effects = True
        if node.attr in _GROWING:
            self.grown.append(root_of(node))
        if type(node.ctx) is not ast.Load:
            self.changed.add(root_of(node))
        return node if type(node.value) is ast.Name else self.node_contents_visit(node)

    def visit_Import(self, node: Any) -> Any:
        for alias in node.names:
            self.imported.add(alias.asname or alias.name.partition(".")[0])
            if type(node) is ast.Import:
                self.modules.add(alias.asname or alias.name)
            package = (getattr(node, "module", None) or alias.name).partition(".")[0]
            stateful = (
                package in allowed_modules.ALLOWED and package not in allowed_modules.STATELESS
            )
            if stateful or alias.name in _LASTING_NAMES:
                self.has_lasting_effects = True
        return node

    visit_ImportFrom = visit_Import

    @property
    def needs_own_process(self) -> bool:
        """Whether one run could change what the next one in the same process finds."""
        escaped = self.passed_around & (self.modules | _LASTING_NAMES)
        return self.has_lasting_effects or bool(escaped or self.changed & self.imported)


_LASTING_NAMES = _LASTING_CALLS - {"path", "modules"}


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
