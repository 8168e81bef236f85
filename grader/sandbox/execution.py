"""Run a program by a plan, and collect what it did."""

import atexit
import marshal
import os
import re
import sys
import weakref
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict

from grader.errors import SandboxError
from grader.sandbox.duplicates import Seen
from grader.sandbox.guest.allowed_modules import COMPANIONS
from grader.sandbox.observation import Facts, Observation, Part, RunResult, Stop
from grader.sandbox.plan import Plan, Run
from grader.sandbox.pool import Pool
from grader.sandbox.walls.interface import Listener, Outcome, Worker, WorkerBrokenError
from grader.sandbox.walls.selection import Walls, default_walls
from grader.text import say

#: Shows a live program's output, and for an `ask` gives the line typed (None at end of input).
Terminal = Callable[[Part], str | None]

T = TypeVar("T")

_TRIES = 3
#: After this many children have died on one program, its other runs are not tried.
_MAX_DEATHS = 3
_WRITES = re.compile("open|write|mkdir|makedirs|save|to_csv|shutil|tempfile|touch")
_TASK_IMPORT = re.compile(r"^from grader\.sandbox\.guest\.tasks\.(\w+)", re.MULTILINE)
_SPARE_FILES = 100
_SPARE_BYTES = 1 << 20
_results = msgspec.json.Decoder(RunResult)
_facts = msgspec.json.Decoder(Facts)


class Sandbox:
    """Runs programs behind the wall. Threads may share one. Its processes start on first use."""

    def __init__(self, walls: Walls | None = None) -> None:
        self.walls = walls or Walls()
        self.pool = Pool(self.walls.open_worker)
        #: The compiled runs of each living plan, by its identity and the kind of wall.
        self._runs: dict[tuple[int, str], list[bytes]] = {}
        self._tasks: dict[tuple[str, str], dict[str, bytes]] = {}

    def run(self, source: str, plan: Plan, terminal: Terminal | None = None) -> Observation:
        """Carry out the plan. Our own failure is tried again, and never blamed on `source`."""

        def work(worker: Worker) -> Observation:
            [(facts, program)] = compile_programs(worker, [source], plan)
            runs = self._compiled_runs(worker, plan)
            return _Execution(worker, source, facts, program, plan, runs, terminal).observe()

        return self._on_a_worker(plan, [source], work, tries=1 if terminal else _TRIES)

    def run_all(
        self, sources: list[str], plan: Plan, seen: Seen | None = None
    ) -> list[Observation]:
        """`run` each program. Compiling them all first keeps the processor's caches warm."""

        def observed(execution: _Execution) -> Observation:
            if seen is None or execution.facts.stop is not None:
                return execution.observe()
            return seen.observation(execution.program, execution.facts, execution.observe)

        def work(worker: Worker) -> list[Observation]:
            fingerprint = seen is not None and seen.uses_fingerprints
            programs = compile_programs(worker, sources, plan, fingerprint=fingerprint)
            runs = self._compiled_runs(worker, plan)
            return [
                observed(_Execution(worker, source, *made, plan, runs, None))
                for source, made in zip(sources, programs, strict=True)
            ]

        return self._on_a_worker(plan, sources, work)

    def perform(
        self,
        task: str,
        sources: list[str],
        plan: Plan,
        payload: Any,
        lines: int,
        listener: Listener | None = None,
    ) -> list[bytes]:
        """Have one child carry out a module of `guest/tasks`, and give the lines that it sends.

        There are up to `lines`, and fewer if the child dies. Trust none of them. The task finds
        the plan's runs in `runner.job.runs`, and gets None for a source that does not compile.
        Each line must come within the time of one run. A task that has a `listener` sends no
        lines, but talks to it through `runner.relay`.
        """

        def work(worker: Worker) -> list[bytes]:
            if (task, worker.kind) not in self._tasks:
                names = [*_TASK_IMPORT.findall(_guest_source("tasks", task)), task]
                requests = [{"task": _guest_source("tasks", it)} for it in names]
                codes = [code for _, code in compiled(worker, requests)]
                self._tasks[task, worker.kind] = dict(zip(names, codes, strict=True))
            programs = compile_programs(worker, sources, plan)
            runnable = [None if facts.stop else program for facts, program in programs]
            runs = self._compiled_runs(worker, plan)
            job = job_for(plan, runs, range(len(runs)), strained=False)
            job |= {"task": (self._tasks[task, worker.kind], runnable, payload), "lines": lines}
            return worker.run(job | {"live": listener is not None}, listener).lines[:lines]

        return self._on_a_worker(plan, sources, work)

    def allow(self, programs: int) -> None:
        """Let at least this many programs run at once. The default is one for each core."""
        self.pool.allow(programs)

    def warm_up(self, workers: int) -> None:
        """Have this many workers ready, or as many as may run at once."""
        # A run will try again, and report the failure.
        with suppress(WorkerBrokenError), ExitStack() as lent:
            for _ in range(min(workers, self.pool.size)):
                lent.enter_context(self.pool.worker(()))

    def close(self) -> None:
        """End the idle processes. The sandbox starts others if it is used again."""
        self.pool.close_idle()
        self.walls.close()

    def _on_a_worker(
        self, plan: Plan, sources: list[str], work: Callable[[Worker], T], tries: int = _TRIES
    ) -> T:
        # Only programs that mention a companion package pay for a worker that has imported it.
        packages = plan.packages + tuple(
            name
            for name, needed in COMPANIONS.items()
            if needed in plan.packages and name not in plan.packages
            if any(name in it for it in sources) and find_spec(name)
        )
        for _ in range(tries):
            try:
                with self.pool.worker(packages, with_modules=bool(plan.modules)) as worker:
                    return work(worker)
            except WorkerBrokenError as error:
                cause = error
                self.close()  # Whatever broke this worker may have broken the idle ones too.
        raise SandboxError(say("The sandbox failed, so nothing was marked: {cause}", cause=cause))

    def _compiled_runs(self, worker: Worker, plan: Plan) -> list[bytes]:
        key = id(plan), worker.kind
        if key not in self._runs:
            self._runs[key] = _compile_runs(worker, plan)
            weakref.finalize(plan, self._runs.pop, key, None)
        return self._runs[key]


