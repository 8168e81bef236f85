"""Compile programs and checks. This runs in a process of its own, which never runs them."""

from __future__ import annotations

import ast
import builtins
import marshal
import re
import sys
import warnings
from types import CodeType
from typing import Any

from grader.sandbox.guest import allowed_modules
from grader.sandbox.guest.compile.fingerprint import fingerprint_of
from grader.sandbox.guest.compile.givens import open_to_replacement
from grader.sandbox.guest.compile.policy import Policy, RefusedError, call_to, located
from grader.sandbox.guest.protocol import names, records
from grader.sandbox.guest.protocol.encoding import json_line

_OUTWARD = re.compile(r"open|eval|exec|__|import")
_INWARD_IMPORT = re.compile(
    r"^(?:import (?:{0})|from (?:{0}) import [\w ,*]+)$".format("|".join(allowed_modules.INWARD)),
    re.MULTILINE,
)
#: Looking at a frame keeps its values alive for longer, so that a file might be closed too late.
_NOTICES_A_LOOK = re.compile(r"open|tempfile|__del__|weakref|yield|async|locals|vars\(")
_PAUSE = re.compile(r"(?i)press (the )?(enter|any key)|enter दबा")
_DEFINITIONS = (
    ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign
)


def prepare() -> None:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(3000)


def answer(request: dict[str, Any]) -> bytes:
    """One line of JSON for the grader, then compiled code that only a runner will open."""
    try:
        compiler: Any = _task if "task" in request else _run if "draws" in request else _program
        facts, code = compiler(**request)
    except SyntaxError as error:
        facts, code = {"stop": _syntax_error(error)}, None
    except RefusedError as error:
        facts, code = (
            {"stop": {"type": error.kind, "message": error.what, "line": error.line}},
            None,
        )
    except (RecursionError, MemoryError):
        facts, code = {"stop": {"type": "NestingLimit"}}, None
    except ValueError as error:
        facts, code = {"stop": {"type": "SyntaxError", "message": str(error)}}, None
    return json_line(facts) + marshal.dumps(code)


def _syntax_error(error: SyntaxError) -> dict[str, Any]:
    line, column = error.lineno or 1, max((error.offset or 1) - 1, 0)
    end_column = max((error.end_offset or 0) - 1, column)
    return {
        "type": type(error).__name__,
        "bases": [base.__name__ for base in type(error).__mro__[1:-1]],
        "message": error.msg[:1000],
        "line": line,
        "span": (line, error.end_lineno or line, column, end_column),
    }


def _compiled(tree: Any, file: str = names.PROGRAM_FILE) -> CodeType:
    mode = "eval" if isinstance(tree, ast.Expression) else "exec"
    code: CodeType = compile(tree, file, mode, dont_inherit=True)
    return code


def _task(task: str) -> tuple[dict[str, Any], Any]:
    return {}, _compiled(task, "<task>")


def _program(
    source: str, given: list[str], policy: bool, stuck_at: int | None, fingerprint: bool
) -> tuple[dict[str, Any], Any]:
    tree, rewriter = _rewritten(source, policy)
    given_lines = {it: line for it in given if (line := open_to_replacement(tree, it))}
    if stuck_at is not None:
        _cut_short(tree, stuck_at)
    code = _compiled(tree)
    definitions = [
        (node.lineno, _compiled(ast.Module([node], [])))
        for node in (tree.body if "input" in source else ())
        if isinstance(node, _DEFINITIONS)
    ]
    facts: dict[str, Any] = {"given": given_lines, "own_process": rewriter.uses.needs_own_process}
    reaches_out = not policy or bool(_OUTWARD.search(_INWARD_IMPORT.sub("", source)))
    if fingerprint and not reaches_out:
        facts["fingerprint"] = fingerprint_of(source, code, rewriter)
    watched = tuple(rewriter.closed_loops)
    return facts, records.pack(
        records.Program,
        code=code,
        loops=tuple(rewriter.loops),
        closed_loops=() if watched and _NOTICES_A_LOOK.search(source) else watched,
        definitions=tuple(definitions),
        finalizers="__del__" in source or "TextIOWrapper" in source,
        reaches_out=reaches_out,
    )


def _rewritten(source: str, policy: bool) -> tuple[ast.Module, Policy]:
    tree, rewriter = ast.parse(source, names.PROGRAM_FILE), Policy()
    if "input" in source and _PAUSE.search(source):
        _mark_kept_pauses(tree)
    return rewriter.visit(tree) if policy else tree, rewriter


def _mark_kept_pauses(tree: ast.Module) -> None:
    """The result of `key = input("Press Enter")` is unused too, if nothing reads `key`."""
    nodes = list(ast.walk(tree))
    read = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)}
    for node in nodes:
        match node:
            case ast.Assign(
                [ast.Name(name)], ast.Call(ast.Name("input"), [ast.Constant(str(prompt))]) as call
            ) if name not in read and _PAUSE.search(prompt):
                call.func = call_to(names.UNUSED, [call.func], call.func)


def _cut_short(tree: ast.Module, line: int) -> None:
    """End the program just before the statement that could not be interrupted."""
    before = [node for node in tree.body if (node.end_lineno or 0) < line]
    for stuck in tree.body[len(before) :][:1]:
        stop = ast.copy_location(ast.Expr(call_to(names.STUCK, [], stuck)), stuck)
        tree.body = [*before, stop]


def _run(
    value: str | None,
    setup: str,
    given: dict[str, str],
    draws: list[dict[str, Any]],
    own_names: list[str],
    plain: list[str],
    captures: list[tuple[str, str, str]],
    **rest: Any,
) -> tuple[dict[str, Any], Any]:
    """A run whose expressions use drawn names and real built-ins, whatever the program binds."""
    renamer = _Renamer(set(draws[0]), set(own_names))

    def compiled(source: str, mode: str) -> CodeType:
        tree = ast.parse(source.strip(), names.CHECK_FILE, mode)
        return _compiled(renamer.visit(tree), names.CHECK_FILE)

    return {}, records.pack(
        records.Run,
        value=None if value is None else compiled(value, "eval"),
        setup=compiled(setup, "exec") if setup else None,
        given={name: compiled(source, "eval") for name, source in given.items()},
        draws=[{names.private(name): it for name, it in draw.items()} for draw in draws],
        plain=tuple(map(names.private, plain)),
        captures=tuple((key, _compiled(module, "<capture>"), it) for key, module, it in captures),
        builtins=tuple(renamer.real_builtins.items()),
        reaches_out=bool(_OUTWARD.search(" ".join((setup, value or "", *given.values())))),
        **rest,
    )


class _Renamer(ast.NodeTransformer):
    def __init__(self, drawn: set[str], own: set[str]) -> None:
        self.drawn, self.own = drawn, own - drawn
        self.real_builtins: dict[str, str] = {}

    def renamed(self, name: str) -> str:
        if name in self.drawn:
            return names.private(name)
        # `super` works only under its own name, and the runner supplies `input`.
        if name in vars(builtins) and name not in (*self.own, "super", "input"):
            self.real_builtins[names.private(name)] = name
            return names.private(name)
        return name

    def visit_Name(self, node: ast.Name) -> Any:
        if node.id in self.own and isinstance(node.ctx, ast.Load):
            return call_to(names.OWN, [located(ast.Constant(node.id), node)], node)
        node.id = self.renamed(node.id)
        return node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.arg = self.renamed(node.arg)
        return node
