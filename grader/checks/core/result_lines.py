"""Name the line that a wrong result came from, where the code leaves no doubt about it."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from grader.code_search import only_line, print_in, writes

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence

#: A shorter piece of text may well stand in a line by chance.
_TELLING = 4


def of_value(evidence: Evidence) -> int | None:
    if evidence.subject.variable is not None:
        return evidence.outline.only_assignment(evidence.subject.variable)
    if len(evidence.returns) != 1:
        return None
    # After a loop or a choice, nobody can say where the value went wrong.
    if any(hasattr(it, "body") for it in evidence.body):
        return None
    (only,) = evidence.returns
    match only.value:
        case ast.Name(name):
            return only_line([it for it in evidence.body if writes(it, name)] or [only])
        case ast.Tuple(items) if any(isinstance(it, ast.Name) for it in items):
            return None
    return only.lineno


def of_printed(evidence: Evidence, line: str) -> int | None:
    found = print_of(evidence, line)
    return found.lineno if found else None


def print_of(evidence: Evidence, line: str) -> ast.Call | None:
    """The `print` that wrote this line: the only one that can have, or whose words are in it."""
    calls = [call for it in evidence.outline.everywhere if (call := print_in(it))]
    if len(calls) == 1:
        return calls[0]
    if any(keyword.arg == "end" for call in calls for keyword in call.keywords):
        return None  # Several of them may have shared the line.
    fits = [(size, call) for call in calls if (size := _fit(call, line)) is not None]
    best = max((size for size, _ in fits), default=0)
    found = [call for size, call in fits if size == best]
    if len(found) != 1:
        return None
    # A `print` with several lines in it may have written this one with only some of its words.
    simple = not any("\n" in "".join(_words(it)) for it in calls)
    return found[0] if best >= _TELLING or (simple and len(fits) == 1) else None


def _fit(call: ast.Call, line: str) -> int | None:
    """How many letters of the line this call spells out. None if it spells out others."""
    position = size = 0
    for piece in map(str.strip, _words(call)):
        position = line.find(piece, position)
        if position < 0:
            return None
        position, size = position + len(piece), size + len(piece)
    return size if call.args else None


def _words(call: ast.Call) -> list[str]:
    words = []
    pending = call.args[::-1]
    while pending:
        match pending.pop():
            case ast.Constant(str(text)):
                words.append(text)
            case ast.JoinedStr(values):
                pending += values[::-1]
            case ast.BinOp(left, ast.Add(), right):
                pending += right, left
    return words
