"""Make an exercise's answer key by running its solution, and refuse a solution that fails."""

import threading
from collections import OrderedDict

import msgspec
from msgspec.structs import replace

from grader.checks.core.prompts import Prompts
from grader.checks.core.showing import error_line
from grader.checks.core.subjects import subject_of
from grader.code_search import Outline
from grader.errors import ExerciseError
from grader.exercise.model import Exercise
from grader.exercise.toml_positions import fault, fault_at
from grader.judge.attempt import Attempt
from grader.judge.draws import draw_all
from grader.judge.key import Key
from grader.judge.limits import plan_for_attempts
from grader.judge.planning import plan_runs
from grader.judge.verdicts import Verdict
from grader.sandbox.execution import Sandbox, default_sandbox
from grader.sandbox.observation import Observation, Stop
from grader.sandbox.plan import Plan
from grader.source import Program
from grader.text import Text, say

_KEPT = 128
_keys: OrderedDict[tuple[str, str, Sandbox], Key] = OrderedDict()
_lock = threading.Lock()


def answer_key(exercise: Exercise, sandbox: Sandbox | None = None) -> Key:
    """The key, which is kept for the most recently used exercises. Raises `ExerciseError`."""
    sandbox = sandbox or default_sandbox()
    name = exercise.id, exercise.version, sandbox
    with _lock:
        if name in _keys:
            _keys.move_to_end(name)
            return _keys[name]
    key = _solve(exercise, sandbox)
    with _lock:
        key = _keys.setdefault(name, key)
        if len(_keys) > _KEPT:
            _keys.popitem(last=False)
    return key


def _solve(exercise: Exercise, sandbox: Sandbox) -> Key:
    solution = exercise.code.to_check(exercise.solution)
    if refusal := sandbox.run(solution, Plan(())).refusal:
        raise _solution_fault(exercise, refusal)
    checks = list(exercise.all_checks())
    plan, runs = plan_runs(exercise, checks, draw_all(exercise, checks, sandbox))
    measured = sandbox.run(solution, plan)
    for run in measured.runs:
        if run.stop is not None:
            raise _solution_fault(exercise, run.stop)
    key = key_from(exercise, plan_for_attempts(exercise, plan, measured), runs, measured)
    for verdict in Attempt(key, exercise.solution, key.solution, sandbox).verdicts:
        if found := _check_fault(verdict):
            raise fault_at(exercise.path, exercise.toml, (*verdict.keyed.place, found[0]), found[1])
    return key


def key_from(
    exercise: Exercise, plan: Plan, runs: tuple[tuple[int, ...], ...], measured: Observation
) -> Key:
    """The key of a solution that has been run. It is not yet known to pass its own checks."""
    solved = replace(measured, runs=tuple(replace(run, cost=None) for run in measured.runs))
    solution = Program(exercise.solution, exercise.code)
    outline, checks = Outline(solution), [it.check for it in exercise.all_checks()]
    subjects = tuple(subject_of(it, outline) for it in checks)
    key = Key(exercise, plan, solved, runs, subjects, Prompts.of(solution.tree))
    examples = [it for keyed in key.checks for it in keyed.examples]
    kinds = dict.fromkeys(type(kind) for it in checks for kind in it.kinds if kind.learns)
    learning = {it.__name__: msgspec.to_builtins(it.learn(solution, examples)) for it in kinds}
    return replace(key, learning=learning)


def _solution_fault(exercise: Exercise, stop: Stop) -> ExerciseError:
    if stop.type == "InputLimit":
        cause = say("The solution asks for more input than a check's `input` gives it.")
    else:
        cause = say("The solution stops with {error}", error=error_line(stop))
    return fault(exercise.path / exercise.code.solution_file, stop.line, cause)


def _check_fault(verdict: Verdict) -> tuple[str, Text] | None:
    """Why this check could not tell a right attempt from a wrong one, or fails the solution."""
    check, examples = verdict.keyed.check, verdict.keyed.examples
    for expected in examples:
        for name in check.given.keys() - expected.run.replaced.keys():
            return "given", say("The solution never assigns a value to `{name}`.", name=name)
    for kind in check.kinds:
        if found := kind.unusable(examples):
            return found
    return verdict.failure.solution_fault() if verdict.failure else None
