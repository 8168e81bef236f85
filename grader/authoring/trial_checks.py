"""Run a solution on checks that nobody has tried yet, and keep those that it can do."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.checks.core.values import opaque_part
from grader.exercise.model import Check, Exercise
from grader.exercise.validation import check_faults
from grader.judge.key import Key
from grader.judge.planning import plan_runs
from grader.judge.solving import answer_key
from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import RunResult, decode


def with_checks(exercise: Exercise, checks: Sequence[Check]) -> Exercise:
    return replace(exercise, todos=(), mistakes=(), checks=tuple(checks))


def key_for(exercise: Exercise, checks: Sequence[Check]) -> Key:
    return answer_key(with_checks(exercise, checks))


def tried(exercise: Exercise, checks: Sequence[Check]) -> list[Check]:
    """The checks that the solution can do in an ordinary run, each once."""
    valid = list({repr(it): it for it in checks if not any(check_faults(it))}.values())
    if not valid:
        return []
    trial = with_checks(exercise, valid)
    plan, numbers = plan_runs(trial, list(trial.all_checks()), [({},)] * len(valid))
    runs = default_sandbox().run(exercise.solution, replace(plan, measure=False)).runs

    def is_usable(check: Check, run: RunResult) -> bool:
        if run.stop or check.given.keys() - run.replaced.keys():
            return False
        return all(
            it.stop.type == check.raises if it.stop else not opaque_part(decode(it.value))
            for it in run.calls
        )

    return [it for it, own in zip(valid, numbers, strict=True) if is_usable(it, runs[own[0]])]
