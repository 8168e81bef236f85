"""Gather the edits that are worth trying on one program, the likeliest first."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from msgspec.structs import replace

from grader.feedback.repair import expressions, from_solution, statements
from grader.feedback.repair.edits import (
    LAST_RESORT,
    Change,
    Edit,
    bracketed,
    rank_needed,
    rewritten,
    tokens_of,
)
from grader.feedback.repair.expressions import Rewrites
from grader.feedback.repair.from_solution import Solution
from grader.feedback.repair.program import ParsedProgram, Statement, is_remark, names_in
from grader.feedback.repair.rewritable import Expression, expressions_in
from grader.judge.attempt import Attempt
from grader.source import parse

#: Each edit repeats its statement in the metaprogram, so this bounds the time to compile it.
_MAX_CHARACTERS = 30_000
_MAX_STATEMENTS, _MAX_PARTS, _MAX_HEAD = 40, 400, 400
#: Added to the cost of editing a line that the teacher wrote, in the starter or the solution.
_IN_STARTER, _IN_SOLUTION = 3, 2
_UNUSED = 2
#: Multiplies the cost of an edit that turns a line into one of the solution's.
_AS_SOLVED = 0.6
#: `x += x` in a loop fills the memory long before it runs out of steps.
_DOUBLING = re.compile(r"(\w+)(?: [+*]= |\.extend\(| = \1 [+*] )\1\)?")

_solution = lru_cache(maxsize=32)(Solution)


def proposals(attempt: Attempt, program: ParsedProgram) -> list[Edit]:
    key = attempt.key
    solution = _solution(key.exercise.solution)
    starter = {line.rstrip() for line in key.exercise.starter.split("\n")}
    solved = {line.rstrip() for line in solution.program.lines}

    def doubt(at: Statement) -> float:
        line = program.lines[at.line - 1].rstrip()
        in_both = line in starter and line in solved
        return _IN_STARTER if in_both else _IN_SOLUTION if line in solved else 0

    chosen = sorted(_suspects(attempt, program), key=doubt)[:_MAX_STATEMENTS]
    parts = list(islice((it for at in chosen for it in expressions_in(program, at)), _MAX_PARTS))
    model = solution.scope_like
    found = chain(
        from_solution.imports(solution, program),
        from_solution.signatures(solution, program),
        *(_placed(it, rule(it)) for it in parts for rule in expressions.RULES),
        (edit for at in chosen for rule in statements.RULES for edit in rule(program, at)),
        *(_placed(it, from_solution.expressions(model(it.statement.scope), it)) for it in parts),
        *(from_solution.statements(model(at.scope), program, at) for at in chosen),
    )

    def weighed(edit: Edit) -> Edit:
        change, at = edit.changes[-1], edit.statement
        if change.site != at.site or len(edit.changes) > 1:
            return edit  # A line that is right may be in the wrong place, or lack a neighbour.
        old, new = set(tokens_of(program.text(at.head))), set(tokens_of(" ".join(change.code)))
        if not at.sole_reads.issubset(new):
            # The pupil's variable is left unused, and perhaps worked out afresh.
            edit = replace(edit, cost=edit.cost + _UNUSED, pasted=edit.pasted or len(new - old) > 1)
        if edit.pasted:
            return replace(edit, kind="approach", cost=LAST_RESORT + doubt(at))
        agrees = change.code[0] in solution.heads
        return replace(edit, cost=edit.cost * (_AS_SOLVED if agrees else 1) + doubt(at))

    given_lines = attempt.observation.given_lines
    edits = (weighed(it) for it in _distinct(program, found) if not _takes_data(it, given_lines))
    return list(_affordable(sorted(edits, key=lambda it: it.cost)))


def _suspects(attempt: Attempt, program: ParsedProgram) -> list[Statement]:
    """The statements that may be edited, those that the failing check names first."""
    data = set(attempt.observation.given_lines.values())
    check = None if attempt.focus is None else attempt.verdicts[attempt.focus].keyed.check
    named = set(re.findall(r"\w+", f"{check.setup} {check.value}")) if check else set()
    for scope in program.scopes[1:] * 2:
        if scope.name in named:
            named.update(names_in(scope.node))
    suspects = [
        it
        for it in program.statements
        if it.line not in data
        and it.scope.work
        and (it.head is None or len(program.text(it.head)) < _MAX_HEAD)
        and not is_remark(it.node)
        and not isinstance(it.node, ast.Import | ast.ImportFrom | ast.Global | ast.Nonlocal)
    ]
    return sorted(suspects, key=lambda it: it.scope.name not in named)


def _takes_data(edit: Edit, given_lines: dict[str, int]) -> bool:
    """Whether a check's `given` would find this edit before the line that holds the data."""
    return any(
        edit.statement.line <= line and code.lstrip().startswith(f"{name} =")
        for name, line in given_lines.items()
        for change in edit.changes
        for code in change.code
    )


def _placed(part: Expression, rewrites: Rewrites) -> Iterator[Edit]:
    program, at = part.program, part.statement
    for kind, code, cost in rewrites:
        start, end = program.span(part.node)
        enclosed = program.source[start - 1 : start] + program.source[end : end + 1] == "()"
        rank = 0 if enclosed else rank_needed(part.node, part.parent)
        # A new operator is meant to bind as it would if the pupil had typed it there.
        code = code if kind == "operator" else bracketed(code, rank)
        if program.source[start - 1 : start].isalnum() and code[0].isalnum():
            code = " " + code
        if program.source[end : end + 1].isalpha() and code[-1].isalnum():
            code += " "
        change = rewritten(program, at, [(start, end, code)])
        yield Edit(kind, at, part.node.lineno, cost, (change,), pasted=kind == "approach")


def _distinct(program: ParsedProgram, edits: Iterator[Edit]) -> Iterator[Edit]:
    """Each change once, at its lowest cost. The first rule to find it names it best."""
    found: dict[object, Edit] = {}
    for edit in edits:
        first = found.setdefault(choices := tuple((it.site, it.code) for it in edit.changes), edit)
        if edit.cost < first.cost:
            found[choices] = replace(first, cost=edit.cost)
    for at in program.statements:
        if at.head:
            found.pop(((at.site, (program.text(at.head),)),), None)
    return iter(found.values())


def _affordable(edits: list[Edit]) -> Iterator[Edit]:
    """The edits that are safe to run, until the metaprogram is full."""
    room = _MAX_CHARACTERS
    for edit in edits:
        lines = [line for it in edit.changes for line in it.code]
        if (room := room - sum(map(len, lines)) - 10) < 0:
            return
        sound = all(_is_python(it, edit.statement) for it in edit.changes)
        if sound and not any(map(_DOUBLING.fullmatch, lines)):
            yield edit


def _is_python(change: Change, at: Statement) -> bool:
    """Rules work on text, and one that made nonsense would stop the whole metaprogram."""
    code = "\n".join(change.code)
    try:
        parse(f"({code})" if change.site == at.site and not at.is_simple else code)
    except SyntaxError:
        return False
    return True
