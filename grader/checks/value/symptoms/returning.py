"""A function gave `None`, mixed up printing and returning, or returned too soon."""

import ast

from grader.checks.core.evidence import Evidence
from grader.checks.core.failure import Failure
from grader.checks.core.lines import as_number, tokens_of
from grader.checks.core.quoting import value
from grader.checks.core.symptoms.edge_cases import when_empty
from grader.checks.core.symptoms.ineffective_code import or_without_comparison
from grader.checks.core.values import same
from grader.code_search import (
    IN_PLACE,
    LOOPS,
    always_leaves,
    only_line,
    print_in,
    statements,
    writes,
)
from grader.rules import Finding, rule
from grader.text import joined, say

_LEAVING = (ast.Return, ast.Raise)
_MAY_GIVE_NONE = ("get", "match", "search")


def _gave_none(evidence: Evidence) -> bool:
    return evidence.actual is None and evidence.function is not None


def _is_none(node: ast.expr | None) -> bool:
    return node is None or (isinstance(node, ast.Constant) and node.value is None)


def _printed_the_answer(failure: Failure) -> bool:
    expected, lines = failure.trial.expected.value, failure.trial.lines
    if failure.trial.value is not None or not lines:
        return False
    last = lines[-1][-1000:]
    if type(expected) in (int, float):
        tolerance = failure.trial.expected.check.tolerance
        return any(same(expected, as_number(it), tolerance) for it in tokens_of(last))
    return last.endswith(expected if isinstance(expected, str) else value(expected, 1000))


@rule(after="setting")
def printed_not_returned(evidence: Evidence) -> Finding | None:
    if not _gave_none(evidence) or not evidence.always(_printed_the_answer):
        return None
    text = say(
        "`{call}` prints its answer but does not return it, so the call gives `None`. "
        "`print` only shows a value; `return` hands it back.",
        call=evidence.call,
    )
    return Finding(text, only_line([it for it in evidence.body if print_in(it)]))


@rule(after="setting")
def returned_not_printed(evidence: Evidence) -> Finding | None:
    wants_none = evidence.expected is None and evidence.trial.expected.solution_lines
    if not wants_none or evidence.function is None:
        return None
    if not evidence.always(lambda it: not it.trial.lines and it.trial.value is not None):
        return None
    text = say(
        "`{call}` returns a value but prints nothing. This task wants it to print its answer.",
        call=evidence.call,
    )
    return Finding(text, only_line(evidence.returns))


@rule()
def none_from_method(evidence: Evidence) -> Finding | None:
    """`return items.sort()`, or `items = items.sort()` and then `return items`."""
    if evidence.actual is not None:
        return None
    name, last = evidence.subject.variable, None
    if len(evidence.returns) == 1:
        last = evidence.returns[0]
        name = last.value.id if isinstance(last.value, ast.Name) else None
    written = [it for it in evidence.body if name and writes(it, name)]
    match written[-1] if written else last:
        case ast.Return(ast.Call(ast.Attribute(_, method))) | ast.Assign(
            _, ast.Call(ast.Attribute(_, method))
        ) as statement if method in IN_PLACE and not evidence.outline.definitions(method):
            text = say(
                "`.{method}()` makes its change in place and gives back `None`. "
                "Line {line} takes that `None` as the answer.",
                method=method,
                line=statement.lineno,
            )
            return Finding(text, statement.lineno)
    return None


@rule()
def returns_print(evidence: Evidence) -> Finding | None:
    if not _gave_none(evidence) or not evidence.trial.lines or not evidence.returns:
        return None
    if not all(map(print_in, evidence.returns)):
        return None
    text = say("`print` gives back `None`, so `return print(...)` returns that, not what it shows.")
    return Finding(text, evidence.returns[0].lineno)


