"""A program as the search sees it: its statements, their scopes, and their places in the text."""

import ast
import builtins
from functools import cached_property
from itertools import accumulate
from typing import Any

from grader.code_search import DEFINITIONS, LOOPS, blocks_of
from grader.feedback.first_difference.parting import head_of
from grader.source import parse

_SIMPLE = (
    ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Delete, ast.Raise,
    ast.Assert, ast.Pass, ast.Break, ast.Continue,
)  # fmt: skip


def names_in(node: ast.AST, context: type = ast.expr_context) -> list[str]:
    found = (it for it in ast.walk(node) if type(it) is ast.Name and isinstance(it.ctx, context))
    return list(dict.fromkeys(it.id for it in found))


def is_remark(node: ast.AST) -> bool:
    """A docstring, or another constant that stands alone."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class Scope:
    """The module, a class or a function."""

    def __init__(self, node: ast.AST, outer: "Scope | None") -> None:
        self.node, self.outer = node, outer
        self.name: str = getattr(node, "name", "")
        self.is_function = isinstance(node, ast.FunctionDef)
        self.statements: list[Statement] = []
        arguments = getattr(node, "args", None)
        self.parameters = [it.arg for it in arguments.args] if arguments else []

    @cached_property
    def assigned(self) -> list[str]:
        """Its variables, other than parameters and those of loops."""
        found = (name for it in self.statements if it.is_simple for name in it.stored)
        return [name for name in dict.fromkeys(found) if name not in self.parameters]

    @cached_property
    def work(self) -> list["Statement"]:
        """Its statements, other than those that stand in for work still to be done."""
        idle = ("pass", "return", "return None")
        return [it for it in self.statements if not is_remark(it.node) and it.text not in idle]

    @cached_property
    def loops(self) -> list["Statement"]:
        return [it for it in self.statements if isinstance(it.node, LOOPS)]


def _targets(node: Any) -> list[ast.expr]:
    return getattr(node, "targets", None) or ([node.target] if hasattr(node, "target") else [])


class Statement:
    """One statement. Its four sites are where a candidate can differ from the program."""

    def __init__(
        self, program: "ParsedProgram", node: Any, parent: "Statement | None", scope: Scope
    ) -> None:
        self.node, self.parent, self.scope = node, parent, scope
        self.block: list[Statement] = []
        self.blocks: list[list[Statement]] = []
        self.line: int = node.lineno
        first = 4 * len(program.statements)
        self.site, self.site_before, self.site_after, self.site_skipped = range(first, first + 4)
        self.start, self.end = program.span(node)
        source = program.source
        self.text = source[self.start : self.end]
        self.line_start = program.offsets[self.line - 1]
        self.line_end = program.offsets[node.end_lineno] - 1
        self.indent = source[self.line_start : self.start]
        self.comment = source[self.end : self.line_end]
        self.is_simple = isinstance(node, _SIMPLE) and not is_remark(node)
        self.is_elif = isinstance(node, ast.If) and self.text.startswith("elif")
        #: Whether its lines hold nothing else, so that they can be moved and added to.
        self.stands_alone = not (
            self.indent.strip()
            or self.comment.strip()[:1] not in ("", "#")
            or self.is_elif
            or getattr(node, "decorator_list", None)
        )

    @property
    def head(self) -> Any:
        """The part that is rewritten in place: a condition, what a loop walks, or all of it."""
        head = head_of(self.node)
        return head if self.is_simple or head is not self.node else None

    @cached_property
    def around(self) -> list["Statement"]:
        """The statements of its scope that hold it, innermost first."""
        if self.parent is None or self.parent.scope is not self.scope:
            return []
        return [self.parent, *self.parent.around]

    @cached_property
    def loops(self) -> list["Statement"]:
        """The loops that repeat it, innermost first."""
        chain = zip([self, *self.around], self.around, strict=False)
        return [it for inner, it in chain if it in self.scope.loops and inner in it.blocks[0]]

    @cached_property
    def loop_variables(self) -> list[str]:
        loops = (it.node for it in self.loops if isinstance(it.node, ast.For))
        return [name for loop in loops for name in names_in(loop.target)]

    @cached_property
    def stored(self) -> list[str]:
        """The names that it assigns, itself and not in a block."""
        return [name for target in _targets(self.node) for name in names_in(target, ast.Store)]

    @cached_property
    def reads(self) -> list[str]:
        return names_in(self.head, ast.Load) if self.head else []

    @cached_property
    def sole_reads(self) -> set[str]:
        """The variables of its scope that no other statement reads."""
        others = (it for it in self.scope.statements if it is not self)
        elsewhere = {
            name
            for it in others
            for name in it.reads
            if name not in it.stored and (it.block is self.block or not it.follows_store_of(name))
        }
        return set(self.reads).intersection(self.scope.assigned) - elsewhere - set(self.stored)

    def follows_store_of(self, name: str) -> bool:
        """Whether it is in a branch that has just given the name a value of its own."""
        earlier = self.block[: self.block.index(self)]
        return bool(self.around) and any(name in it.stored for it in earlier)

    def neighbour(self, step: int) -> "Statement | None":
        position = self.block.index(self) + step
        return self.block[position] if 0 <= position < len(self.block) else None


class ParsedProgram:
    def __init__(self, source: str) -> None:
        self.source = source
        self.lines = source.split("\n")
        self.offsets = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.tree = parse(source)
        self.statements: list[Statement] = []
        self.scopes = [Scope(self.tree, None)]
        self._add(self.tree.body, None, self.scopes[0])

    def _add(
        self, nodes: list[ast.stmt], parent: Statement | None, scope: Scope
    ) -> list[Statement]:
        block: list[Statement] = []
        for node in nodes:
            statement = Statement(self, node, parent, scope)
            statement.block = block
            for siblings in block, self.statements, scope.statements:
                siblings.append(statement)
            inner = scope
            if isinstance(node, DEFINITIONS):
                self.scopes.append(inner := Scope(node, scope))
            statement.blocks = [self._add(it, statement, inner) for it in blocks_of(node)]
        return block

    def statement_at(self, site: int) -> Statement:
        return self.statements[site // 4]

    def span(self, node: Any) -> tuple[int, int]:
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column: int) -> int:
        text = self.lines[line - 1]
        if not text.isascii():  # `ast` counts columns in bytes.
            column = len(text.encode()[:column].decode(errors="ignore"))
        return self.offsets[line - 1] + column

    def text(self, node: ast.AST) -> str:
        start, end = self.span(node)
        return self.source[start:end]

    @cached_property
    def bound(self) -> set[str]:
        """Every name that the program gives a meaning, anywhere."""
        names = set(names_in(self.tree, ast.Store))
        for node in ast.walk(self.tree):
            if isinstance(node, ast.alias):
                names.add(node.asname or node.name.partition(".")[0])
            elif name := getattr(node, "name", None) or (type(node) is ast.arg and node.arg):
                names.add(name)
        return names

    @cached_property
    def undefined(self) -> list[str]:
        known = self.bound | vars(builtins).keys()
        return [name for name in names_in(self.tree, ast.Load) if name not in known]

    @cached_property
    def indent(self) -> str:
        """One level of the program's own indentation."""
        inner = (it.indent for it in self.statements if it.stands_alone and it.indent)
        return next(inner, "    ")
