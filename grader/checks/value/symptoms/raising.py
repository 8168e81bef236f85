"""A function should have raised an exception, and did not."""

import ast

from grader.checks.core.evidence import Evidence
from grader.rules import Finding, rule
from grader.text import say


@rule()
def never_raises(evidence: Evidence) -> Finding | None:
    if evidence.function is None or any(
        isinstance(it, ast.Raise) for it in evidence.outline.everywhere
    ):
        return None
    if not evidence.trial.lines and not isinstance(evidence.actual, str):
        return None
    if "raise" not in evidence.solution.source:
        return None
    text = say("Printing or returning a message is not the same as raising an error with `raise`.")
    return Finding(text, evidence.function.lineno)
