"""Check a function that draws random numbers by what it can give, not by what it gave."""

import ast
from collections import Counter

from msgspec.structs import replace

from grader.authoring.trial_checks import key_for, tried
from grader.exercise.model import Check, Exercise
from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.sandbox.execution import default_sandbox, observe
from grader.sandbox.plan import Limits
from grader.source import parse

_SAMPLED = 3000
#: An outcome seen this often in the sample is all but sure to turn up in a right answer's.
_OFTEN = 15
_MAX_LISTED = 12


def seed_dependent(key: Key) -> list[int]:
    """The positions of the checks that the solution itself fails with another seed."""
    solution = key.exercise.solution
    if "random" not in solution:
        return []
    observation = observe(solution, replace(key.plan, seed=key.plan.seed + 1))
    verdicts = Attempt(key, solution, observation, default_sandbox()).verdicts
    return [n for n, verdict in enumerate(verdicts) if verdict.status != "passed"]


def fair_to_chance(exercise: Exercise, checks: list[Check], limits: Limits) -> list[Check]:
    """The checks, with those that expect the solution's own draws replaced, if that can be done."""
    unfair = seed_dependent(key_for(exercise, checks))
    fair = [it for n in unfair if (it := _by_outcomes(exercise, checks[n], limits))]
    return [*fair, *(it for n, it in enumerate(checks) if n not in unfair)] if fair else checks


def _by_outcomes(exercise: Exercise, check: Check, limits: Limits) -> Check | None:
    call = check.value and parse(check.value).body[0]
    if check.for_any or not isinstance(getattr(call, "value", None), ast.Call):
        return None
    repeated = replace(check, value=f"[{check.value} for _ in range({_SAMPLED})]", output=False)
    if tried(exercise, [repeated], limits) != [repeated]:
        return None
    results = key_for(exercise, [repeated]).checks[0].examples[0].value
    if {type(it) for it in results} not in ({int}, {str}, {bool}):
        return None
    counts = Counter(results)
    seen = sorted(counts)
    if min(counts.values()) < _OFTEN:
        return None
    if len(seen) <= _MAX_LISTED:
        return replace(repeated, satisfies=f"sorted(set(result)) == {seen!r}")
    if type(seen[0]) is int and seen[-1] - seen[0] + 1 == len(seen):
        return replace(repeated, satisfies=f"set(result) == set(range({seen[0]}, {seen[-1] + 1}))")
    return None
