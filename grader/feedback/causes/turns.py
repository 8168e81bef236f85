"""The turns of a loop worked with other values than the pupil meant."""

import ast

from grader.code_search import LOOPS, bound_by, is_call, statements, writes
from grader.feedback.causes.history import History, names_read, shown, written
from grader.feedback.trace import identical
from grader.rules import Finding, rule
from grader.text import say


@rule()
def measured_while_changed(history: History) -> Finding | None:
    """A loop replaces a list's items, and asks afresh for its largest or its sum each time."""
    for step, call in history.evaluated(ast.Call):
        if not step.turn or not is_call(call, "min", "max", "sum") or len(call.args) != 1:
            continue
        name, steps = getattr(call.args[0], "id", ""), history.visits[step.node]
        targets = getattr(step.node, "targets", [getattr(step.node, "target", None)])
        if name not in step.changed or not isinstance(targets[0], ast.Subscript):
            continue
        results = [it for again in steps for it in again.value_of(call)]
        if others := [it for it in results if not identical(it, results[0])]:
            text = say(
                "Line {line} changes `{name}` while the loop still needs it as it was. "
                "So `{code}` gave `{first}` at first, but `{later}` in a later turn.",
                line=step.line,
                name=name,
                code=written(call),
                first=shown(results[0]),
                later=shown(others[0]),
            )
            return Finding(text, step.line)
    return None


@rule()
def every_pair(history: History) -> Finding | None:
    """Nested loops over two lists that the solution takes side by side."""
    if "zip(" not in history.evidence.solution.source:
        return None
    for inner, (step, *_) in history.visits.items():
        match history.parents[inner], inner:
            case ast.For(iter=ast.Name(one)) as outer, ast.For(iter=ast.Name(other)):
                lists = [step.before.get(it) for it in (one, other)]
                sizes = [len(it) for it in lists if isinstance(it, list | tuple)]
                is_search = any(isinstance(it, ast.If) for it in statements(inner.body))
                is_own_item = other in (one, *bound_by(outer))
                if len(sizes) == 2 and sizes[0] == sizes[1] > 1 and not (is_search or is_own_item):
                    text = say(
                        "The loop on line {line} runs right through in each turn of the loop on "
                        "line {outer}. So an item of `{one}` meets every item of `{other}`, and "
                        "not just the one in the same position.",
                        line=step.line,
                        outer=outer.lineno,
                        one=one,
                        other=other,
                    )
                    return Finding(text, step.line)
    return None


@rule()
def never_updated(history: History) -> Finding | None:
    """A variable of the starter moves on in the solution's loop, and stands still in this one."""
    evidence = history.evidence
    loops = [it for it in evidence.solution.everywhere if isinstance(it, LOOPS)]
    updates = [it for loop in loops for it in statements(loop.body)]
    moving = {name for it in updates for name in bound_by(it) if name in names_read(it)}
    starter = {it.strip() for it in evidence.exercise.starter.split("\n")}
    for step in history.steps:
        if not step.turn or hasattr(step.node, "body"):
            continue
        for name in [it for it in names_read(step.node) if it in moving and it in step.before]:
            writers = [it for it in history.scope_of(step.node) if writes(it, name)]
            if len(writers) != 1 or history.around(writers[0], *LOOPS):
                continue
            if evidence.outline.text_of(writers[0]).strip() in starter:
                text = say(
                    "No line in the loop changes `{name}`, so line {line} gets `{value}` from it "
                    "in every turn. A calculation with a variable does not change that variable.",
                    name=name,
                    line=step.line,
                    value=shown(step.before[name]),
                )
                return Finding(text, step.line)
    return None
