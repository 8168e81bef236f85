"""Only the examples of one special kind go wrong."""

from collections.abc import Callable
from math import comb
from typing import Any

from grader.checks.core.evidence import Evidence
from grader.rules import rule
from grader.text import Text, say

Inputs = tuple[Any, ...]
#: The most likely that a pattern may be, if failures fell on the examples at random.
_CHANCE = 0.05
_SIZED = (list, tuple, str, dict, set)


def _only_when(
    evidence: Evidence, special: Callable[[Inputs], object], *, rare: bool = True
) -> bool:
    """Whether every failing example is special. `rare` asks that this be no likely accident."""
    inputs = evidence.trial.expected.inputs
    if not inputs or not special(inputs):
        return False
    failing = set()
    for failure in evidence.wrong():
        inputs = failure.trial.expected.inputs
        if not inputs or not special(inputs):
            return False
        failing.add(repr(inputs))
    tried = {repr(it): special(it) for it in (it.expected.inputs for it in evidence.tried()) if it}
    specials, failed = sum(map(bool, tried.values())), len(failing)
    if not rare:
        return len(tried) - specials >= 2
    return failed >= 2 and comb(specials, failed) / comb(len(tried), failed) <= _CHANCE


def _is_number(it: Any) -> bool:
    return type(it) in (int, float)


def _lists(inputs: Inputs) -> list[Any]:
    return [it for it in inputs if isinstance(it, list | tuple)]


def _numbers(inputs: Inputs) -> list[Any]:
    return [it for items in (inputs, *_lists(inputs)) for it in items if _is_number(it)]


def when_empty(evidence: Evidence) -> Text | None:
    def empty(inputs: Inputs) -> list[Any]:
        return [it for it in inputs if isinstance(it, _SIZED) and not it]

    if not _only_when(evidence, empty, rare=False):
        return None
    failing = (empty(it.trial.expected.inputs or ()) for it in evidence.wrong())
    kinds = sorted({f"`{type(found[0]).__name__}`" for found in failing})
    return say(
        "Only the examples with an empty {kind} go wrong. What does your code do when there is "
        "nothing in it?",
        kind="/".join(kinds),
    )


@rule()
def fails_on_empty(evidence: Evidence) -> Text | None:
    return when_empty(evidence)


@rule()
def fails_on_negative(evidence: Evidence) -> Text | None:
    if not _only_when(evidence, lambda inputs: any(it < 0 for it in _numbers(inputs))):
        return None
    return say("Only the examples with a negative number go wrong.")


@rule()
def fails_on_zero(evidence: Evidence) -> Text | None:
    # Zero as the whole of the data is one example, and its failing alone is telling enough.
    alone = _only_when(evidence, lambda inputs: inputs == (0,), rare=False)
    if not alone and not _only_when(evidence, lambda inputs: 0 in _numbers(inputs)):
        return None
    return say("Only the examples with a 0 go wrong.")


@rule()
def fails_on_capitals(evidence: Evidence) -> Text | None:
    if not _only_when(evidence, lambda it: any(type(s) is str and s != s.lower() for s in it)):
        return None
    return say("Only the examples with a capital letter go wrong.")
