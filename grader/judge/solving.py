"""Make an exercise's answer key by running its solution, and refuse a solution that fails."""

import threading
from collections import OrderedDict

from msgspec.structs import replace

from grader.errors import ExerciseError
from grader.exercise.model import Exercise
from grader.exercise.toml_positions import fault, fault_at
from grader.judge import satisfying
from grader.judge.draws import draw_all
from grader.judge.key import Expected, Key, KeyedCheck, call_of
from grader.judge.limits import plan_for_attempts
from grader.judge.planning import plan_runs
from grader.judge.prompts import solution_prompts
from grader.judge.results import result_of
from grader.judge.showing import error_line
from grader.judge.values import opaque_part
from grader.judge.verdicts import Program, Verdict, judge
from grader.sandbox.execution import observe
from grader.sandbox.observation import Observation, Stop
from grader.sandbox.plan import Plan
from grader.text import Text, say

_KEPT = 128
_keys: OrderedDict[tuple[str, str], Key] = OrderedDict()
_lock = threading.Lock()


def answer_key(exercise: Exercise) -> Key:
    """The key, which is kept for the most recently used exercises. Raises `ExerciseError`."""
    name = exercise.id, exercise.version
    with _lock:
        if name in _keys:
            _keys.move_to_end(name)
            return _keys[name]
    key = _solve(exercise)
    with _lock:
        key = _keys.setdefault(name, key)
        if len(_keys) > _KEPT:
            _keys.popitem(last=False)
    return key


def _solve(exercise: Exercise) -> Key:
    if refusal := observe(exercise.solution, Plan(())).refusal:
        raise _solution_fault(exercise, refusal)
    checks = list(exercise.all_checks())
    plan, examples = plan_runs(exercise, checks, draw_all(exercise, checks))
    measured = observe(exercise.solution, plan)
    for run in measured.runs:
        if run.stop is not None:
            raise _solution_fault(exercise, run.stop)
    solved = replace(measured, runs=tuple(replace(run, cost=None) for run in measured.runs))
    program = Program(exercise.solution)
    is_prompt = solution_prompts(program.tree)
    keyed = tuple(
        KeyedCheck(
            placed.check,
            placed.todo,
            placed.place,
            tuple(
                Expected(placed.check, it, solved.runs[it.run], call_of(it, solved), is_prompt)
                for it in own
            ),
            tuple(dict.fromkeys(it.run for it in own)),
        )
        for placed, own in zip(checks, examples, strict=True)
    )
    key = Key(exercise, plan_for_attempts(exercise, plan, measured), keyed, solved)
    for verdict in judge(key, program, solved):
        if found := _unusable(verdict.keyed) or _disagreement(verdict, solved):
            place = (*verdict.keyed.place, found[0])
            raise fault_at(exercise.path, exercise.toml, place, found[1])
    return key


def _solution_fault(exercise: Exercise, stop: Stop) -> ExerciseError:
    if stop.type == "InputLimit":
        cause = say("The solution asks for more input than a check's `input` gives it.")
    else:
        cause = say("The solution stops with {error}", error=error_line(stop))
    return fault(exercise.path / "solution.py", stop.line, cause)


def _unusable(keyed: KeyedCheck) -> tuple[str, Text] | None:
    """Why this check could not tell a right attempt from a wrong one."""
    check = keyed.check
    for expected in keyed.examples:
        for name in check.given.keys() - expected.run.replaced.keys():
            return "given", say("The solution never assigns a value to `{name}`.", name=name)
        opaque = opaque_part(expected.value) or opaque_part(expected.file)
        if opaque is not None and check.satisfies is None:
            return "value", say(
                "The solution's result cannot be compared ({kind}). "
                "Make `value` give plain data of a modest size, with `list(...)` for instance.",
                kind=opaque.kind,
            )
    if check.answers and not any(expected.answers for expected in keyed.examples):
        return "answers", say("The solution prints no numbers here, so nothing would be checked.")
    return None


def _disagreement(verdict: Verdict, solved: Observation) -> tuple[str, Text] | None:
    failure = verdict.failure
    if failure is None:
        return None
    check = verdict.keyed.check
    shown = result_of(verdict, reveal=True)
    if failure.stop is not None:
        return "value", say(
            "With the solution, `{call}` stops with {error}",
            call=shown.call,
            error=error_line(failure.stop),
        )
    if failure.channel == "satisfies":
        for outcome in satisfying.evaluate(verdict.keyed, solved):
            if outcome.stop is not None:
                return "satisfies", say(
                    "`satisfies` stops with {error}", error=error_line(outcome.stop)
                )
    if failure.channel in ("uses", "avoids"):
        cause = say("The solution itself breaks this rule about `{name}`.", name=failure.name)
        return failure.channel, cause
    return "equals" if check.equals else failure.channel, say(
        "The solution disagrees with this check: it gives `{actual}`, "
        "and the check expects `{expected}`.",
        actual=shown.actual,
        expected=shown.expected,
    )
