"""Name the parts of the pupil's work that a fix must leave at work."""

import ast

from grader.code_search import is_call
from grader.feedback.repair.edits import Edit
from grader.feedback.repair.program import ParsedProgram, Statement, names_in


def branches(edit: Edit) -> frozenset[int]:
    """A site in each branch whose test it changes. A fix must not switch a branch off."""
    at = edit.statement
    if not isinstance(at.node, ast.If) or all(it.site != at.site for it in edit.changes):
        return frozenset()
    return frozenset(block[0].site_skipped for block in at.blocks)


def copied(program: ParsedProgram, edit: Edit) -> frozenset[int]:
    """The sites of the statements that it replaces by a copy, in which no switch is read."""
    changed = ((program.statement_at(it.site), it.site) for it in edit.changes)
    skipped = [at for at, site in changed if site == at.site_skipped]
    inside = (it for at in skipped for it in program.statements if at.start <= it.start < at.end)
    return frozenset(site for it in inside for site in (it.site, it.site_skipped))


def needed(statements: list[Statement]) -> dict[Statement, list[tuple[int, ...]]]:
    """Sets of switches that turn the pupil's loops off. A fix that passes even so is a bypass."""
    scopes = {it.scope for it in statements}
    changed = {loop: _changed_by(loop) for scope in scopes for loop in scope.loops}
    useful = {it for it in changed if it.scope.is_function and _feeds_others(it, changed[it])}
    found = {}
    for at in statements:
        if at.scope.is_function:
            loops = [it for it in at.scope.loops if not _only_prints(it)]
            loops = [it for it in loops if it in useful] or loops
        else:
            # The top level holds many jobs, so only the loops that feed a statement belong to it.
            used = set(names_in(at.node))
            feeding = [it for it in at.scope.loops if it.line <= at.line and used & changed[it]]
            loops = [it for it in at.scope.loops if it in at.around or it in feeding]
        bodies = [tuple(it.site_skipped for it in loop.blocks[0]) for loop in loops]
        found[at] = [(loop.site_skipped,) for loop in loops] + bodies
    return found


def _only_prints(loop: Statement) -> bool:
    return all(is_call(getattr(it, "value", None), "print") for it in loop.node.body)


def _feeds_others(loop: Statement, changed: set[str]) -> bool:
    outside = (it for it in loop.scope.statements if it is not loop and loop not in it.around)
    returns = any(isinstance(it, ast.Return) for it in ast.walk(loop.node))
    return returns or any({*changed, *loop.stored}.intersection(it.reads) for it in outside)


def _changed_by(loop: Statement) -> set[str]:
    parts = (it for it in ast.walk(loop.node) if isinstance(it, ast.Attribute | ast.Subscript))
    changed = {name for it in loop.node.body for name in names_in(it, ast.Store)}
    return changed | {it.value.id for it in parts if isinstance(it.value, ast.Name)}
