"""Search the settings of a switchboard for candidates that pass, and send only their numbers.

`programs` are the solution and the switchboard (see `grader.feedback.repair.metaprogram`). This
child never grades: its comparisons are quick and lenient, and the judge has the last word.
"""

from __future__ import annotations

import builtins
import marshal
import sys
from collections import defaultdict

from grader.sandbox.guest.protocol.encoding import TOO_LARGE, json_line
from grader.sandbox.guest.protocol.records import Limits, Program, Run, pack
from grader.sandbox.guest.runtime.meter import Meter
from grader.sandbox.guest.runtime.runner import Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    #: Whether a run passed, what it gave, and the switches that it read.
    Outcome = tuple[bool, Any, frozenset[int]]
    Candidate = tuple[int, ...]

#: A goal guides the search, must hold, belongs to a later TODO, or is no check's at all.
PROBE, REQUIRED, LATER, WIDER = range(4)
MAX_LINES_SENT = 40

#: Work is counted in calls of a function. A run, and a turn of a loop, cost about this many more.
_RUN_WORK, _TURN_WORK, _LIMIT_WORK = 20, 4, 100_000
#: Tidying the folder costs this much, and a call inside NumPy or pandas this many.
_FOLDER_WORK, _LIBRARY_WORK = 1500, 2
_ITEMS_A_CALL = 10
#: Backstops, for one run and for all, against work that nothing here can count.
_SECONDS, _ALL_SECONDS = 0.5, 5
_TOO_LARGE = {"opaque": TOO_LARGE}
#: Added to a candidate's cost for each edit, and for disagreeing with the solution at all.
EDIT_COST, _NARROW = 2, 8
#: Several edits that disagree with the solution more than this have met the checks by chance.
FLUKE = 0.3
_PUNCTUATION = str.maketrans(dict.fromkeys("!\"#$%&'()*+,/:;<=>?@[]^`{|}~।₹", " "))


class _OutOfWorkError(Exception):
    pass


class _CurtMeter(Meter):
    in_all = 0.0

    def tick(self, seconds: float) -> None:
        _CurtMeter.in_all += seconds
        super().tick(seconds)

    def out_of_steps(self) -> None:
        self.halt("StepLimit")


class _CurtRunner(Runner):
    """Says nothing of an error but its type, since describing one costs more than a run."""

    steps = 0

    def stop_for(self, error: BaseException | None, *, detailed: bool) -> dict[str, Any] | None:
        if self.meter.stop is not None or error is None:
            return self.meter.stop
        return {"type": type(error).__name__, "class": type(error)}

    def account(self) -> None:
        self.steps += self.meter.steps


