"""Evaluate a `satisfies` expression on an attempt's results, in a process of its own."""

from grader.checks.core.trial import Expected, Judging, KeyedCheck, Trial
from grader.sandbox.observation import Call
from grader.sandbox.plan import Plan, Run

#: The condition of a check that is only about what the call prints or writes.
ANY_RESULT = "True"


def evaluated(condition: str, trial: Trial, judging: Judging) -> Call:
    """Its value is True if this example's result satisfies the condition."""
    if condition == ANY_RESULT:
        return Call(True)
    keyed = next(it for it in judging.checks if it.check is trial.check)
    return judging.once(_on_every_example, condition, keyed).get(trial.expected, Call())


def _on_every_example(judging: Judging, condition: str, keyed: KeyedCheck) -> dict[Expected, Call]:
    draws = tuple(
        it.expected.example.draw | {"result": it.call.value if it.call else None}
        for it in map(judging.trial, keyed.examples)
    )
    run = Run(value=f"bool(({condition}\n))", draws=draws, plain=("result",))
    calls = judging.sandbox.run("import math", Plan((run,))).runs[0].calls
    return dict(zip(keyed.examples, calls, strict=False))
