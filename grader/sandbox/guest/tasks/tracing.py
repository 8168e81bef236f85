"""Run a program, and note what its variables hold before each line.

Equal values are sent once: a step names its values by their places in one list of boxes. Looking
at a value runs none of the program's own code, and keeps nothing of it alive.
"""

from __future__ import annotations

import marshal
import sys
from itertools import islice

from grader.sandbox.guest.protocol.encoding import json_line
from grader.sandbox.guest.protocol.names import PROGRAM_FILE
from grader.sandbox.guest.protocol.records import Run
from grader.sandbox.guest.runtime.meter import program_frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import FrameType
    from typing import Any

    from grader.sandbox.guest.runtime.runner import Runner

    #: A name or an index, a box's number, and where else the very same object is.
    Cell = tuple[str, int, str]

MAX_STEPS = 500
MAX_CALLS = 6
MAX_NAMES = 40
MAX_ITEMS = 20
MAX_TEXT = 120
#: Cells of one step. What lies beyond them is only named.
MAX_CELLS = 1200
_MAX_DEPTH = 4
_VARIABLE_CELLS = 450
#: Cells looked at, and cells sent, in all the steps of a program or of a call.
_EFFORT, _SENT = 150_000, 12_000
_FUNCTION_FLAG = 1
_HIDDEN = ("module", "function", "builtin_function_or_method", "type", "ABCMeta", "EnumType")
_PLAIN_MODULES = ("builtins", "datetime", "decimal", "fractions")
_NOTHING = object()