class Goal:
    """One example. `wanted` is None where the solution alone can say what should be printed."""

    run: int
    draw: int
    weight: int
    #: The judge's word on the program as it stands, if it has given one.
    judged: bool | None
    raises: str | None
    tolerance: float | None
    any_order: bool
    reading: str
    wanted: list[str] | None
    rivals: frozenset[str]

    def __init__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        self.prepared: Run | None = None
        self.drawn = b""
        self.solved: Any = None
        self.own: Any = None
        self.loose = False

    def met_by(self, result: Any) -> bool:
        stop, value, transcript, file = result
        if self.judged is not None and result == self.own:
            return self.judged
        if stop or self.raises:
            return self.raises in stop
        if value != self.solved[1] and not (self.loose and self.alike(self.solved[1], value)):
            return False
        if file != self.solved[3] and not self.alike(_words(self.solved[3]), _words(file)):
            return False
        return not self.reading or self.printed(transcript)

    def alike(self, expected: Any, actual: Any) -> bool:
        if type(expected) is dict and type(actual) is dict and expected.keys() == actual.keys():
            unordered = expected.keys() & {"set", "frozenset", "dict"}
            sides = ([*it.values()] for it in (expected, actual))
            return self.alike(*(sorted(it[0], key=repr) if unordered else it for it in sides))
        if type(expected) is list and type(actual) is list:
            if self.any_order:
                expected, actual = sorted(expected, key=repr), sorted(actual, key=repr)
            return len(expected) == len(actual) and all(map(self.alike, expected, actual))
        if type(expected) in (int, float) and type(actual) in (int, float):
            slack = (self.tolerance or 0) + 1e-9 * max(1, abs(expected))
            return bool(abs(expected - actual) <= slack)
        return bool(expected == actual)

    def printed(self, transcript: Any) -> bool:
        lines, wanted = _lines(transcript), self.wanted
        if self.reading == "answers":
            numbers = [it for it in _words("\n".join(_lines(self.solved[2]))) if type(it) is float]
            answers = numbers if wanted is None else _words(" ".join(wanted))
            return self.in_order(answers, _words("\n".join(lines)), self.alike)
        wanted = _lines(self.solved[2]) if wanted is None else wanted
        prompts = sum(part[0] == "ask" and not part[1] for part in transcript)
        if self.reading == "output" and len(lines) > len(wanted) + prompts:
            return False
        return self.rivals.isdisjoint(lines) and self.in_order(wanted, lines, self.same_line)

    def same_line(self, wanted: str, line: str) -> bool:
        inexact = "." in line and (self.tolerance is not None or len(line) + len(wanted) > 24)
        words = inexact and line != wanted and line.count(" ") == wanted.count(" ")
        return line == wanted or (words and self.alike(_words(wanted), _words(line)))

    def in_order(self, wanted: list[Any], found: list[Any], same: Any) -> bool:
        rest = iter(found)
        return all(
            any(same(one, it) for it in (found if self.any_order else rest)) for one in wanted
        )


def _lines(transcript: Any) -> list[str]:
    parts = [part for part in transcript if part[0] != "error"]
    text = ""
    for part in parts:
        # An unfinished line before a bare `input()` is a prompt.
        prompted = part[0] == "ask" and not part[1]
        text = text[: text.rfind("\n") + 1] if prompted else text + part[1] * (part[0] == "out")
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _words(text: Any) -> Any:
    if type(text) is not str:
        return text
    words = (word.rstrip(".") for word in text.translate(_PUNCTUATION).split())
    plain = ((word, word.removeprefix("-").replace(".", "", 1)) for word in words)
    return [float(word) if digits.isdecimal() else word for word, digits in plain]


def _limit(run: Run, turns: float, output: int, seconds: float) -> None:
    run.limits = run.strained_limits = pack(
        Limits,
        steps=int(turns),
        seconds=seconds,
        sleep=Limits(run.limits).sleep,
        output=output,
    )


