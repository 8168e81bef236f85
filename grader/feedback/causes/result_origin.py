"""With no cause in sight, say which calculation or test the wrong result came from."""

import ast
from typing import Any

from grader.checks.core.quoting import listed
from grader.code_search import is_literal
from grader.feedback.causes.history import (
    History,
    assigned,
    earlier,
    is_typed_in,
    names_read,
    result_of,
    shown,
    source_of,
    stored,
    written,
)
from grader.feedback.trace import Step, identical
from grader.rules import Finding, rule
from grader.sandbox.observation import Opaque
from grader.text import Text, joined, say

_MOST_CALCULATIONS = 3


def values_in(steps: list[Step]) -> list[Text]:
    """What the variables of one line held, over the times that it ran."""
    held: dict[Any, dict[str, None]] = {}
    for step in steps:
        for node, thing in step.values:
            is_part = node is not getattr(step.node, "value", None) and type(thing) is not Opaque
            if isinstance(node, ast.Name | ast.Subscript) and is_part:
                held.setdefault(node, {})[shown(thing)] = None
    inner = {it.value for it in held if isinstance(it, ast.Subscript)}
    found = {written(k): [*it] for k, it in held.items() if k not in inner and "…" not in str(it)}
    each = [f"`{name}` = {listed(values)}" for name, values in list(found.items())[:3]]
    return [say("The values there: {values}.", values="; ".join(each))] if each else []


@rule()
def one_value_for_many(history: History) -> Finding | None:
    """A fixed value is returned where a list is due, which no test above it can make right."""
    values = history.evidence.failure.values
    if not values or len(history.results) != 1 or history.has_parts or history.reads_output:
        return None
    (step,) = history.results
    if step not in history.steps or not isinstance(step.node, ast.Return):
        return None
    given = step.node.value
    is_single = isinstance(given, ast.Constant) and identical(given.value, values[1])
    returns = [
        it.value for it in history.evidence.solution.everywhere if isinstance(it, ast.Return)
    ]
    is_ever_right = any(
        isinstance(it, ast.Constant) and identical(it.value, values[1]) for it in returns
    )
    if not is_single or is_ever_right or not isinstance(values[0], list):
        return None
    text = say(
        "Line {line} returned just `{value}`, and that ended the function. "
        "The answer must be a whole list, not a single value.",
        line=step.line,
        value=shown(values[1]),
    )
    return Finding(text, step.line)


@rule()
def calculated_here(history: History) -> Finding | None:
    """The last calculation that went into the result. It is the line if there is no other."""
    work = [it for it in history.steps if it in history.contributing and _calculates(it)]
    if not work or len(history.results) != 1 or (history.reads_output and not history.wanted):
        return None
    if history.is_call and not (
        history.reads_output or type(history.results[0].node) is ast.Return
    ):
        return None
    if len(work) > _MOST_CALCULATIONS or any(it.turn for it in work):
        return None  # The last of many says nothing.
    step = work[-1]
    text = say(
        "That comes from line {line}, where `{code}` gave `{value}`.",
        line=step.line,
        code=written(step.node.value),
        value=shown(stored(step, assigned(step)[0]) if assigned(step) else result_of(step)),
    )
    return Finding(joined(text, *values_in([step])), step.line if len(work) == 1 else None)


def _calculates(step: Step) -> bool:
    if not isinstance(step.node, ast.Assign | ast.Return) or is_typed_in(step):
        return False
    given = step.node.value
    if isinstance(result_of(step), Opaque):
        return False
    parts = given.elts if isinstance(given, ast.Tuple | ast.List) else [given]
    return not all(it is None or isinstance(it, ast.Name) or is_literal(it) for it in parts)


@rule()
def chosen_here(history: History) -> Finding | None:
    """The test that led to the result. It is the line if it reads the data as that came."""
    fixed = [it for it in history.contributing if history.around(it.node, ast.If)]
    if len(fixed) != 1 or len(history.results) != 1:
        return None
    if (values := history.evidence.failure.values) and _is_collection(values[0]) != _is_collection(
        values[1]
    ):
        return None  # The branch may be the right one, and give the wrong sort of thing.
    (step,) = fixed
    block = history.around(step.node, ast.If)[0]
    test = next((it for it in earlier(step) if it.node is block), None)
    if test is None or block not in history.own:
        return None
    said = {"line": test.line, "code": written(block.test)}
    text = (
        say("That is because `{code}` on line {line} was true.", **said)
        if test.entered
        else say("That is because `{code}` on line {line} was false.", **said)
    )
    sources = [source_of(name, test) for name in names_read(block)]
    is_direct = all(it is None or is_typed_in(it) or it.node not in history.own for it in sources)
    is_alone = sum(isinstance(it.node, ast.If) for it in history.steps) == 1
    return Finding(joined(text, *values_in([test])), test.line if is_direct and is_alone else None)


def _is_collection(thing: object) -> bool:
    return isinstance(thing, list | tuple | dict | set)