@rule()
def no_return(evidence: Evidence) -> Finding | None:
    function = evidence.function
    if function is None or evidence.actual is not None or evidence.returns:
        return None
    prints = [it for it in evidence.body if print_in(it)]
    text = say("`{function}` has no `return`, so it always gives `None`.", function=function.name)
    if prints:
        text = joined(text, say("Printing a value does not return it."))
    last = function.body[-1]
    unused = last.lineno if isinstance(last, ast.Expr) else None
    return Finding(text, only_line(prints) or unused or function.lineno)


@rule()
def recursion_not_returned(evidence: Evidence) -> Finding | None:
    function = evidence.function
    if function is None or evidence.actual is not None:
        return None
    last = [function.body[-1]]
    for statement in last:
        match statement:
            case ast.If(_, body, orelse):
                last += body[-1:] + orelse[-1:]
            case ast.Expr(ast.Call(ast.Name(function.name))):
                text = say(
                    "Line {line} calls `{function}` again, but does nothing with the answer "
                    "that comes back.",
                    line=statement.lineno,
                    function=function.name,
                )
                return Finding(text, statement.lineno)
    return None


@rule()
def empty_return(evidence: Evidence) -> Finding | None:
    function = evidence.function
    if function is None or evidence.actual is not None:
        return None
    line = only_line([it for it in evidence.returns if _is_none(it.value)])
    if line is None or not always_leaves(function.body, _LEAVING) or _may_hold_none(evidence):
        return None
    return Finding(say("The `return` on line {line} hands back no value.", line=line), line)


@rule()
def missing_return(evidence: Evidence) -> Finding | None:
    function = evidence.function
    if function is None or evidence.actual is not None or always_leaves(function.body, _LEAVING):
        return None
    if any(_is_none(it.value) for it in evidence.returns) or _may_hold_none(evidence):
        return None
    if or_without_comparison.find(evidence):
        return None  # The pupil did write this case, and that rule says why it is passed over.
    text = say(
        "Here `{function}` reaches its end without meeting any `return`.", function=function.name
    )
    advice = when_empty(evidence) or say("Follow this example through it, line by line.")
    return Finding(joined(text, advice))


def _may_hold_none(evidence: Evidence) -> bool:
    """Whether a `return` that names a value might be handing back `None` all the same."""
    assert evidence.function is not None
    inputs = evidence.trial.expected.inputs
    if inputs is None or "None" in value(inputs, 1000):
        return True
    if "None" in evidence.outline.source and _keeps_a_none(evidence.function):
        return True
    for statement in evidence.body:
        if isinstance(statement, ast.Assign | ast.Return) and statement.value is not None:
            match statement.value:
                case ast.IfExp() | ast.BoolOp():
                    return True
                case ast.Call(ast.Attribute(_, name)) if name in IN_PLACE or name in _MAY_GIVE_NONE:
                    return True
                case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name == "print" or (
                    name != evidence.function.name and f"def {name}" in evidence.outline.source
                ):
                    return True
    return False


def _keeps_a_none(function: ast.FunctionDef) -> bool:
    """Whether it has a `None` that it neither returns at once nor only compares with."""
    return any(
        isinstance(child, ast.Constant) and child.value is None
        for node in ast.walk(function)
        if not isinstance(node, ast.Return | ast.Compare | ast.FunctionDef)
        for child in ast.iter_child_nodes(node)
    )


@rule()
def returns_too_early(evidence: Evidence) -> Finding | None:
    """Every path through a loop's first round returns."""
    if evidence.actual is None:
        return None
    for loop in evidence.body if evidence.function else ():
        if isinstance(loop, LOOPS) and always_leaves(loop.body, (ast.Return,)):
            inside = statements(loop.body)
            if any(isinstance(it, ast.Continue | ast.Break) for it in inside):
                continue
            if when_empty(evidence):
                return None
            line = max(it.lineno for it in inside if isinstance(it, ast.Return))
            text = say(
                "The loop on line {loop} never gets past its first round, because `return` ends "
                "the whole function. When should the `return` on line {line} happen?",
                loop=loop.lineno,
                line=line,
            )
            return Finding(text, line)
    return None
