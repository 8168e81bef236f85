"""A function should have raised one exception, and raised another."""

import ast

from grader.checks.core.evidence import Evidence
from grader.checks.core.quoting import code
from grader.rules import Finding, rule
from grader.text import say


@rule(after="setting")
def wrong_exception(evidence: Evidence) -> Finding | None:
    stop = evidence.stop
    if stop is None or stop is not evidence.failure.stop or not evidence.check.raises:
        return None
    if not any(isinstance(it, ast.Raise) and it.lineno == stop.line for it in evidence.body):
        return None
    if stop.type == "NameError" or "BaseException" in stop.message:
        return None  # The `raise` itself went wrong.
    text = say(
        "`{call}` raised `{actual}`, but should raise `{error}`.",
        call=evidence.call,
        actual=code(stop.type),
        error=evidence.check.raises,
    )
    return Finding(text, stop.line)
