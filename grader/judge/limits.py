"""The limits that a solution gets, and those that follow from it for an attempt.

They follow from what the solution does, which is the same on every computer, and never from the
time that it takes.
"""

from math import ceil

from msgspec.structs import replace

from grader.exercise.model import Exercise, RaisedLimits
from grader.exercise.toml_positions import fault
from grader.sandbox.observation import Cost, Observation
from grader.sandbox.plan import Limits, Plan, Run
from grader.text import say

#: An attempt may take this many times the solution's steps, if that is above the floor.
SLOWER_BY = 200
#: About what the quickest steps take. More steps come with the time to take them.
_SECONDS_A_STEP = 20e-9
#: A teacher who raises `steps` gets the time for slow ones.
_SECONDS_A_RAISED_STEP = 500e-9
_MAX_SECONDS = 120
#: Once an attempt has met a limit, its other runs get this part of the `seconds` of `[limits]`.
_STRAINED_SHARE = 4
#: What they get where a package does the work, which takes no steps.
_STRAINED_PACKAGE_SECONDS = 1


def solution_limits(raised: RaisedLimits) -> Limits:
    return raised_limits(Limits(seconds=10), raised)


def plan_for_attempts(exercise: Exercise, plan: Plan, solved: Observation) -> Plan:
    """The same runs, with limits set by what the solution needed. Raises `ExerciseError`."""
    usual, raised = Run(), exercise.limits
    limits = raised_limits(usual.limits, raised)
    seconds = max(
        usual.strained_limits.seconds,
        raised.seconds / _STRAINED_SHARE,
        _STRAINED_PACKAGE_SECONDS if plan.packages else 0,
    )
    strained = replace(usual.strained_limits, seconds=seconds)
    runs = []
    for run, result in zip(plan.runs, solved.runs, strict=True):
        cost = result.cost or Cost(0, 0, 0)
        runs.append(
            replace(run, limits=_scaled(limits, cost), strained_limits=_scaled(strained, cost))
        )
        _require_time_to_spare(exercise, runs[-1].limits, cost)
    return replace(plan, runs=tuple(runs), measure=False)


def raised_limits(limits: Limits, raised: RaisedLimits) -> Limits:
    seconds = max(raised.seconds, raised.steps * _SECONDS_A_RAISED_STEP)
    return replace(
        limits,
        steps=max(limits.steps, raised.steps, int(raised.seconds / _SECONDS_A_STEP)),
        seconds=min(max(limits.seconds, seconds), _MAX_SECONDS),
        sleep=max(limits.sleep, raised.sleep_seconds),
        output=max(limits.output, raised.output_kb << 10),
    )


def _scaled(limits: Limits, cost: Cost) -> Limits:
    steps = SLOWER_BY * cost.steps
    return replace(
        limits,
        steps=max(limits.steps, steps),
        seconds=min(max(limits.seconds, steps * _SECONDS_A_STEP), _MAX_SECONDS),
        output=max(limits.output, 4 * cost.output),
    )


def _require_time_to_spare(exercise: Exercise, limits: Limits, cost: Cost) -> None:
    """Refuse an exercise on which a copy of the solution might pass one day and fail the next."""
    if 2 * cost.seconds > limits.seconds:
        cause = say(
            "The solution takes more than half of the time that an attempt gets. Give its checks "
            "less work, or put `seconds = {seconds}` under `[limits]` in `exercise.toml`.",
            seconds=min(ceil(10 * cost.seconds), _MAX_SECONDS),
        )
        raise fault(exercise.path / exercise.code.solution_file, None, cause)
