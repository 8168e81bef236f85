"""Which number stands for heads is the pupil's own affair, so loaded dice may be renumbered."""

from collections.abc import Iterator

from msgspec.structs import replace

from grader.sandbox.plan import Plan

_HIGHEST = 0.9999
#: Whether to turn the faces round, and how far to move them on: every order of two or of three.
_NUMBERINGS = [(True, 0), (False, 0.3334), (False, 0.6667), (True, 0.3334), (True, 0.6667)]


def renumbered(plan: Plan) -> Iterator[Plan]:
    """The plan with its dice numbered in other ways. There are none if it loads no dice.

    A program that passes under one of these produces what the solution does, and as often.
    """
    for is_turned, shift in _NUMBERINGS if any(it.chance for it in plan.runs) else ():
        runs = []
        for run in plan.runs:
            places = (max(_HIGHEST - it, 0) if is_turned else it for it in run.chance)
            runs.append(replace(run, chance=tuple((it + shift) % 1 for it in places)))
        yield replace(plan, runs=tuple(runs))
