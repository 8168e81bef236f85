"""Find out cheaply whether a program fails: a few runs at a time, under tight limits."""

from itertools import zip_longest

from msgspec.structs import replace

from grader.judge.attempt import Attempt
from grader.judge.key import Key
from grader.sandbox.execution import default_sandbox, observe
from grader.sandbox.plan import Limits, Run

#: A program that takes this share of a pupil's allowance, and over the floor, is taken to loop.
_SHARE_OF_STEPS = 10
_MIN_STEPS = 20_000
_MIN_SECONDS = 0.25
#: Most wrong programs fail early, so the first groups of runs are small.
_GROUPS = (slice(0, 2), slice(2, 10), slice(10, 40), slice(40, None))


def tightened(run: Run) -> Run:
    scaled = run.strained_limits
    limits = Limits(
        steps=max(_MIN_STEPS, scaled.steps // _SHARE_OF_STEPS),
        finite_rounds=1,
        seconds=max(_MIN_SECONDS, scaled.seconds / _SHARE_OF_STEPS),
        sleep=run.limits.sleep,
        output=scaled.output,
    )
    return replace(run, limits=limits, strained_limits=limits)


class Screen:
    def __init__(self, key: Key) -> None:
        self._key = key
        in_turn = zip_longest(*(keyed.runs for keyed in key.checks))
        order = [number for turn in in_turn for number in turn if number is not None]
        self._stages = [
            (numbers, replace(key.plan, runs=tuple(tightened(key.plan.runs[n]) for n in numbers)))
            for group in _GROUPS
            if (numbers := order[group])
        ]

    def failing(self, source: str) -> Attempt | None:
        """The program, judged as far as its first failure. None if it passes every check."""
        for numbers, plan in self._stages:
            observation = observe(source, plan)
            if observation.refusal is None:
                # The solution's results stand in for the runs that were left out.
                runs = dict(enumerate(self._key.solution.runs))
                runs.update(zip(numbers, observation.runs, strict=True))
                observation = replace(observation, runs=tuple(runs.values()), sent=())
            attempt = Attempt(self._key, source, observation, default_sandbox())
            if not attempt.passed:
                return attempt
        return None
