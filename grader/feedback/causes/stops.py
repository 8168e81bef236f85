"""The line that stopped the program was handed a value that had gone wrong earlier."""

import ast

from grader.feedback.causes.history import (
    History,
    assigned,
    names_read,
    shown,
    source_of,
    stored,
    written,
)
from grader.rules import Finding, rule
from grader.text import say


@rule()
def value_replaced_earlier(history: History) -> Finding | None:
    stop = history.evidence.stop
    steps = [it for it in history.trace.steps if stop and it.line == stop.line and it.raised]
    if not steps or steps[-1].raised not in ("TypeError", "AttributeError"):
        return None
    step = steps[-1]
    for name in names_read(step.node):
        source = source_of(name, step)
        if not source or source.node not in history.own or name not in assigned(source):
            continue
        old, new, given = source.before.get(name), stored(source, name), source.node.value
        said = {"line": source.line, "name": name, "new": shown(new), "later": step.line}
        if stop is None or type(new).__name__ not in stop.message:
            continue
        if isinstance(given, ast.Tuple) and len(given.elts) == 1:
            text = say(
                "The comma at the end of line {line} makes `{name}` a tuple, `{new}`. "
                "That is why line {later} cannot use it.",
                **said,
            )
            return Finding(text, source.line)
        if isinstance(old, list | dict) and type(new) is not type(old):
            text = say(
                "`{name}` was `{old}` until line {line} replaced it with what `{code}` gives "
                "back, which is `{new}`. That is why line {later} cannot use it.",
                **said,
                old=shown(old),
                code=written(given),
            )
            return Finding(text, source.line)
    return None