_default = Sandbox(default_walls)
atexit.register(_default.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_default.pool.forget)


def default_sandbox() -> Sandbox:
    """The one that this process shares."""
    return _default


def _guest_source(package: str, module: str) -> str:
    path = os.path.join(os.path.dirname(__file__), "guest", package, f"{module}.py")
    with open(path, encoding="utf-8") as file:
        return file.read()


def compiled(worker: Worker, requests: list[dict[str, Any]]) -> list[tuple[Facts, bytes]]:
    answers = [answer.partition(b"\n") for answer in worker.compile(requests)]
    return [(_facts.decode(facts), code) for facts, _, code in answers]


def compile_programs(
    worker: Worker,
    sources: list[str],
    plan: Plan,
    stuck_at: int | None = None,
    *,
    fingerprint: bool = False,
) -> list[tuple[Facts, bytes]]:
    how = {
        "given": plan.given,
        "policy": plan.policy,
        "stuck_at": stuck_at,
        "fingerprint": fingerprint,
    }
    return compiled(worker, [{"source": source, **how} for source in sources])


def job_for(
    plan: Plan, runs: list[bytes], numbers: Sequence[int], *, strained: bool
) -> dict[str, Any]:
    """The fields of `records.Job` for these runs, and what else a wall needs to know."""
    limits = [plan.runs[n].strained_limits if strained else plan.runs[n].limits for n in numbers]
    return {
        "program": b"",
        "runs": [runs[number] for number in numbers],
        "files": plan.files,
        "packages": plan.packages,
        "seed": plan.seed,
        "started": plan.started,
        "utc_offset": plan.utc_offset,
        "memory": plan.memory,
        "folder": plan.folder,
        "seconds": max([limit.seconds for limit in limits]),
        "measure": plan.measure,
        "policy": plan.policy,
        "strained": strained,
        "live": False,
        "task": None,
        "output": max([limit.output for limit in limits]),
        "lines": len(numbers),
        "modules": plan.modules,
    }


