"""Carry out a job: run a compiled program several times, and report each run as a line of JSON."""

from __future__ import annotations

import builtins
import gc
import marshal
import os
import sys

from grader.sandbox.guest.allowed_modules import ADAPTERS
from grader.sandbox.guest.protocol.decoding import decode
from grader.sandbox.guest.protocol.encoding import encode, json_line
from grader.sandbox.guest.protocol.names import GIVEN, MAY_END, OWN, STUCK, UNUSED
from grader.sandbox.guest.protocol.records import Job, Limits, Program, Run
from grader.sandbox.guest.runtime import folder as working_folder
from grader.sandbox.guest.runtime import stops
from grader.sandbox.guest.runtime.clock import Clock
from grader.sandbox.guest.runtime.console import Console
from grader.sandbox.guest.runtime.environment import Environment
from grader.sandbox.guest.runtime.meter import Meter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

_Module = type(sys)
_BUILTINS = vars(builtins)
# Until Python 3.12, a call to a function written in C counts towards the recursion limit.
_EXEC_DEPTH = 1 if sys.version_info < (3, 12) else 0


class Runner:
    """Takes over this interpreter. It can be made before the fork, since it holds no job yet.

    The wall supplies the channel, and calls `meter.tick` as processor time passes.
    """

    def __init__(
        self, folder: str, send: Callable[[bytes], object], receive: Callable[[], Any]
    ) -> None:
        self.folder = folder
        self.send = send
        self.receive = receive
        self.meter = Meter(stops.of_limit)
        self.clock = Clock(self.meter)
        self.console = Console(self.meter, self.clock)
        self.environment = Environment(folder, self.meter, self.console, self.clock)
        self.real_builtins = dict(_BUILTINS)
        _BUILTINS[GIVEN] = self.given
        _BUILTINS[OWN] = self.own
        _BUILTINS[UNUSED] = self.unused
        _BUILTINS[MAY_END] = self.may_end
        _BUILTINS[STUCK] = lambda: self.meter.halt("TimeLimit")
        #: Untouched memory, given back when the program has used up the rest.
        self.reserve = bytes(8 << 20)
        os.chdir(folder)

    def carry_out(self, job: Job) -> None:
        self.job = job
        job.live = job.live and not job.task  # A task asks the grader, and never a person.
        self.console.relay = self.relay if job.live else None
        # Beneath the program will be this frame, `run`, `run_program` and `guarded`.
        self.environment.take_job(job, _depth() + 3 + _EXEC_DEPTH)
        self.strained = job.strained
        self.dirty = False
        self.send(b"\n")  # Whatever goes wrong before this is the grader's fault.
        if job.task:
            modules, programs, payload = job.task
            for name, code in modules.items():
                task = sys.modules[f"grader.sandbox.guest.tasks.{name}"] = _Module(name)
                exec(marshal.loads(code), vars(task))
            task.main(self, programs, payload)
            return
        self.load(job.program)
        for run in job.runs:
            self.send(json_line(self.run(Run(marshal.loads(run)))))

    def load(self, program: bytes) -> None:
        self.program = Program(marshal.loads(program))
        self.meter.load(self.program.loops, self.program.closed_loops, self.job.runaways or {})

    def relay(self, part: list[Any]) -> Any:
        self.send(json_line(part))
        return self.receive() if part[0] in ("ask", "sleep") else None

    def run(self, run: Run) -> dict[str, Any]:
        self.begin(run)
        result = self.run_program(run)
        if run.value is not None:
            result["calls"] = self.run_calls(run)
        elif self.program.finalizers and "stop" not in result:
            self.start(run)
            self.guarded(self.finalize)
            result["transcript"] += self.console.take()
        for key, module, argument in run.captures:
            self.start(run)
            self.guarded(self.capture, result.setdefault("captured", {}), key, module, argument)
        if self.program.reaches_out or run.reaches_out or self.job.files or run.files:
            self.dirty = True
            if working_folder.overflows(self.folder, self.job.folder):
                result["stop"] = {"type": "FolderLimit", "line": result.get("stop", {}).get("line")}
        if self.meter.runaways:
            result["runaways"] = self.meter.runaways
        if self.job.measure:
            result["cost"] = self.cost
        # Free this run's memory and open files, with the screen switched off.
        self.meter.stop = {}
        self.namespace.clear()
        self.console.flush()
        return result

    def begin(self, run: Run) -> None:
        if self.dirty:
            working_folder.empty(self.folder)
            os.chdir(self.folder)
            self.environment.renew()
        if self.job.files or run.files:
            files = self.job.files | run.files
            working_folder.fill(self.folder, files)
            self.environment.prefer_modules_among(files)
        module = sys.modules["__main__"] = _Module("__main__")
        self.namespace = module.__dict__
        self.namespace["__builtins__"] = builtins
        self.namespace["__file__"] = self.folder + "/main.py"
        for alias, name in run.builtins:
            _BUILTINS[alias] = self.real_builtins.get(name)
        self.current = run
        self.replaced: dict[str, Any] = {}
        self.cost = 0, 0.0, 0
        self.environment.randomness.begin_run(self.job.seed + run.seed, run.chance)
        if screen := sys.modules.get("turtle.screen"):
            screen.forget()
        self.clock.begin_run()
        self.console.begin_run(run)
        for package in self.job.packages:
            if adapter := ADAPTERS.get(package):
                __import__(adapter)
                names = sys.modules[adapter].begin_run(self)
                self.environment.packages = tuple({*self.environment.packages, *names})

    def start(self, run: Run) -> None:
        limits = Limits(run.strained_limits if self.strained else run.limits)
        self.console.room = limits.output
        self.meter.start(limits)

    def account(self) -> None:
        if self.job.measure:
            printed = self.meter.limits.output - self.console.room
            spent = self.meter.steps, self.meter.seconds, printed
            self.cost = tuple(map(max, self.cost, spent))  # type: ignore[assignment]

    def guarded(self, action: Callable[..., Any], *arguments: Any) -> BaseException | None:
        """Do something that runs the program's code, and give whatever it raised."""
        self.meter.running = True
        try:
            try:
                action(*arguments)
                self.console.flush()
                self.meter.between_blocks()
            finally:
                self.meter.running = False
        except BaseException as error:
            if isinstance(error, MemoryError):
                self.reserve, self.strained = b"", True
            return error
        return None

    def stop_for(self, error: BaseException | None, *, detailed: bool) -> dict[str, Any] | None:
        if error is not None and self.meter.stop is None:
            self.guarded(self.console.flush)
        stop = self.meter.stop
        if stop is not None:
            self.strained = self.strained or stop["type"] != "InputLimit"
            return stop
        return None if error is None else stops.of_exception(error, detailed=detailed)

    def run_program(self, run: Run) -> dict[str, Any]:
        self.start(run)
        error = self.guarded(exec, self.program.code, self.namespace)
        stop = self.stop_for(error, detailed=True)
        self.account()
        result: dict[str, Any] = {"transcript": self.console.take()}
        if stop is None:
            pass
        elif stop["type"] == "InputLimit" and run.try_out:
            self.run_later_definitions(run, stop["stack"][0][1] if "stack" in stop else 0)
        elif isinstance(error, SystemExit) and self.meter.stop is None:
            result["exit"] = stop
        else:
            result["stop"] = stop
        if self.replaced:
            result["replaced"] = self.replaced
        return result

    def run_later_definitions(self, run: Run, after: int) -> None:
        for line, code in self.program.definitions:
            if line > after:
                self.start(run)
                self.stop_for(self.guarded(exec, code, self.namespace), detailed=False)
        self.console.take()

    def run_calls(self, run: Run) -> list[dict[str, Any]]:
        calls: list[dict[str, Any]] = []
        draws = iter(run.draws)
        detailed, self.in_setup = True, False
        self.start(run)
        while True:
            error = self.guarded(self.evaluate, run.setup, run.value, draws, calls)
            if error is None and self.meter.stop is None:
                break
            stop = self.stop_for(error, detailed=detailed)
            calls.append(
                {"stop": stop, "transcript": self.console.take(), "in_setup": self.in_setup}
            )
            if self.meter.stop is not None or isinstance(error, MemoryError):
                break
            detailed = False
        self.account()
        return calls

    def evaluate(
        self, setup: CodeType | None, value: CodeType, draws: Any, calls: list[Any]
    ) -> None:
        """Add a call for each draw, until one raises or meets a limit."""
        console, namespace, plain = self.console, self.namespace, self.current.plain
        places = self.environment.randomness.places
        for draw in draws:
            if places:
                places.rewind()
            _BUILTINS.update(draw)
            for name in plain:
                _BUILTINS[name] = decode(draw[name])
            if setup is not None:
                self.in_setup = True
                exec(setup, namespace)
                self.in_setup = False
                console.take()
            call = {"value": encode(eval(value, namespace))}
            if transcript := console.take():
                call["transcript"] = transcript
            if self.meter.stop is not None:
                return
            calls.append(call)

    def capture(self, captured: dict[str, Any], key: str, module: CodeType, argument: str) -> None:
        namespace: dict[str, Any] = {"__name__": "capture"}
        exec(module, namespace)
        captured[key] = encode(namespace["capture"](self, argument))

    def finalize(self) -> None:
        """Let go of the program's objects, as Python does when it ends, so `__del__` runs."""
        for name in list(self.namespace):
            if not callable(self.namespace[name]) and type(self.namespace[name]) is not _Module:
                self.namespace[name] = None
        gc.collect()

    def given(self, name: str, original: Any) -> Any:
        replacements = self.current.given
        if name not in replacements:
            return original
        self.replaced.setdefault(name, encode(original))
        _BUILTINS.update(marshal.loads(marshal.dumps(self.current.draws[0])))
        return eval(replacements[name], self.namespace)

    def own(self, name: str) -> Any:
        """The program's own `max`, say, and never the built-in that it was asked to rewrite."""
        if name not in self.namespace:
            raise NameError(f"name {name!r} is not defined")
        return self.namespace[name]

    def unused(self, function: Any) -> Any:
        return self.console.pause if function == self.console.input else function

    def may_end(self, function: Any) -> Any:
        return self.console.input_to_the_end if function == self.console.input else function


def _depth() -> int:
    frame: Any = sys._getframe(1)
    depth = 0
    while frame is not None:
        depth, frame = depth + 1, frame.f_back
    return depth
