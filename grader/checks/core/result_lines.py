"""Name the line that a wrong result came from, where the code leaves no doubt about it."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from grader.checks.core.lines import NUMBER, as_number, tokens_of
from grader.code_search import is_filler, print_in

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence

#: A shorter piece of text may well stand in a line by chance.
_TELLING = 4


def of_value(evidence: Evidence) -> int | None:
    if evidence.subject.variable is not None:
        return evidence.outline.only_assignment(evidence.subject.variable)
    if len(evidence.returns) != 1:
        return None
    (only,) = evidence.returns
    if sum(not is_filler(it) for it in evidence.body) > 1:
        return None  # Any of the steps before it may be the wrong one.
    return only.lineno


def of_printed(evidence: Evidence, line: str, wanted: str) -> int | None:
    """A `print` is at fault only for its own words. A wrong value may come from anywhere."""
    found = print_of(evidence, line)
    if found is None or found.lineno in _teachers_lines(evidence):
        return None
    got, right = ([*map(as_number, NUMBER.findall(it))] for it in (line, wanted))
    is_wording = got == right != [] or tokens_of(line.casefold()) == tokens_of(wanted.casefold())
    # With nothing else but reading input, all the work is in this line.
    work = [
        it for it in evidence.outline.everywhere if "input(" not in evidence.outline.text_of(it)
    ]
    todos_pass = evidence.keyed.todo is None and bool(evidence.exercise.todos)
    return found.lineno if is_wording or len(work) == 1 or todos_pass else None


def _teachers_lines(evidence: Evidence) -> set[int]:
    given = {*evidence.exercise.starter.split("\n")} & {*evidence.solution.source.split("\n")}
    return {n for n, it in enumerate(evidence.outline.source.split("\n"), 1) if it in given}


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