class Boxes:
    """Turns values into boxes: (kind, type, text, length, cells)."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[Any, ...], int] = {}
        self.effort = self.sent = 0

    def begin_step(self) -> None:
        self.places: dict[int, str] = {}
        self.left = MAX_CELLS

    def variable(self, name: str, value: Any) -> Cell:
        self.floor = max(0, self.left - _VARIABLE_CELLS)
        return self.cell(name, name, value, ())

    def cell(self, label: str, place: str, value: Any, around: tuple[int, ...]) -> Cell:
        self.left -= 1
        self.effort += 1
        same = self.places.get(id(value), "")
        try:
            box = self.box(place, value, around)
        except Exception:  # A library's object in an odd state.
            box = "other", type(value).__name__[:MAX_TEXT], "", 0, ()
        if box not in self.numbers:
            self.numbers[box] = len(self.numbers)
            self.sent += 1 + len(box[4])
        return _cut(label), self.numbers[box], _cut(same)

    def box(self, place: str, value: Any, around: tuple[int, ...]) -> tuple[Any, ...]:
        cls = type(value)
        name = cls.__name__[:MAX_TEXT]
        shape = _shape(value)
        if shape is None:
            text = _text(value)
            return "value" if text else "other", name, text, 0, ()
        kind, length, items = shape
        shared = id(value) in self.places
        # A library's rows and items are made afresh for us, so their identity means nothing.
        if cls not in (tuple, frozenset) and kind not in ("array", "table", "series"):
            self.places.setdefault(id(value), place)
        cells = []
        if len(around) < _MAX_DEPTH and id(value) not in around:
            inside = (*around, id(value))
            for label, item in items:
                if self.left <= self.floor:
                    break
                within = f"{place}.{label}" if kind == "object" else f"{place}[{label}]"
                cell = self.cell(label, within, item, inside)
                # Once the whole is known to be shared, saying so of each part adds nothing.
                cells.append((*cell[:2], "") if shared else cell)
        return kind, name, "", length, tuple(cells)


def _shape(value: Any) -> tuple[str, int, Iterable[tuple[str, Any]]] | None:
    """How a value with parts is drawn, how many it has, and those to draw."""
    cls: Any = type(value)
    if cls in (int, str, float, bool):
        return None
    for base in list, tuple, getattr(sys.modules.get("collections"), "deque", list):
        if issubclass(cls, base):
            length = base.__len__(value)
            return "row", length, ((str(n), base.__getitem__(value, n)) for n in _some(length))
    if issubclass(cls, dict):
        pairs = islice(dict.items(value), MAX_ITEMS)
        return "pairs", dict.__len__(value), ((_text(key) or "…", it) for key, it in pairs)
    if cls in (set, frozenset):
        return "set", len(value), (("", it) for it in islice(value, MAX_ITEMS))
    library, name = cls.__module__.partition(".")[0], cls.__name__
    if (library, name) == ("numpy", "ndarray") and value.ndim:
        return "array", len(value), ((str(n), value[n]) for n in _some(len(value)))
    if (library, name) == ("pandas", "DataFrame"):
        rows = ((str(value.index[n]), value.iloc[n : n + 1]) for n in _some(len(value)))
        return "table", len(value), ((label, _Row(row)) for label, row in rows)
    if (library, name) == ("pandas", "Series"):
        return (
            "series",
            len(value),
            ((str(value.index[n]), value.iat[n]) for n in _some(len(value))),
        )
    if cls is _Row:
        return "series", value.length, value.items
    if library == "__main__" and not issubclass(cls, (int, float, str, BaseException)):
        found = _attributes(value)
        return "object", len(found), found[:MAX_ITEMS]
    return None


class _Row:
    """One row of a DataFrame, with each column keeping its own type."""

    def __init__(self, frame: Any) -> None:
        self.length = len(frame.columns)
        self.items = [(str(frame.columns[n]), frame.iat[0, n]) for n in _some(self.length)]


def _attributes(value: Any) -> list[tuple[str, Any]]:
    found = {}
    for cls in type(value).__mro__[:-1]:
        for name, slot in vars(cls).items():
            if name == "__dict__" and type(slot).__name__ == "getset_descriptor":
                found.update(slot.__get__(value))
            elif type(slot).__name__ == "member_descriptor":
                try:  # noqa: SIM105  The fork server does not carry contextlib.
                    found[name] = slot.__get__(value)
                except AttributeError:
                    pass
    return [(name, it) for name, it in found.items() if type(name) is str and name[:2] != "__"]


def _some(length: int) -> Iterable[int]:
    """Every index, or the first ones and the last few, where `append` shows."""
    if length <= MAX_ITEMS:
        return range(length)
    return [*range(MAX_ITEMS - 4), *range(length - 4, length)]


def _text(value: Any) -> str:
    """A small value as Python writes it, or nothing for one that is only named."""
    cls = type(value)
    if cls in (str, bytes):
        return _cut(repr(value[: MAX_TEXT + 1]))
    if cls is int and value.bit_length() > 14_000:
        return "…"
    if cls is tuple:
        items = ("…" if type(it) is tuple else _text(it) or "…" for it in value[:MAX_ITEMS])
        return _cut(f"({', '.join(items)}{',' * (len(value) == 1)})")
    if cls.__module__ == "numpy":
        return _cut(str(value))
    plain = cls.__module__ in _PLAIN_MODULES and not issubclass(cls, BaseException)
    if not plain or (hasattr(cls, "__iter__") and cls is not range) or callable(value):
        return ""
    return "" if (text := repr(value)).startswith("<") else _cut(text)


def _cut(text: str) -> str:
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…"


class Tracer:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.boxes = Boxes()
        #: Each is (event, line, characters printed, calls left out, frames, returned cell).
        self.steps: list[tuple[Any, ...]] = []
        self.printed_before = 0

    def follow(self, action: Any, run: Run) -> Any:
        """Carry out a part of the run, with an allowance of its own, and note how it ended."""
        self.last_step = len(self.steps) + MAX_STEPS
        self.boxes.effort = self.boxes.sent = 0
        self.cut = False
        #: The newest exception's id and first step, until the program gets past it.
        self.raised: tuple[int, tuple[Any, ...]] | None = None
        sys.settrace(self.entered)
        try:
            return action(run)
        finally:
            sys.settrace(None)

    def end(self, stop: dict[str, Any] | None) -> None:
        if self.cut:
            self.steps.append(("cut", 0, *self.steps[-1][2:5], None))
        step = self.raised[1] if stop and self.raised and not self.cut else self.step("", None)
        line = (stop and stop.get("line")) or 0
        self.steps.append(("stop" if stop else "end", line, *step[2:]))

    def entered(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self.moved if frame.f_code.co_filename == PROGRAM_FILE and _is_shown(frame) else None

    def moved(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.cut:
            return None
        if event == "exception":
            if self.raised is None or self.raised[0] != id(argument[1]):
                self.raised = id(argument[1]), self.step("stop", frame)
        elif event == "line":
            self.raised = None
            self.add(self.step("line", frame))
        elif self.raised is None and frame.f_code.co_name != "<module>":
            self.add(self.step("return", frame, argument))
        return self.moved

    def add(self, step: tuple[Any, ...]) -> None:
        # The policy's own step counter makes a loop's first line seem to run twice.
        if not self.steps or step != self.steps[-1]:
            self.steps.append(step)
        boxes = self.boxes
        if len(self.steps) >= self.last_step or boxes.effort > _EFFORT or boxes.sent > _SENT:
            self.cut = True
            sys.settrace(None)

    def step(
        self, event: str, frame: FrameType | None, returned: Any = _NOTHING
    ) -> tuple[Any, ...]:
        console, boxes = self.runner.console, self.boxes
        console.flush()
        boxes.begin_step()
        calls = [it for it in program_frames(frame) if it.f_code.co_name != "<module>"]
        calls = [it for it in calls if _is_shown(it)]
        scopes = [("", self.runner.namespace)]
        scopes += [(it.f_code.co_name, it.f_locals) for it in calls[-MAX_CALLS:]]
        frames = []
        for function, names in scopes:
            shown = [it for it in names.items() if _is_data(*it)][:MAX_NAMES]
            frames.append((_cut(function), [boxes.variable(*it) for it in shown]))
        return (
            event,
            frame.f_lineno or 0 if frame else 0,
            self.printed_before + _length(console.parts),
            max(0, len(calls) - MAX_CALLS),
            frames,
            None if returned is _NOTHING else boxes.variable("return", returned),
        )


def _is_shown(frame: FrameType) -> bool:
    """A comprehension and the body of a class read as one line."""
    code = frame.f_code
    if code.co_name[0] == "<":
        return code.co_name in ("<module>", "<lambda>")
    return bool(code.co_flags & _FUNCTION_FLAG)


def _is_data(name: Any, value: Any) -> bool:
    own = type(name) is str and name.isidentifier() and name[:2] != "__"
    return own and type(value).__name__ not in _HIDDEN


def _length(parts: list[list[Any]]) -> int:
    answers = (it[2] for it in parts if it[0] == "ask" and it[2] is not None)
    return sum(len(it[1]) for it in parts) + sum(len(it) + 1 for it in answers)


def main(runner: Runner, programs: list[bytes | None], payload: None) -> None:
    if programs[0] is None:
        return
    runner.load(programs[0])
    run = Run(marshal.loads(runner.job.runs[0]))
    runner.begin(run)
    tracer = Tracer(runner)
    result = tracer.follow(runner.run_program, run)
    transcript, stop = result["transcript"], result.get("stop")
    tracer.printed_before = _length(transcript)
    tracer.end(stop)
    if run.value is not None:
        program_steps, tracer.steps = tracer.steps, []
        (call,) = tracer.follow(runner.run_calls, run)
        if tracer.steps:  # The check calls the program's functions, and that is what to look at.
            transcript += call.get("transcript", [])
            stop = call.get("stop")
            tracer.printed_before = _length(transcript)
            if stop or tracer.cut:
                tracer.end(stop)
        else:
            tracer.steps = program_steps
    traced = {"boxes": list(tracer.boxes.numbers), "steps": tracer.steps}
    runner.send(json_line(traced | {"transcript": transcript, "stop": stop}))
