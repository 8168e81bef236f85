"""Explain an exception or a limit, with the program's own names and values."""

from grader.checks.core.showing import error_line
from grader.report import Hint
from grader.sandbox.observation import Stop


def explain_stop(source: str, stop: Stop) -> Hint:
    """The hint for what stopped this program. It needs no exercise."""
    # An attempt that passes never comes here, and so never pays for loading the rules.
    from grader.feedback.errors.causes import cause_of

    cause, (text, line) = cause_of(source, stop)
    if line is not None and not 1 <= line <= source.count("\n") + 1:
        line = None
    ours = stop.is_limit and stop.type != "MemoryError"
    return Hint(cause, text, line, python=None if ours else error_line(stop))
