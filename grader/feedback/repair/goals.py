"""Say what the screening child must run, and what a candidate must give there."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from grader.checks.answers import Answers
from grader.checks.core.trial import Expected
from grader.checks.output import Output
from grader.checks.prints import Prints
from grader.feedback.repair.variations import variations
from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.sandbox.guest.tasks.screening import LATER, PROBE, REQUIRED, WIDER
from grader.sandbox.plan import Plan, Run

#: The most examples that guide the search. Only a candidate that passes them meets the others.
_MAX_PROBES = 12
#: A candidate that doubles a list on each turn should fail soon.
_SMALL_MEMORY = 24 << 20


@lru_cache(maxsize=32)
def screening_plan(key: Key) -> tuple[Plan, list[int]]:
    """The key's runs and then some variations, with the check that each variation is like."""
    varied = variations(key)
    runs = list(key.plan.runs)
    for keyed in key.checks:
        for number in keyed.runs:
            runs[number] = _self_judging(runs[number], keyed.check.satisfies)
    runs += [_self_judging(run, key.checks[n].check.satisfies) for n, run in varied]
    roomy = key.plan.packages or key.exercise.limits.memory_mb
    plan = replace(key.plan, runs=tuple(runs), memory=key.plan.memory if roomy else _SMALL_MEMORY)
    return plan, [position for position, _ in varied]


def _self_judging(run: Run, satisfies: str | None) -> Run:
    """Where many answers are right, a run whose value is whether its answer is one of them."""
    if satisfies is None:
        return run
    judge = f"lambda result, math=__import__('math'): bool(({satisfies}\n))"
    return replace(run, value=f"({judge})(({run.value}\n))")


def checks_due(attempt: Attempt) -> int:
    """How many checks must pass for the first problem to be mended: up to the end of its TODO."""
    if attempt.focus is None:
        return len(attempt.verdicts)
    return 1 + max(n for n, it in enumerate(attempt.verdicts) if it.keyed.todo == attempt.todo)


def goals(attempt: Attempt) -> list[dict[str, Any]]:
    """The fields of each `screening.Goal`. The first is the example that the hint is about."""
    key, due = attempt.key, checks_due(attempt)
    ranked = []
    for position, verdict in enumerate(attempt.verdicts):
        failing = verdict.failure.trial.expected if verdict.failure else None
        examples = verdict.keyed.examples
        for n, expected in enumerate(examples):
            judged = False if expected is failing else True if failing is None else None
            # From each check in turn: its failing example, its last, then a spread of the rest.
            turn = 0 if expected is failing else 1 + (len(examples) - 1 - n) * 7 % len(examples)
            rank = position != attempt.focus or turn > 0, position >= due, turn
            ranked.append((rank, _goal(expected, position < due, judged, key)))
    found = [goal for _, goal in sorted(ranked, key=lambda it: it[0])]
    for goal in found[:_MAX_PROBES]:
        goal["weight"] = PROBE if goal["weight"] == REQUIRED else LATER
    for number, position in enumerate(screening_plan(key)[1], len(key.plan.runs)):
        if position < due:
            model = _goal(key.checks[position].examples[0], True, None, key)
            found.append(model | {"run": number, "weight": WIDER, "wanted": None})
    return found


def _goal(expected: Expected, due: bool, judged: bool | None, key: Key) -> dict[str, Any]:
    check = expected.check
    reading, wanted = "", list[str]()
    if whole := check.kind(Output):
        reading, wanted = "output", whole.whole_lines(expected.output)
    elif check.prints:
        reading, wanted = "prints", expected.output.required_lines
    elif answers := check.kind(Answers):
        reading, wanted = "answers", answers.looked_for(expected.output)
    rivals = key.learned[Prints].difference(expected.solution_lines) if check.prints else ()
    return {
        "run": expected.example.run,
        "draw": expected.example.call,
        "weight": REQUIRED if due else LATER,
        "judged": judged,
        "raises": check.raises,
        "tolerance": check.tolerance,
        "any_order": check.any_order,
        "reading": reading,
        "wanted": wanted,
        "rivals": frozenset(rivals),
    }
