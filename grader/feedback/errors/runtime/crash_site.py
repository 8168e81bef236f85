"""The place where a program stopped: the code that failed, and what its names held."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from grader.checks.core.showing import show
from grader.code_search import DEFINITIONS, parameters
from grader.feedback.errors.phrases import MAX_QUOTED, kind, quoted
from grader.feedback.errors.runtime.values import Value, look_up
from grader.sandbox.observation import Stop, decode
from grader.source import parse
from grader.text import Text, say

N = TypeVar("N", bound=ast.AST)

_SCOPES = (*DEFINITIONS, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp)


class CrashSite:
    """Everything is worked out when first asked for, so the rules for a refusal parse nothing."""

    def __init__(self, source: str, stop: Stop) -> None:
        self.source = source
        self.stop = stop

    @cached_property
    def tree(self) -> ast.Module:
        return parse(self.source)

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        """Each node that touches the failing line, with its parent. Outer ones come first."""
        line = self.stop.line or 0
        found: dict[ast.AST, ast.AST] = {}
        pending: list[ast.AST] = [self.tree]
        for parent in pending:
            for child in ast.iter_child_nodes(parent):
                if child._fields and getattr(child, "lineno", line) <= line <= getattr(
                    child, "end_lineno", line
                ):
                    found[child] = parent
                    pending.append(child)
        return found

    @cached_property
    def node(self) -> ast.AST | None:
        """The expression or statement that failed."""
        if self.stop.span is None:
            return None
        first, last, start, end = self.stop.span
        ending = [
            it
            for it in reversed(self.parents)
            if isinstance(it, ast.expr | ast.stmt)
            and (it.end_lineno, it.end_col_offset) == (last, end)
        ]
        exact = [it for it in ending if (it.lineno, it.col_offset) == (first, start)]
        # In a chain of calls over several lines, Python's span begins at the method's name.
        chained = [
            it for it in ending if isinstance(it, ast.Call | ast.Attribute) and it.lineno < first
        ]
        return next(iter(exact or chained), None)

    def around(self, *kinds: type[N]) -> N | None:
        """The innermost node of these kinds that holds what failed."""
        return next((it for it in self._path if isinstance(it, kinds)), None)

    @cached_property
    def _path(self) -> list[ast.AST]:
        statements = (it for it in reversed(self.parents) if isinstance(it, ast.stmt))
        node, path = self.node or next(statements, None), []
        while node is not None:
            path.append(node)
            node = self.parents.get(node)
        return path

    @property
    def scope(self) -> ast.AST:
        return self.around(ast.FunctionDef) or self.tree

    @cached_property
    def definitions(self) -> list[ast.FunctionDef | ast.ClassDef]:
        found, pending = [], list[ast.AST](self.tree.body)
        for node in pending:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                found.append(node)
            for part in "body", "orelse", "handlers", "finalbody":
                pending += getattr(node, part, ())
        return found

    def function(self, name: str) -> ast.FunctionDef | None:
        """The program's own function or method of this name, if there is just one."""
        named = [it for it in self.definitions if it.name == name]
        return named[0] if len(named) == 1 and isinstance(named[0], ast.FunctionDef) else None

    def assignments(self, name: str) -> list[tuple[int, ast.expr]]:
        """The line and value of each `name = value` that the failing line can see, in order."""
        for scope in dict.fromkeys((self.scope, self.tree)):
            found = [
                (it.lineno, it.value)
                for it in within(scope)
                if isinstance(it, ast.Assign)
                and any(isinstance(to, ast.Name) and to.id == name for to in it.targets)
            ]
            if found or name in parameters(scope):
                return sorted(found, key=lambda it: it[0])
        return []

    @cached_property
    def _values(self) -> dict[str, Value]:
        # From Python 3.12 a comprehension puts its variables back as an exception leaves it.
        return {
            name.id: Value()
            for node in self._path
            if isinstance(node, _COMPREHENSIONS)
            for loop in node.generators
            for name in ast.walk(loop.target)
            if isinstance(name, ast.Name)
        }

    def _variable(self, name: str) -> Value | None:
        if name not in self._values and (held := self.stop.variables.get(name)):
            self._values[name] = Value(held.type, decode(held.value), held.length)
        return self._values.get(name)

    def value(self, node: ast.AST) -> Value:
        return look_up(node, self._variable)

    def culprit(self, type_name: str, suspects: Sequence[ast.expr]) -> ast.expr | None:
        """The suspect that had this type: one known to, or the only one that could have."""
        types = [(it, self.value(it).type) for it in suspects]
        known = [it for it, found in types if found == type_name]
        unknown = [it for it, found in types if not found]
        return known[0] if known else unknown[0] if len(unknown) == 1 else None

    @cached_property
    def _lines(self) -> list[str]:
        return self.source.split("\n")

    def code(self, node: ast.expr) -> str:
        """An expression as the pupil wrote it."""
        lines = [it.encode() for it in self._lines[node.lineno - 1 : node.end_lineno]]
        lines[-1] = lines[-1][: node.end_col_offset]
        return quoted(b"\n".join(lines)[node.col_offset :].decode(errors="replace"))

    def shown(self, node: ast.expr) -> str | None:
        value = self.value(node)
        return quoted(show(value.data, MAX_QUOTED)) if value.is_plain else None

    def describe(self, node: ast.expr, type_name: str) -> Text:
        """A sentence that says what this expression was."""
        code, shown = self.code(node), self.shown(node)
        if shown is None or type_name == "NoneType" or isinstance(node, ast.Constant):
            return say("Here `{code}` is {kind}.", code=code, kind=kind(type_name))
        return say(
            "Here `{code}` is `{value}`, which is {kind}.",
            code=code,
            value=shown,
            kind=kind(type_name),
        )


def within(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes inside this one, without the insides of further functions and classes."""
    pending = list(ast.iter_child_nodes(scope))
    for node in pending:
        yield node
        if node._fields and type(node) not in (ast.Name, ast.Constant, *_SCOPES):
            pending += ast.iter_child_nodes(node)


def bindings(scope: ast.AST) -> dict[str, list[int]]:
    """The names that get a value in this scope, with the lines where they do."""
    found: dict[str, list[int]] = {}
    private: set[ast.AST] = set()
    for node in within(scope):
        if type(node) is ast.Name:
            if type(node.ctx) is ast.Store and node not in private:
                found.setdefault(node.id, []).append(node.lineno)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            found.setdefault(node.name, []).append(node.lineno)
        elif isinstance(node, ast.alias):
            found.setdefault(node.asname or node.name.partition(".")[0], []).append(node.lineno)
        elif isinstance(node, ast.comprehension):
            private.update(ast.walk(node.target))
    return {name: sorted(set(lines)) for name, lines in found.items()}


def called(node: ast.AST | None) -> str:
    """The name of the function or method that this node calls, if it is a call."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""
