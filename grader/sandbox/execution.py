"""Run a program by a plan, and collect what it did."""

import marshal
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict

from grader.errors import SandboxError
from grader.sandbox import pool
from grader.sandbox.duplicates import Seen
from grader.sandbox.guest.protocol import records
from grader.sandbox.observation import Facts, Observation, Part, RunResult, Stop
from grader.sandbox.plan import Plan, Run
from grader.sandbox.walls.interface import Lane, LaneBrokenError, Listener, Outcome
from grader.text import say

#: Shows a live program's output, and for an `ask` gives the line typed (None at end of input).
Terminal = Callable[[Part], str | None]

T = TypeVar("T")

_TRIES = 3
#: After this many children have died on one program, its other runs are not tried.
_MAX_DEATHS = 3
_WRITES = re.compile("open|write|mkdir|makedirs|save|to_csv|shutil|tempfile|touch")
_SHORT_RESULT = 4096
_SPARE_FILES = 100
_SPARE_BYTES = 1 << 20
_results = msgspec.json.Decoder(RunResult)
_facts = msgspec.json.Decoder(Facts)


def observe(source: str, plan: Plan, terminal: Terminal | None = None) -> Observation:
    """Carry out the plan. A failure of the sandbox is tried again, and never blamed on `source`."""
    return observe_all([source], plan, terminal)[0]


def observe_all(
    sources: list[str], plan: Plan, terminal: Terminal | None = None, seen: Seen | None = None
) -> list[Observation]:
    """`observe` each program. Compiling them all first keeps the processor's caches warm."""

    def observed(visit: _Visit) -> Observation:
        if seen is None or visit.facts.stop is not None:
            return visit.observe()
        return seen.observation(visit.program, visit.facts, visit.observe)

    def work(lane: Lane) -> list[Observation]:
        likeness = seen is not None and seen.goes_by_likeness
        programs = zip(
            sources, compile_programs(lane, sources, plan, likeness=likeness), strict=True
        )
        return [observed(_Visit(lane, source, *made, plan, terminal)) for source, made in programs]

    return on_a_lane(plan, work, tries=1 if terminal else _TRIES)


def on_a_lane(plan: Plan, work: Callable[[Lane], T], tries: int = _TRIES) -> T:
    for _ in range(tries):
        try:
            with pool.lane(plan.packages, laden=bool(plan.modules)) as lane:
                return work(lane)
        except LaneBrokenError as error:
            cause = error
            pool.close_idle()  # Whatever broke this lane may have broken those too.
    raise SandboxError(say("The sandbox failed, so nothing was marked: {cause}", cause=cause))


def compiled(lane: Lane, requests: list[dict[str, Any]]) -> list[tuple[Facts, bytes]]:
    answers = [answer.partition(b"\n") for answer in lane.compile(requests)]
    return [(_facts.decode(facts), code) for facts, _, code in answers]


def compile_programs(
    lane: Lane,
    sources: list[str],
    plan: Plan,
    stuck_at: int | None = None,
    *,
    likeness: bool = False,
) -> list[tuple[Facts, bytes]]:
    how = {"given": plan.given, "policy": plan.policy, "stuck_at": stuck_at, "likeness": likeness}
    return compiled(lane, [{"source": source, **how} for source in sources])


def job_for(lane: Lane, plan: Plan, numbers: Sequence[int], *, strained: bool) -> dict[str, Any]:
    """The fields of `records.Job` for these runs, and what else a wall needs to know."""
    if lane.kind not in plan.compiled:
        plan.compiled[lane.kind] = _compiled_runs(lane, plan)
    runs = plan.compiled[lane.kind]
    limits = [plan.runs[n].strained_limits if strained else plan.runs[n].limits for n in numbers]
    return {
        "program": b"",
        "runs": [runs[number] for number in numbers],
        "files": plan.files,
        "packages": plan.packages,
        "seed": plan.seed,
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


def _compiled_runs(lane: Lane, plan: Plan) -> list[bytes]:
    def request(run: Run) -> dict[str, Any]:
        return asdict(run) | {
            name: records.pack(records.Limits, **asdict(getattr(run, name)))
            for name in ("limits", "strained_limits")
        }

    runs = compiled(lane, list(map(request, plan.runs)))
    if stop := next((facts.stop for facts, _ in runs if facts.stop), None):
        raise SandboxError(say("A check could not be compiled: {cause}", cause=stop.message))
    return [code for _, code in runs]


class _Visit:
    """One program's time on a lane."""

    def __init__(
        self,
        lane: Lane,
        source: str,
        facts: Facts,
        program: bytes,
        plan: Plan,
        terminal: Terminal | None,
    ) -> None:
        self.lane, self.source, self.plan = lane, source, plan
        self.listener = _listener(terminal) if terminal else None
        self.results: dict[int, RunResult] = {}
        self.sent: dict[int, bytes] = {}
        self.deaths = 0
        self.facts, self.program = facts, program

    def observe(self) -> Observation:
        facts = self.facts
        if facts.stop is not None:
            return Observation(refusal=facts.stop)
        runs, writes = self.plan.runs, self.plan.files or _WRITES.search(self.source)
        if writes:
            _require_room(self.plan)  # Before as well, since room may be made while it runs.
        for secret in False, True:
            pending = [number for number, run in enumerate(runs) if run.secret == secret]
            while pending:
                self.run(pending[:1] if facts.own_process else pending)
                pending = [number for number in pending if number not in self.results]
        if writes:
            _require_room(self.plan)
        numbers = range(len(runs))
        whole = len(self.sent) == len(runs) and not self.deaths
        sent = tuple([self.sent[n] for n in numbers]) if whole else ()
        return Observation(None, tuple([self.results[n] for n in numbers]), facts.given, sent)

    def run(self, numbers: list[int]) -> None:
        """Give these runs to one child, and record at least the first one's result."""
        if self.deaths >= _MAX_DEATHS:
            self.results.update(dict.fromkeys(numbers, RunResult(stop=self.last_death)))
            return
        strained = any(it.stop and it.stop.is_limit for it in self.results.values())
        job = job_for(self.lane, self.plan, numbers, strained=strained)
        job |= {"program": self.program, "live": self.listener is not None}
        outcome = self.lane.run(job, self.listener)
        lines = iter(outcome.lines)
        for number in numbers:
            if len(line := next(lines, b"")) < _SHORT_RESULT:
                self.sent[number], result = line, _read_short_result(line)
            else:
                result = read_result(line)
            if result is None:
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
            self.program = compile_programs(self.lane, [self.source], self.plan, stack[0][1])[0][1]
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


# A class's attempts differ far more in their text than in what they do.
_read_short_result = lru_cache(maxsize=256)(read_result)


def _listener(terminal: Terminal) -> Listener:
    def listen(line: bytes) -> bytes | None:
        try:
            part = msgspec.json.decode(line, type=Part)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return None
        answer = terminal(part)
        return marshal.dumps(answer) if part.kind in ("ask", "sleep") else None

    return listen
