"""The limits that a solution gets, and those that follow from it for an attempt."""

from msgspec.structs import replace

from grader.exercise.model import Exercise, RaisedLimits
from grader.sandbox.execution import observe
from grader.sandbox.observation import Cost, Observation
from grader.sandbox.plan import Limits, Plan, Run

#: An attempt may take this many times the solution's steps or time, if that is above the floor.
SLOWER_BY = 200
#: Below this, the solution's processor time is mostly the sandbox's own, and says nothing.
MEASURABLE_SECONDS = 0.003
_MAX_SECONDS = 120


def solution_limits(raised: RaisedLimits) -> Limits:
    return raised_limits(Limits(steps=100_000_000, finite_rounds=1, seconds=10), raised)


def plan_for_attempts(exercise: Exercise, plan: Plan, solved: Observation) -> Plan:
    """The same runs, with limits set by what the solution needed."""
    usual, raised, costs = Run(), exercise.limits, _warm_costs(exercise, plan, solved)
    runs = tuple(
        replace(
            run,
            limits=_scaled(raised_limits(usual.limits, raised), *cost),
            strained_limits=_scaled(usual.strained_limits, *cost),
        )
        for run, cost in zip(plan.runs, costs, strict=True)
    )
    return replace(plan, runs=runs, measure=False)


def raised_limits(limits: Limits, raised: RaisedLimits) -> Limits:
    return replace(
        limits,
        steps=max(limits.steps, raised.steps),
        # Steps come at some tens of millions a second, and more of them need the time to be taken.
        seconds=min(max(limits.seconds, raised.seconds, raised.steps / 2e6), _MAX_SECONDS),
        patience=max(raised.seconds, raised.steps / 5e7),
        sleep=max(limits.sleep, raised.sleep_seconds),
        output=max(limits.output, raised.output_kb << 10),
    )


def _scaled(limits: Limits, cost: Cost, warm_seconds: float) -> Limits:
    # A solution that leaves its work to built-ins takes few steps, so its time counts as well.
    slower = SLOWER_BY * warm_seconds if warm_seconds > MEASURABLE_SECONDS else 0
    return replace(
        limits,
        steps=max(limits.steps, SLOWER_BY * cost.steps),
        patience=min(max(limits.patience, slower * 0.75), _MAX_SECONDS),
        seconds=min(max(limits.seconds, 2 * slower, 10 * cost.seconds), _MAX_SECONDS),
        output=max(limits.output, 4 * cost.output),
    )


def _warm_costs(exercise: Exercise, plan: Plan, first: Observation) -> list[tuple[Cost, float]]:
    """Each run's cost, and its seconds once its imports are done and without a chance delay."""
    costs = [run.cost or Cost(0, 0, 0) for run in first.runs]
    warm = [cost.seconds for cost in costs]
    doubted = [n for n, seconds in enumerate(warm) if MEASURABLE_SECONDS < seconds < 0.5]
    if doubted:
        again = replace(plan, runs=tuple(plan.runs[n] for n in doubted * 2))
        for n, run in zip(doubted * 2, observe(exercise.solution, again).runs, strict=True):
            warm[n] = min(warm[n], run.cost.seconds) if run.cost else warm[n]
    return list(zip(costs, warm, strict=True))
