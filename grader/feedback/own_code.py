"""Which statements the pupil answers for in one TODO. A hint names no other line."""

import ast

from grader.checks.core.evidence import Evidence
from grader.code_search import statements, writes
from grader.feedback.unstarted import marks


def own_statements(evidence: Evidence, *, is_call: bool) -> set[ast.stmt]:
    """All but the teacher's own lines and the code of the other TODOs."""
    outline, tree = evidence.outline, evidence.attempt.program.tree
    others = _functions_of_others(evidence)
    blocks = tree.body if is_call else _of_this_todo(evidence, tree.body)
    found = set(statements(blocks, inner=True))
    for it in outline.everywhere:
        if isinstance(it, ast.FunctionDef):
            inside = set(statements(it.body, inner=True))
            found = found - inside if it.name in others else found | inside
    given = {*evidence.exercise.starter.split("\n")} & {*evidence.solution.source.split("\n")}
    lines = outline.source.split("\n")
    return {it for it in found if lines[it.lineno - 1] not in given}


def _functions_of_others(evidence: Evidence) -> set[str]:
    """The functions that only another TODO's checks name."""
    checks, todo = evidence.attempt.key.checks, evidence.keyed.todo
    theirs = {name for it in checks if it.todo not in (todo, None) for name in it.subject.names}
    return theirs - {*evidence.subject.names} if todo else set()


def _of_this_todo(evidence: Evidence, body: list[ast.stmt]) -> list[ast.stmt]:
    """The main program, up to where the work of the later TODOs begins."""
    todo, source = evidence.keyed.todo, evidence.outline.source
    if todo is None:
        return body
    checks, own = evidence.attempt.key.checks, evidence.subject.names
    theirs = {name for it in checks if (it.todo or 0) > todo for name in it.subject.names}

    def stores(block: ast.stmt, names: set[str]) -> bool:
        return any(writes(it, name) for it in statements([block]) for name in names)

    starts = [it.lineno for it in body if stores(it, theirs - {*own})] + marks(source, todo + 1)
    ends = [it.lineno for it in body if stores(it, {*own})] + marks(source, todo)
    end = min((it for it in starts if it > max(ends, default=0)), default=None)
    return [it for it in body if end is None or it.lineno < end]
