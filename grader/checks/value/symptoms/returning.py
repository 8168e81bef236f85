"""A function gave `None`, or mixed up printing and returning."""

import ast

from grader.checks.core.evidence import Evidence
from grader.checks.core.failure import Failure
from grader.checks.core.lines import as_number, tokens_of
from grader.checks.core.quoting import value
from grader.checks.core.values import same
from grader.code_search import (
    IN_PLACE,
    only_line,
    print_in,
    writes,
)
from grader.rules import Finding, rule
from grader.text import joined, say


def _gave_none(evidence: Evidence) -> bool:
    return evidence.actual is None and evidence.function is not None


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
