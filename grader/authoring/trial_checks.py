"""Run a solution on checks that nobody has tried yet, and keep those that it can do."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.checks.core.showing import with_values
from grader.checks.core.trial import Expected, call_of
from grader.checks.core.values import opaque_part
from grader.exercise.model import Check, Exercise
from grader.exercise.validation import check_faults
from grader.judge.draws import draw_all
from grader.judge.key import Key
from grader.judge.planning import examples_of, plan_runs
from grader.judge.solving import answer_key
from grader.sandbox.execution import default_sandbox, observe
from grader.sandbox.observation import Call, RunResult, decode
from grader.sandbox.plan import Limits


def with_checks(exercise: Exercise, checks: Sequence[Check]) -> Exercise:
    return replace(exercise, todos=(), mistakes=(), checks=tuple(checks))


def key_for(exercise: Exercise, checks: Sequence[Check]) -> Key:
    return answer_key(with_checks(exercise, checks))


def tried(exercise: Exercise, checks: Sequence[Check], limits: Limits) -> list[Check | None]:
    """Each check, or None if the solution fails on it. A deliberate `raise` becomes `raises`."""
    # A long drawn value is written cut short, which is no longer Python.
    valid = [it for it in checks if not any(check_faults(it))]
    if not valid:
        return [None] * len(checks)
    trial = with_checks(exercise, valid)
    placed = list(trial.all_checks())
    plan, numbers = plan_runs(trial, placed, draw_all(trial, placed, default_sandbox()))
    examples = [examples_of(plan, it) for it in numbers]
    runs = tuple(replace(run, limits=limits) for run in plan.runs)
    observation = observe(exercise.solution, replace(plan, runs=runs, measure=False))
    lines = exercise.solution.split("\n")

    def usable(check: Check, results: list[tuple[RunResult, Call | None]]) -> Check | None:
        for run, call in results:
            if run.stop or check.given.keys() - run.replaced.keys():
                return None
            if check.value is None:
                continue
            if call and call.stop and len(results) == 1 and call.stop.line:
                deliberate = lines[call.stop.line - 1].lstrip().startswith("raise ")
                return replace(check, raises=call.stop.type, output=False) if deliberate else None
            if call is None or call.stop or opaque_part(decode(call.value)):
                return None
        return check

    verdicts = {
        id(check): usable(
            check, [(observation.runs[it.run], call_of(it, observation)) for it in own]
        )
        for check, own in zip(valid, examples, strict=True)
    }
    return [verdicts.get(id(check)) for check in checks]


def spelled_out(expected: Expected) -> Check:
    """One example as a check of its own, with its drawn values written in."""
    check, draw = expected.check, expected.example.draw
    return replace(
        check,
        value=check.value and with_values(check.value, draw),
        setup=with_values(check.setup, draw),
        input=None if check.input is None else expected.example.input,
        given={
            name: repr(draw[it]) if it in draw else expected.shown_given[name]
            for name, it in check.given.items()
        },
        for_any={},
        examples=Check().examples,
    )
