"""Run programs that `grader.feedback.trace` has instrumented, and send each one's steps.

Equal values are sent once, and so are equal sets of variables: a step names them by their places.
"""

from __future__ import annotations

import builtins
import marshal
import sys

from grader.sandbox.guest.protocol.encoding import encode, json_line
from grader.sandbox.guest.protocol.records import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

    from grader.sandbox.guest.runtime.runner import Runner

#: The name by which an instrumented program knows the `Recorder`.
RECORDER = "_rec0rd_"
#: The most steps of a program, and then again of the check's call.
MAX_STEPS = 800
#: The most characters of values that are looked at in those steps.
_EFFORT = 300_000
_MAX_ITEMS, _MAX_NAMES = 300, 40
_UNSHARED = (int, float, str, bool, tuple, type(None))


class Recorder:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.values: dict[str, tuple[int, Any]] = {}
        self.scopes: dict[tuple[Any, ...], int] = {}
        self.is_on = False

    def begin(self, *, is_last: bool) -> None:
        """Start on a part of the run. After the last part, nothing needs the program to go on."""
        self.steps: list[dict[str, Any]] = []
        #: The step that each frame is at, by the frame's identity.
        self.open: dict[int, dict[str, Any]] = {}
        self.current: dict[str, Any] | None = None
        self.seen_errors: set[tuple[int, int]] = set()
        self.parts, self.printed, self.effort = self.runner.console.parts, 0, 0
        self.is_on, self.is_last = True, is_last

    def end(self, stop: dict[str, Any] | None) -> dict[str, Any]:
        is_cut = not self.is_on
        if self.is_on:
            self._credit_output()
            for step in self.open.values():
                self._close(step, self._scope({}), stop["type"] if stop else None)
        self.is_on = False
        return {"steps": self.steps, "is_cut": is_cut}

    # What the program calls.

    def step(self, statement: int) -> bool:
        self._next_step(sys._getframe(1), statement)
        return True

    def turns(self, statement: int, items: Any) -> Iterator[Any]:
        """A `for` is one step each time that it asks for an item."""
        for item in items:
            yield item
            self._next_step(sys._getframe(1), statement)

    def value(self, expression: int, value: Any) -> Any:
        if self.is_on and (step := self._step_around(sys._getframe(1))):
            step["values"].append((expression, self._number(value)))
            self._cut_if_full()
        return value

    def leave(self) -> None:
        frame = sys._getframe(1)
        if self.is_on and (step := self.open.pop(id(frame), None)):
            self._credit_output()
            self._close(step, self._scope(frame.f_locals), self._new_error(frame))
            self.current = self._step_around(frame)

    # The record.

    def _next_step(self, frame: FrameType, statement: int) -> None:
        if not self.is_on:
            return
        self._credit_output()
        scope = self._scope(frame.f_locals)
        if previous := self.open.get(id(frame)):
            self._close(previous, scope, self._new_error(frame))
        caller = previous or self._step_around(frame)
        self.current = self.open[id(frame)] = {
            "number": len(self.steps),
            "statement": statement,
            "previous": previous and previous["number"],
            "caller": previous["caller"] if previous else caller and caller["number"],
            "before": scope,
            "values": [],
            "printed": "",
        }
        self.steps.append(self.current)
        self._cut_if_full()

    def _close(self, step: dict[str, Any], scope: int, error: str | None) -> None:
        step.update(after=scope, last_inner=len(self.steps) - 1, raised=error)

    def _cut_if_full(self) -> None:
        if len(self.steps) >= MAX_STEPS or self.effort > _EFFORT:
            self.is_on = False
            if self.is_last:
                self.runner.meter.halt("StepLimit")

    def _step_around(self, frame: FrameType | None) -> dict[str, Any] | None:
        while frame is not None and id(frame) not in self.open:
            frame = frame.f_back
        return None if frame is None else self.open[id(frame)]

    def _new_error(self, frame: FrameType) -> str | None:
        _, error, traceback = sys.exc_info()
        seen = id(error), id(frame)
        if traceback is None or traceback.tb_frame is not frame or seen in self.seen_errors:
            return None
        self.seen_errors.add(seen)
        return type(error).__name__

    def _credit_output(self) -> None:
        console = self.runner.console
        console.flush()
        text = "".join(part[1] for part in self.parts if part[0] == "out")
        if self.current is not None:
            self.current["printed"] += text[self.printed :]
        self.printed = len(text)
        if console.parts is not self.parts:  # The runner has taken them.
            self.parts, self.printed = console.parts, 0
            self._credit_output()

    def _scope(self, local: dict[str, Any]) -> int:
        """Each variable as its name, its value, and the first name for that very object."""
        visible = local | {k: it for k, it in self.runner.namespace.items() if k not in local}
        first_names: dict[int, str] = {}
        found = []
        for name, value in [it for it in visible.items() if _is_data(*it)][:_MAX_NAMES]:
            first = name if type(value) in _UNSHARED else first_names.setdefault(id(value), name)
            found.append((name, self._number(value), first))
        return self.scopes.setdefault(tuple(found), len(self.scopes))

    def _number(self, value: Any) -> int:
        encoded = encode(value, _MAX_ITEMS)
        text = repr(encoded)
        self.effort += len(text) + 5
        return self.values.setdefault(text, (len(self.values), encoded))[0]


def _is_data(name: Any, value: Any) -> bool:
    own = type(name) is str and name[:2] != "__"
    return own and not callable(value) and type(value) is not type(sys)


def _record(runner: Runner, program: bytes) -> dict[str, Any]:
    """The run's last draw is the example. The ones before it may leave something behind."""
    recorder = vars(builtins)[RECORDER] = Recorder(runner)
    run = Run(marshal.loads(runner.job.runs[0]))
    runner.load(program)
    runner.begin(run)
    recorder.begin(is_last=run.value is None)
    parts = [recorder.end(runner.run_program(run).get("stop"))]
    if run.value is not None:
        *run.draws, example = run.draws
        runner.run_calls(run)
        run.draws = [example]
        recorder.begin(is_last=True)
        parts.append(recorder.end(runner.run_calls(run)[0].get("stop")))
    runner.namespace.clear()
    runner.dirty = True
    values = [encoded for _, encoded in recorder.values.values()]
    return {"parts": parts, "values": values, "scopes": list(recorder.scopes)}


def main(runner: Runner, programs: list[bytes | None], payload: None) -> None:
    for program in programs:
        runner.send(json_line(program and _record(runner, program)))
