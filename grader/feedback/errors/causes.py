"""Find the first rule that recognises a stop."""

from grader.feedback.errors.phrases import quoted
from grader.feedback.errors.runtime.crash_site import CrashSite
from grader.feedback.errors.syntax.unparsed import UnparsedSource
from grader.rules import Finding, first_that_holds
from grader.sandbox.observation import Stop
from grader.text import Text, say

#: The modules of rules. They are tried in this order, and each from its top.
GROUPS = {
    "syntax": ("keyboards", "habits", "punctuation", "statements", "indentation", "general"),
    "runtime": (
        "raising",
        "database",
        "pictures",
        "unset",
        "names",
        "origins",
        "attributes",
        "calls",
        "operators",
        "lookups",
        "sequences",
        "numbers",
        "files",
        "general",
    ),
    "limits": ("loops", "resources"),
}


def cause_of(source: str, stop: Stop) -> tuple[str, Finding]:
    """The id of the cause, and its explanation."""
    try:
        group, evidence = _evidence(source, stop)
        if held := first_that_holds(modules_of(group), evidence, stop, quoted):
            rule, found = held
            return rule.id, Finding(found, stop.line) if isinstance(found, Text) else found
    except Exception:  # A stop is the program's own word, and must never cost it its verdict.
        import logging

        logging.getLogger(__name__).exception("A rule failed on %r", quoted(stop.type))
    return "error", Finding(_unexplained(stop), stop.line)


def modules_of(group: str) -> list[str]:
    return [f"{__package__}.{group}.{name}" for name in GROUPS[group]]


def _evidence(source: str, stop: Stop) -> tuple[str, UnparsedSource | CrashSite]:
    if stop.is_limit or stop.type in ("NotAllowed", "RecursionError"):
        return "limits", CrashSite(source, stop)
    # One that `eval` raises has a stack or no span, and is not about the program's own text.
    if stop.is_a("SyntaxError") and stop.span and not stop.stack:
        return "syntax", UnparsedSource(source, stop)
    return "runtime", CrashSite(source, stop)


def _unexplained(stop: Stop) -> Text:
    error = quoted(stop.type)
    if stop.line is None:
        return say("The program stopped with `{error}`.", error=error)
    return say(
        "The program stopped at line {line} with `{error}`. Print the values that this "
        "line uses, to see which one is not what you expect.",
        line=stop.line,
        error=error,
    )
