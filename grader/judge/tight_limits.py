"""Judge a wrong program under tight limits, so that one which loops is soon stopped."""

from msgspec.structs import replace

from grader.judge.key import Key
from grader.sandbox.plan import Limits, Run

#: A program that takes this share of a pupil's allowance, and over the floor, is taken to loop.
_SHARE_OF_STEPS = 10
_MIN_STEPS = 20_000
_MIN_SECONDS = 0.25


def tightened(key: Key) -> Key:
    return replace(key, plan=replace(key.plan, runs=tuple(map(_tightened, key.plan.runs))))


def _tightened(run: Run) -> Run:
    scaled = run.strained_limits
    limits = Limits(
        steps=max(_MIN_STEPS, scaled.steps // _SHARE_OF_STEPS),
        seconds=max(_MIN_SECONDS, scaled.seconds / _SHARE_OF_STEPS),
        sleep=run.limits.sleep,
        output=scaled.output,
    )
    return replace(run, limits=limits, strained_limits=limits)
