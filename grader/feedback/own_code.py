"""Which statements the pupil answers for in one TODO. A hint names no other line."""

import ast

from grader.checks.core.evidence import Evidence
from grader.code_search import statements, writes
from grader.feedback.repair.program import ParsedProgram
from grader.feedback.repair.suspects import later_lines, suspects
from grader.feedback.unstarted import marks


def own_statements(evidence: Evidence) -> set[ast.stmt]:
    """Those that a fix may change, less the code of the other TODOs."""
    attempt, others = evidence.attempt, finished_functions(evidence)
    found = set(statements(_of_this_todo(evidence, attempt.program.tree.body), inner=True))
    for it in evidence.outline.everywhere:
        if isinstance(it, ast.FunctionDef):
            inside = set(statements(it.body, inner=True))
            found = found - inside if it.name in others else found | inside
    lines = {it.line for it in suspects(attempt, ParsedProgram(attempt.program.source))}
    return {it for it in found if it.lineno in lines}


def finished_functions(evidence: Evidence) -> set[str]:
    """The functions that only the earlier TODOs' checks name. Those checks have all passed."""
    checks, todo = evidence.attempt.key.checks, evidence.keyed.todo or 0
    theirs = {name for it in checks if it.todo and it.todo < todo for name in it.subject.names}
    return theirs - {*evidence.subject.names}


def _of_this_todo(evidence: Evidence, body: list[ast.stmt]) -> list[ast.stmt]:
    """The main program, up to where the work of the later TODOs begins."""
    todo, source = evidence.keyed.todo, evidence.outline.source
    if todo is None:
        return body
    checks, own = evidence.attempt.key.checks, evidence.subject.names
    theirs = {name for it in checks if (it.todo or 0) > todo for name in it.subject.names}

    def stores(block: ast.stmt, names: set[str]) -> bool:
        return any(writes(it, name) for it in statements([block]) for name in names)

    starts = [it.lineno for it in body if stores(it, theirs - {*own})]
    starts += later_lines(evidence.attempt).intersection(marks(source, todo + 1))
    ends = [it.lineno for it in body if stores(it, {*own})] + marks(source, todo)
    end = min((it for it in starts if it > max(ends, default=it)), default=None)
    return [it for it in body if end is None or it.lineno < end]