def _compile_runs(worker: Worker, plan: Plan) -> list[bytes]:
    def request(run: Run) -> dict[str, Any]:
        return asdict(run) | {
            "captures": [
                (it.key, _guest_source("captures", it.name), it.argument) for it in run.captures
            ],
            "limits": asdict(run.limits),
            "strained_limits": asdict(run.strained_limits),
        }

    runs = compiled(worker, list(map(request, plan.runs)))
    if stop := next((facts.stop for facts, _ in runs if facts.stop), None):
        raise SandboxError(say("A check could not be compiled: {cause}", cause=stop.message))
    return [code for _, code in runs]


class _Execution:
    """Takes one program through a plan, in as many children as that needs."""

    def __init__(
        self,
        worker: Worker,
        source: str,
        facts: Facts,
        program: bytes,
        plan: Plan,
        runs: list[bytes],
        terminal: Terminal | None,
    ) -> None:
        self.worker, self.source, self.plan, self.runs = worker, source, plan, runs
        self.listener = _listener(terminal) if terminal else None
        self.results: dict[int, RunResult] = {}
        self.deaths = 0
        self.facts, self.program = facts, program

    def observe(self) -> Observation:
        facts = self.facts
        if facts.stop is not None:
            return Observation(refusal=facts.stop)
        runs = self.plan.runs
        writes = self.plan.files or any(it.files for it in runs) or _WRITES.search(self.source)
        if writes:
            _require_room(self.plan)  # Before as well, since room may be made while it runs.
        for secret in False, True:
            pending = [number for number, run in enumerate(runs) if run.secret == secret]
            while pending:
                self.run(pending[:1] if facts.own_process else pending)
                pending = [number for number in pending if number not in self.results]
        if writes:
            _require_room(self.plan)
        return Observation(None, tuple([self.results[n] for n in range(len(runs))]), facts.given)

    def run(self, numbers: list[int]) -> None:
        """Give these runs to one child, and record at least the first one's result."""
        if self.deaths >= _MAX_DEATHS:
            self.results.update(dict.fromkeys(numbers, RunResult(stop=self.last_death)))
            return
        done = self.results.values()
        stops = [run.stop for run in done] + [it.stop for run in done for it in run.calls[-1:]]
        strained = any(it and it.is_limit and it.type != "InputLimit" for it in stops)
        job = job_for(self.plan, self.runs, numbers, strained=strained)
        job["runaways"] = {line: it for run in done for line, it in run.runaways.items()} or None
        job |= {"program": self.program, "live": self.listener is not None}
        outcome = self.worker.run(job, self.listener)
        lines = iter(outcome.lines)
        for number in numbers:
            if (result := read_result(next(lines, b""))) is None:
                self.record_death(number, outcome)
                return
            self.results[number] = result

    def record_death(self, number: int, outcome: Outcome) -> None:
        stack = outcome.stack
        self.deaths += 1
        self.last_death = Stop(outcome.ending, line=stack[-1][1] if stack else None, stack=stack)
        self.results[number] = RunResult(stop=self.last_death)
        if stack and stack[0][0] == "<module>" and self.deaths == 1 and not self.listener:
            # Once more, stopping short of that line: what was done before it still counts.
            self.program = compile_programs(self.worker, [self.source], self.plan, stack[0][1])[0][
                1
            ]
            del self.results[number]
            self.run([number])
            self.results[number] = msgspec.structs.replace(
                self.results[number], stop=self.last_death
            )


def _require_room(plan: Plan) -> None:
    """A program that could not write, because the disk is full, has not failed."""
    import shutil
    import tempfile

    folder = os.environ.get("TMPDIR") or tempfile.gettempdir()
    full = shutil.disk_usage(folder).free < _SPARE_BYTES + sum(map(len, plan.files.values()))
    if sys.platform != "win32":
        disk = os.statvfs(folder)
        # A file system that does not count its files says that it has room for none in all.
        full |= disk.f_files > 0 and disk.f_favail < _SPARE_FILES + len(plan.files)
    if full:
        cause = say("The disk that holds {folder} is full, so nothing was marked.", folder=folder)
        raise SandboxError(cause)


def read_result(line: bytes) -> RunResult | None:
    """A run's result, or None for anything that is not one."""
    try:
        return _results.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _listener(terminal: Terminal) -> Listener:
    def listen(line: bytes) -> bytes | None:
        try:
            part = msgspec.json.decode(line, type=Part)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return None
        answer = terminal(part)
        return marshal.dumps(answer) if part.kind in ("ask", "sleep") else None

    return listen