class Bench:
    """Runs one candidate on one goal, and keeps count of the work."""

    def __init__(self, runner: Runner, programs: list[bytes], payload: dict[str, Any]) -> None:
        runner.__class__, runner.meter.__class__ = _CurtRunner, _CurtMeter
        runner.meter.describe = lambda kind, message, frames: {"type": kind}
        self.runner: Any = runner
        self.solution, self.board = (Program(marshal.loads(it)) for it in programs)
        self.solution.reaches_out = self.board.reaches_out = payload["writes"]
        self.may_crash: bool = payload["may_crash"]
        self.left: float = payload["work"]
        self.switches: dict[int, int] = defaultdict(int)
        setattr(builtins, payload["switches"], self.switches)
        #: Whether the attempt itself met no limit, and so is slow at worst.
        self.ends: bool = payload["ends"]
        has_files = payload["writes"] or bool(runner.job.files)
        self.least_work = _RUN_WORK + payload["top_level"] + _FOLDER_WORK * has_files
        self.run_work: dict[int, int] = {}

    def prepare(self, goal: Goal) -> None:
        """Learn what the solution gives, and allow candidates a few times the steps it took."""
        goal.prepared = run = Run(marshal.loads(self.runner.job.runs[goal.run]))
        goal.drawn = marshal.dumps([run.draws[goal.draw]])
        run.reaches_out = self.board.reaches_out
        seconds = Limits(run.limits).seconds
        _limit(run, self.left / _TURN_WORK / 4, 1 << 16, seconds)
        goal.solved = self.result(self.solution, goal)
        shown = repr(goal.solved[1])
        inexact = "." in shown or "e-" in shown or "'dict'" in shown or "set'" in shown
        goal.loose = inexact or goal.any_order or goal.tolerance is not None
        turns, output = 150 + 16 * self.runner.steps, 2000 + 4 * len(repr(goal.solved[2]))
        _limit(run, self.left / _TURN_WORK / 4 if self.ends else 20 * turns, 10 * output, seconds)
        self.switches.clear()
        goal.own = self.result(self.board, goal)
        if goal.run not in self.run_work:
            unseen = self.weigh(self.solution if goal.own[0] else self.board, goal)
            self.run_work[goal.run] = self.least_work + unseen
            self.left -= 3 * unseen
        if not goal.own[0]:
            turns = max(turns, 3 * self.runner.steps)
            output = max(output, 2 * len(repr(goal.own[2])))
        _limit(run, turns, output, _SECONDS)

    def weigh(self, program: Program, goal: Goal) -> int:
        """The work of a run that takes no steps: calls inside libraries, and `sum(range(n))`."""
        events: list[None] = []
        ranges: list[range] = []
        real_range = range

        def noted_range(*bounds: int) -> range:
            ranges.append(real_range(*bounds))
            return ranges[-1]

        vars(builtins)["range"] = noted_range
        sys.setprofile(lambda *event: events.append(None))
        try:
            self.result(program, goal)
        finally:
            sys.setprofile(None)
            vars(builtins)["range"] = real_range
        calls = len(events) // 2 * (_LIBRARY_WORK if self.runner.job.packages else 1)
        return calls + sum(len(it[: 10**9]) for it in ranges) // _ITEMS_A_CALL

    def result(self, program: Program, goal: Goal) -> Any:
        """The names of what stopped it, its value, its transcript and its file."""
        runner, run = self.runner, goal.prepared
        assert run is not None
        if self.left <= 0 or _CurtMeter.in_all > _ALL_SECONDS:
            raise _OutOfWorkError
        runner.program, runner.steps, run.draws = program, 0, marshal.loads(goal.drawn)
        result = runner.run(run)
        self.left -= self.run_work.get(goal.run, 0) + runner.steps * _TURN_WORK
        call = result["calls"][0] if run.value else result
        stop = call.get("stop") or (None if self.may_crash else result.get("stop"))
        names: tuple[str, ...] = ()
        if stop := stop if run.value or not self.may_crash else None:
            kinds = stop["class"].__mro__ if "class" in stop else ()
            names = stop["type"], *[it.__name__ for it in kinds if goal.raises]
        for it in call, result:
            if "stop" in it and it["stop"]["type"] in ("MemoryError", "TimeLimit"):
                self.left -= _LIMIT_WORK
        value = call.get("value")
        if type(value) in (list, dict):
            self.left -= _LIMIT_WORK if value == _TOO_LARGE else len(value)
        return (
            names,
            value,
            call.get("transcript", ()) if goal.reading else (),
            result.get("captured"),
        )

    def outcome(self, setting: dict[int, int], goal: Goal) -> Outcome:
        if goal.prepared is None:
            self.prepare(goal)
        self.switches.clear()
        self.switches.update(setting)
        result = self.result(self.board, goal)
        # A variation that the solution cannot handle is outside the task.
        passed = goal.met_by(result) or (goal.weight == WIDER and bool(goal.solved[0]))
        return passed, result, frozenset(self.switches)


