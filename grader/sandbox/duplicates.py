"""What programs did under one plan, so that a batch need not run the same program twice."""

import re
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from grader.sandbox.observation import Facts, Observation
from grader.sandbox.plan import Plan

_MAX_KEPT = 1024
_MAX_BYTES = 16_384
#: In a result, these may come with a line or with a variable's name.
_PLACED = re.compile(rb'"(?:stop|exit)":\{|\["error"')
#: In a check, these could pass a parameter by name, or ask a function about itself.
_PRYING = re.compile(r"\w\s*=(?!=)|[(,]\s*\*\*|__|\b(?:import|eval|exec|getattr|help|as|with)\b")


class Seen:
    """Knows a program by its compiled code, which comments do not change, or its fingerprint."""

    def __init__(self, plan: Plan) -> None:
        self._kept: dict[object, Observation] = {}
        checks = ((run.setup, run.value or "", *run.given.values()) for run in plan.runs)
        prying = any(_PRYING.search(it) for check in checks for it in check)
        files = [*plan.files, *(name for run in plan.runs for name in run.files)]
        self.uses_fingerprints = not prying and not any(it.endswith(".py") for it in files)

    def observation(
        self, program: bytes, facts: Facts, observe: Callable[[], Observation]
    ) -> Observation:
        exact, alike = (
            (it, facts.own_process, *facts.given) for it in (program, facts.fingerprint)
        )
        if known := self._kept.get(exact) or self._kept.get(alike):
            return replace(known, given_lines=facts.given)
        observation = observe()
        encoded = msgspec.json.encode(observation.runs)
        if len(program) + len(encoded) < _MAX_BYTES and b'"Crashed"' not in encoded:
            if len(self._kept) >= _MAX_KEPT:
                self._kept.clear()
            is_general = facts.fingerprint and not _PLACED.search(encoded)
            self._kept[alike if is_general else exact] = observation
        return observation
