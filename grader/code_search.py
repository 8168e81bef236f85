"""Find things in a program's code. Only statements are visited: a walk is far slower."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TypeGuard

from grader.source import Program, parse

#: Methods that change their object, and give None.
IN_PLACE = frozenset({
    "add", "append", "clear", "discard", "extend", "insert", "remove", "reverse", "shuffle", "sort",
    "update",
})  # fmt: skip
LOOPS = (ast.For, ast.While)

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ONLY_READ = (")", ", key")
_UNINDENTED = re.compile(r"\n[^\s#]")


class Outline:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.source = program.source

    @cached_property
    def everywhere(self) -> list[ast.stmt]:
        """Every statement, those inside functions and classes too."""
        return statements(self.program.tree.body, inner=True)

    @cached_property
    def top_level(self) -> dict[str, ast.stmt]:
        """The statement that first binds each of the program's global names."""
        found = reversed(statements(self.program.tree.body))
        return {name: it for it in found for name in bound_by(it)}

    def definitions(self, name: str) -> list[ast.FunctionDef]:
        """The functions and methods of this name."""
        if alone := self._parsed_alone(name):
            return [alone]
        return [it for it in self.everywhere if isinstance(it, ast.FunctionDef) and it.name == name]

    def _parsed_alone(self, name: str) -> ast.FunctionDef | None:
        """Parsing is most of a hint's cost, so a plainly written function is parsed by itself."""
        source = self.source
        start = ("\n" + source).find(f"\ndef {name}(")
        if start < 0 or source.count(f"def {name}") > 1:
            return None
        end = _UNINDENTED.search(source, start)
        with suppress(SyntaxError):  # A string or a bracket went on into an unindented line.
            above = "\n" * source.count("\n", 0, start)
            function = parse(above + source[start : end and end.start()]).body[0]
            return function if isinstance(function, ast.FunctionDef) else None
        return None

    def writers(self, name: str) -> list[ast.stmt]:
        """The statements that set or change this variable."""
        return [it for it in self.everywhere if writes(it, name)]

    def only_assignment(self, name: str) -> int | None:
        """The line of the one statement that sets or changes this variable."""
        source = "\n" + self.source
        start = source.find(f"\n{name} = ")
        # Mostly the text alone shows that every other mention only reads it, which saves parsing.
        mentions = source.split(name)[1:]
        if start >= 0 and sum(not it.startswith(_ONLY_READ) for it in mentions) == 1:
            return source.count("\n", 0, start + 1)
        found = self.writers(name)
        return found[0].lineno if len(found) == 1 else None

    def text_of(self, node: ast.stmt) -> str:
        return "\n".join(self.source.split("\n")[node.lineno - 1 : node.end_lineno])


def statements(block: Sequence[ast.stmt], *, inner: bool = False) -> list[ast.stmt]:
    """These statements and all within them, in order. `inner` enters functions and classes."""
    found = []
    pending = list(reversed(block))
    while pending:
        found.append(statement := pending.pop())
        compound = hasattr(statement, "body") or type(statement) is ast.Match
        if compound and (inner or not isinstance(statement, DEFINITIONS)):
            pending += reversed([it for part in blocks_of(statement) for it in part])
    return found


def blocks_of(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """The lists of statements directly inside a module or a statement, in the order of the text."""
    fields = vars(node)
    inner = [it.body for it in fields.get("handlers") or fields.get("cases", ())]
    return filter(None, [fields.get("body"), *inner, fields.get("orelse"), fields.get("finalbody")])


def _targets(statement: ast.stmt) -> list[ast.expr]:
    found: list[ast.expr] = []
    match statement:
        case ast.Assign(targets) | ast.Delete(targets):
            found += targets
        case ast.AugAssign(target) | ast.AnnAssign(target) | ast.For(target):
            found.append(target)
        case ast.With(items):
            found += [it.optional_vars for it in items if it.optional_vars]
    for target in found:
        found += getattr(target, "elts", ())
    return found


def bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, DEFINITIONS):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [it.asname or it.name.partition(".")[0] for it in statement.names]
    return [it.id for it in _targets(statement) if isinstance(it, ast.Name)]


def writes(statement: ast.stmt, name: str) -> bool:
    """Whether it assigns to the variable or a part of it, or calls a method to change it."""
    changed = _targets(statement)
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(owner))):
            changed.append(owner)
    for target in changed:
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name) and target.id == name:
            return True
    return False


def always_leaves(block: Sequence[ast.stmt], ways: tuple[type[ast.stmt], ...]) -> bool:
    """Whether every path through the block surely meets one of these kinds of statement."""
    return any(_leaves(it, ways) for it in block)


def _leaves(statement: ast.stmt, ways: tuple[type[ast.stmt], ...]) -> bool:
    match statement:
        case ast.If(_, body, orelse):
            return always_leaves(orelse, ways) and always_leaves(body, ways)
        case ast.With(_, body):
            return always_leaves(body, ways)
        case ast.Try(body, handlers, orelse):
            paths = [body + orelse, *(it.body for it in handlers)]
            return all(always_leaves(it, ways) for it in paths)
        case ast.While(ast.Constant(test), body) if test:
            inside = {type(it) for it in statements(body)}
            return ast.Break not in inside and not inside.isdisjoint(ways)
    return isinstance(statement, ways)


def print_in(statement: ast.stmt) -> ast.Call | None:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print")) as call):
            return call
        case ast.Return(ast.Call(ast.Name("print")) as call):
            return call
    return None


def parameters(scope: ast.AST) -> list[str]:
    """Those that take a value by position. Only a function has any."""
    if not isinstance(scope, ast.FunctionDef):
        return []
    return [it.arg for it in (*scope.args.posonlyargs, *scope.args.args)]


def is_literal(node: ast.AST | None) -> bool:
    if node is None:
        return False
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True


def is_filler(statement: ast.stmt) -> bool:
    """`pass`, `...` or a docstring."""
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False


def is_call(node: ast.AST | None, *names: str) -> TypeGuard[ast.Call]:
    """Whether this calls one of these: a function as `sorted`, a method as `.sort`."""
    if not isinstance(node, ast.Call):
        return False
    if isinstance(node.func, ast.Attribute):
        return f".{node.func.attr}" in names
    return isinstance(node.func, ast.Name) and node.func.id in names


def only_line(found: Sequence[ast.stmt]) -> int | None:
    return found[0].lineno if len(found) == 1 else None
