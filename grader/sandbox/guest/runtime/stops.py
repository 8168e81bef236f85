"""Describe what stopped a program, with the facts that an explanation needs."""

from __future__ import annotations

from itertools import islice

from grader.sandbox.guest.protocol.encoding import encode
from grader.sandbox.guest.protocol.names import PROGRAM_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

_MAX_VARIABLES = 60
_VARIABLE_SIZE = 300
_MAX_MESSAGE = 1000


def of_limit(kind: str, message: str, frames: list[FrameType]) -> dict[str, Any]:
    places = [(frame, frame.f_lineno, frame.f_lasti) for frame in frames]
    return {"type": kind, "message": message, **_whereabouts(places, detailed=True)}


def of_exception(error: BaseException, *, detailed: bool) -> dict[str, Any]:
    places = []
    entry = error.__traceback__
    while entry is not None:
        if entry.tb_frame.f_code.co_filename == PROGRAM_FILE:
            places.append((entry.tb_frame, entry.tb_lineno, entry.tb_lasti))
        entry = entry.tb_next
    try:
        message = str(error)[:_MAX_MESSAGE]
    except BaseException:  # The program's own `__str__` may raise anything.
        message = ""
    return {
        "type": type(error).__name__,
        "bases": [base.__name__ for base in type(error).__mro__[1:-1]],
        "message": message,
        **_whereabouts(places, detailed=detailed and not isinstance(error, MemoryError)),
    }


def _whereabouts(places: list[tuple[FrameType, int, int]], *, detailed: bool) -> dict[str, Any]:
    if not places:
        return {}
    frame, line, instruction = places[-1]
    facts: dict[str, Any] = {"line": line}
    if detailed:
        ends = places if len(places) <= 20 else places[:10] + places[-10:]
        facts["stack"] = [(it.f_code.co_name, at or 0) for it, at, _ in ends]
        span = next(islice(frame.f_code.co_positions(), max(instruction, 0) // 2, None))
        if None not in span:
            facts["span"] = span
        facts["variables"] = _variables(frame, places[-2][0] if len(places) > 1 else frame)
    return facts


def _variables(frame: FrameType, caller: FrameType) -> dict[str, Any]:
    # A comprehension or lambda is a frame of its own, but reads as a part of the line around it.
    around = caller.f_locals if frame.f_code.co_name.startswith("<") else {}
    visible = {**frame.f_globals, **around, **frame.f_locals}
    names = [name for name in visible if str(name).isidentifier() and name[:2] != "__"]
    used = frame.f_code.co_names + frame.f_code.co_varnames
    names.sort(key=lambda name: name not in used)
    return {name: _variable(visible[name]) for name in names[:_MAX_VARIABLES]}


def _variable(value: Any) -> tuple[str, int | None, Any]:
    kind = type(value)
    length = len(value) if kind in (list, tuple, str, dict, set) else None
    return kind.__name__, length, encode(value, _VARIABLE_SIZE)
