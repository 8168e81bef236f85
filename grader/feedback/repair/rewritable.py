"""Find the expressions of a statement that could be rewritten."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from grader.code_search import is_call
from grader.feedback.repair.edits import bracketed
from grader.feedback.repair.program import ParsedProgram, Statement, names_in

_MAX_VARIABLES = 6
#: A collection with more items than this is data, and is not searched item by item.
_MAX_ITEMS = 4
_NO_VALUE = (ast.Slice, ast.Starred, ast.GeneratorExp, ast.Yield, ast.YieldFrom, ast.NamedExpr)
_OPERATOR = re.compile(r"not\s+in|is\s+not|[a-z]+|[-+*/%^&|<>=!]+")


class Expression(Struct, frozen=True):
    """An expression, and what is around it."""

    program: ParsedProgram
    statement: Statement
    node: Any
    parent: Any
    text: str
    #: The variables of the loops, comprehensions and lambdas that hold it.
    turning: list[str]
    #: The other variables that it could use.
    variables: list[str]

    def of(self, node: ast.AST, rank: int = 0) -> str:
        return bracketed(self.program.text(node), rank)

    def with_operator(self, left: ast.AST, right: ast.AST, operator: str) -> str:
        start, span = self.program.span(self.node)[0], self.program.span
        after, before = span(left)[1] - start, span(right)[0] - start
        operator = operator.replace("_", " ")
        spaced = f" {operator} " if operator[0].isalpha() else operator
        between = _OPERATOR.sub(spaced, self.text[after:before], 1).replace("  ", " ")
        return self.text[:after] + between + self.text[before:]

    @property
    def role(self) -> str:
        """What the expression is for: `test`, `iter`, `result`, `index`, `callee` or `part`."""
        node, parent = self.node, self.parent
        negated = isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not)
        tests = getattr(parent, "test", None), *getattr(parent, "ifs", ())
        if node in tests or negated or isinstance(parent, ast.BoolOp):
            return "test"
        for role, field in ("iter", "iter"), ("callee", "func"), ("index", "slice"):
            if node is getattr(parent, field, None):
                return role
        is_position = is_call(parent, ".insert", ".pop") and node in parent.args[:1]
        if is_position or isinstance(parent, ast.Slice) or is_call(parent, "range"):
            return "index"
        whole = isinstance(parent, ast.Return | ast.Assign | ast.AugAssign | ast.AnnAssign)
        return "result" if whole or is_call(parent, "print") else "part"


def expressions_in(program: ParsedProgram, at: Statement) -> Iterator[Expression]:
    if at.head is None:
        return
    variables = _variables(at)
    pending = [(at.head, at.node, at.loop_variables)]
    while pending:
        node, parent, turning = pending.pop()
        if _is_value(node):
            yield Expression(program, at, node, parent, program.text(node), turning, variables)
        # Before Python 3.12, what is inside an f-string has no reliable place in the text.
        if isinstance(node, ast.JoinedStr) or len(getattr(node, "elts", ())) > _MAX_ITEMS:
            continue
        for generator in getattr(node, "generators", ()):
            turning = [*names_in(generator.target), *turning]
        if isinstance(node, ast.Lambda):
            turning = [*(it.arg for it in node.args.args), *turning]
        pending += [(child, node, turning) for child in ast.iter_child_nodes(node)][::-1]


def _is_value(node: ast.AST) -> bool:
    if not isinstance(node, ast.expr) or isinstance(node, _NO_VALUE):
        return False
    if isinstance(node, ast.Tuple) and any(isinstance(it, _NO_VALUE) for it in node.elts):
        return False
    return isinstance(node, ast.Subscript) or isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def _variables(at: Statement) -> list[str]:
    """The parameters, and the variables that were set nearest to this statement."""
    scope = at.scope
    simple = (it for it in scope.statements if it.is_simple and it is not at)
    nearest = sorted(simple, key=lambda it: (it.line > at.line, abs(it.line - at.line)))[:20]
    stored = (name for it in nearest for name in it.stored if name in scope.assigned)
    return list(dict.fromkeys([*scope.parameters, *stored]))[:_MAX_VARIABLES]
