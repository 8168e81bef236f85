"""Find the first rule that recognises a stop."""

from functools import cache
from importlib import import_module

from grader.feedback.errors.phrases import quoted
from grader.feedback.errors.rule import At, Rule
from grader.feedback.errors.runtime.crash_site import Scene
from grader.feedback.errors.syntax.unparsed import Draft
from grader.sandbox.observation import Stop
from grader.text import Text, say

#: The modules of rules. They are tried in this order, and each from its top.
GROUPS = {
    "syntax": ("keyboards", "habits", "punctuation", "statements", "indentation", "general"),
    "runtime": (
        "raising",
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


def cause_of(source: str, stop: Stop) -> tuple[str, At]:
    """The id of the cause, and its explanation."""
    try:
        group, evidence = _evidence(source, stop)
        kinds = {stop.type, *stop.bases}
        for rule in rules(group):
            if not rule.exceptions.isdisjoint(kinds) and (found := rule.apply(evidence, stop)):
                return rule.id, found
    except Exception:  # A stop is the program's own word, and must never cost it its verdict.
        import logging

        logging.getLogger(__name__).exception("A rule failed on %r", quoted(stop.type))
    return "error", At(_unexplained(stop), stop.line)


@cache
def rules(group: str) -> tuple[Rule, ...]:
    modules = [import_module(f"{__package__}.{group}.{name}") for name in GROUPS[group]]
    return tuple(it for module in modules for it in vars(module).values() if isinstance(it, Rule))


def _evidence(source: str, stop: Stop) -> tuple[str, Draft | Scene]:
    if stop.is_limit or stop.type in ("NotAllowed", "RecursionError"):
        return "limits", Scene(source, stop)
    # One that `eval` raises has a stack or no span, and is not about the program's own text.
    if stop.is_a("SyntaxError") and stop.span and not stop.stack:
        return "syntax", Draft(source, stop)
    return "runtime", Scene(source, stop)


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
