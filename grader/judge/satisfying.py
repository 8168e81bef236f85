"""Evaluate a `satisfies` expression on an attempt's results, in a process of its own."""

from grader.judge.key import KeyedCheck, call_of
from grader.sandbox.execution import observe
from grader.sandbox.observation import Call, Observation
from grader.sandbox.plan import Plan, Run


def evaluate(keyed: KeyedCheck, observation: Observation) -> tuple[Call, ...]:
    calls = [call_of(expected.example, observation) for expected in keyed.examples]
    draws = tuple(
        expected.example.draw | {"result": call.value if call else None}
        for expected, call in zip(keyed.examples, calls, strict=True)
    )
    run = Run(value=f"bool(({keyed.check.satisfies}\n))", draws=draws, plain=("result",))
    return observe("import math", Plan((run,))).runs[0].calls


def unsatisfied(keyed: KeyedCheck, observation: Observation) -> set[int]:
    """The positions of the examples whose result fails the expression, or makes it raise."""
    if keyed.check.satisfies is None:
        return set()
    results = evaluate(keyed, observation)
    return {
        n for n in range(len(keyed.examples)) if n >= len(results) or results[n].value is not True
    }
