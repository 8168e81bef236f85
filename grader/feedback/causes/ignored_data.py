"""The function looks at only a part of the data that it was given."""

import ast

from grader.checks.core.quoting import listed
from grader.code_search import is_call, is_literal, parameters
from grader.feedback.causes.history import History, written
from grader.rules import Finding, rule
from grader.text import say


def _is_pick(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript) and type(node.ctx) is ast.Load and is_literal(node.slice)


def _goes_through_items(function: ast.FunctionDef) -> bool:
    return any(
        isinstance(it, ast.For | ast.comprehension) or is_call(it, "sum", ".sum")
        for it in ast.walk(function)
    )


@rule()
def only_some_items_used(history: History) -> Finding | None:
    """A list is read only at fixed positions, where the solution goes through its data."""
    first = next(iter(history.steps), None)
    function = history.function_of(first.node) if first else None
    if first is None or function is None or function.name != history.evidence.subject.function:
        return None
    if not any(map(_goes_through_items, history.evidence.solution.definitions(function.name))):
        return None
    for name in parameters(function):
        uses = [it for it in ast.walk(function) if isinstance(it, ast.Name) and it.id == name]
        picks, held = [history.parents[it] for it in uses], first.before.get(name)
        items = sorted({written(it) for it in picks})
        if isinstance(held, list) and 0 < len(items) < len(held) and all(map(_is_pick, picks)):
            text = say(
                "`{name}` has {size} items here, but the function looks only at {items}. "
                "The rest make no difference to the answer.",
                name=name,
                size=len(held),
                items=listed(items),
            )
            lines = {it.lineno for it in picks}
            is_sure = len(lines) == 1 and lines <= {it.line for it in history.steps}
            return Finding(text, min(lines) if is_sure else None)
    return None