class Search:
    """Best first: extend the candidate that fails least by each edit that its failure ran past."""

    def __init__(self, runner: Runner, programs: list[bytes], payload: dict[str, Any]) -> None:
        self.send = runner.send
        self.bench = Bench(runner, programs, payload)
        self.goals = [Goal(it) for it in payload["goals"]]
        columns = zip(*payload["edits"], strict=True)
        self.costs, self.sizes, self.settings, self.needed, self.places = columns
        self.lines, self.work = payload["lines"], payload["work"]
        #: The pupil's statements that run. A fix should leave them running.
        self.used: frozenset[int] = payload["own_sites"]
        self.at_site: dict[int, list[int]] = defaultdict(list)
        for edit, setting in enumerate(self.settings):
            for site in setting:
                self.at_site[site].append(edit)
        self.waiting: list[tuple[float, Candidate, dict[Goal, Outcome]]] = []
        self.tried: set[Candidate] = set()
        self.behaviours: dict[str, int] = defaultdict(int)
        self.finalists: list[set[int]] = []
        self.best = float("inf")
        self.reserve = self.work // 2
        self.saved = 0.0
        self.leads: list[tuple[float, int]] = []

    def run(self) -> None:
        try:
            probes = [it for it in self.goals if it.weight == PROBE]
            known = {it: self.bench.outcome({}, it) for it in probes}
            self.used &= frozenset().union(*(it[2] for it in known.values()))
            self.extend((), known)
            # Half of the work is kept for following the leads.
            while self.waiting and self.bench.left + self.saved > self.work / 2:
                self.waiting.sort(key=lambda it: it[:2], reverse=True)
                self.extend(*self.waiting.pop()[1:])
        except _OutOfWorkError:
            return
        finally:
            spare = int(self.bench.left + self.saved) * (_CurtMeter.in_all < _ALL_SECONDS)
            self.send(json_line(["leads", spare, [edit for _, edit in sorted(self.leads)[:10]]]))

    def setting(self, candidate: Candidate) -> dict[int, int]:
        return {site: it for edit in candidate for site, it in self.settings[edit].items()}

    def cost(self, candidate: Candidate) -> float:
        return float(sum(self.costs[it] + EDIT_COST + self.sizes[it] / 2 for it in candidate))

    def extend(self, parent: Candidate, known: dict[Goal, Outcome]) -> None:
        failing = [goal for goal in known if not known[goal][0]]
        if not failing:
            return
        # Whatever mends them all must mend this one, which has the fewest edits in its way.
        target = min(failing, key=lambda it: sum(len(self.at_site[n]) for n in known[it][2]))
        order = [target, *(it for it in failing if it is not target)]
        order += [it for it in known if known[it][0]]
        taken, cost = self.setting(parent), self.cost(parent)
        room = self.lines - sum(self.sizes[it] for it in parent)
        promising = []
        for edit in sorted({it for site in known[target][2] for it in self.at_site[site]}):
            if cost + self.costs[edit] + EDIT_COST > self.best:
                break
            candidate, own = tuple(sorted((*parent, edit))), self.settings[edit]
            if (
                self.sizes[edit] > room
                or candidate in self.tried
                or not taken.keys().isdisjoint(own)
            ):
                continue
            if any(it.issubset(candidate) for it in self.finalists):
                continue
            self.tried.add(candidate)
            outcomes = {it: known[it] for it in known if known[it][2].isdisjoint(own)}
            if not self.passes(taken | own, order, outcomes) or not self.finish(
                candidate, outcomes
            ):
                ours, theirs = outcomes[target], known[target]
                if self.sizes[edit] < room and (ours[0] or _progressed(ours, theirs)):
                    promising.append((candidate, outcomes))
        for candidate, outcomes in promising:
            if self.cost(candidate) + EDIT_COST + 1 < self.best:
                self.keep(candidate, order, outcomes)

    def passes(
        self, setting: dict[int, int], goals: list[Goal], outcomes: dict[Goal, Outcome]
    ) -> bool:
        for goal in goals:
            if goal not in outcomes:
                outcomes[goal] = self.bench.outcome(setting, goal)
            if not outcomes[goal][0]:
                return False
        return True

    def keep(self, candidate: Candidate, goals: list[Goal], outcomes: dict[Goal, Outcome]) -> None:
        setting = self.setting(candidate)
        for goal in goals:
            if goal not in outcomes:
                outcomes[goal] = self.bench.outcome(setting, goal)
        results = [outcomes[it] for it in self.goals if it in outcomes]
        wrong = sum(0 if ok else 1.2 if it[0] else 1 for ok, it, _ in results) / len(results)
        # Candidates that behave alike mostly lead to the same places, so they take turns.
        behaviour = repr([it[1] for it in results])
        repeats = self.behaviours[behaviour]
        self.behaviours[behaviour] += 1
        rank = 10 * wrong + self.cost(candidate) + repeats
        self.waiting.append((rank, candidate, outcomes))
        # A lead is graded in full, which is slow for one that never ends.
        if len(candidate) == 1 and all("StepLimit" not in it[1][0] for it in results):
            self.leads.append((rank, candidate[0]))

    def finish(self, candidate: Candidate, outcomes: dict[Goal, Outcome]) -> bool:
        """Send a candidate that has passed the probes, unless another goal shows it wrong."""
        bench, setting = self.bench, self.setting(candidate)
        # Where runs are slow, the first candidate to get here must not be lost for want of work.
        bench.left, self.saved = bench.left + self.reserve, self.saved - self.reserve
        self.reserve = 0
        due = [it for it in self.goals if it.weight <= REQUIRED]
        for sites in sorted({it for edit in candidate for it in self.needed[edit]}):
            off = dict.fromkeys(sites, 1)
            if not off.keys() <= setting.keys() and self.passes(setting | off, due, {}):
                return True  # It passes without the pupil's loop too, so it is a bypass.
        unused = self.used.difference(*(it[2] for it in outcomes.values()))
        if 2 * len(unused) > len(self.used):
            return True
        if not self.passes(setting, due, others := dict(outcomes)):
            outcomes.update([others.popitem()])
            return False
        wider = [bench.outcome(setting, it)[0] for it in self.goals if it.weight == WIDER]
        disagreement = wider.count(False) / (len(wider) or 1)
        if len(candidate) > 1 and disagreement > FLUKE:
            return True
        score = self.cost(candidate) + EDIT_COST * len(unused)
        score += _NARROW * (bool(disagreement) + disagreement)
        score += not self.passes(setting, [it for it in self.goals if it.weight == LATER], {})

        def is_spare(edit: int) -> tuple[bool, int]:
            rest = self.setting(tuple(it for it in candidate if it != edit))
            return bench.outcome(rest, self.goals[0])[0], self.places[edit]

        self.send(json_line(["finalist", score, sorted(candidate, key=is_spare), disagreement]))
        self.finalists.append(set(candidate))
        self.best = min(self.best, score + 0.5)
        # A better candidate would be near at hand, unless this one only suits the checks.
        unneeded = max(0, bench.left - self.work * (0.25 if disagreement else 0.03))
        bench.left, self.saved = bench.left - unneeded, self.saved + unneeded
        if len(self.finalists) == MAX_LINES_SENT - 1:
            raise _OutOfWorkError
        return True


def _progressed(ours: Outcome, theirs: Outcome) -> bool:
    """Whether a failure has become a different one that is worth following."""
    crashed, had_crashed = ours[1][0], theirs[1][0]
    if crashed and had_crashed:
        return bool(crashed != had_crashed or ours[2] > theirs[2])
    return bool(ours[1] != theirs[1] and (not crashed or ours[2] > theirs[2]))


def main(runner: Runner, programs: list[bytes | None], payload: dict[str, Any]) -> None:
    if all(programs):
        Search(runner, programs, payload).run()  # type: ignore[arg-type]
