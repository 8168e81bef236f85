"""`statement`: a TODO's SQL gives the solution's rows, and leaves the solution's tables.

Every check of an SQL exercise is of this kind. The rest of the folder is imported only for those.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from grader.checks.core.failure import Failure
from grader.checks.core.kind import Kind
from grader.checks.core.trial import Expected, Judging, Trial
from grader.sandbox.plan import Capture, Run
from grader.text import Text, say

if TYPE_CHECKING:
    from grader.checks.core.kind import KeyFault
    from grader.exercise.model import Check, Exercise

CAPTURE = Capture("statements", "setting")
_FOR_PYTHON = ("value", "input", "given", "for_any", "chance")


class Statement(Kind, frozen=True):
    statement: int | None = None

    rank = 5

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {"statement": say("In an SQL exercise, the TODO whose statements are tried.")}

    def faults(self, check: Check) -> Iterable[KeyFault]:
        others = [it.__struct_fields__[0] for it in check.kinds if it is not self]
        for key in others + [it for it in _FOR_PYTHON if getattr(check, it)]:
            yield key, say("`{key}` is for Python. An SQL check needs no keys.", key=key)

    def captures(self) -> tuple[Capture, ...]:
        return (CAPTURE,)

    def planned(self, run: Run, exercise: Exercise) -> Run:
        from grader.checks.sql.setting import planned

        return planned(run, exercise, self.statement or 0)

    def unusable(self, examples: Sequence[Expected]) -> KeyFault | None:
        from grader.checks.sql.judging import unusable

        return unusable(examples[0])

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        from grader.checks.sql.judging import failure

        return failure(trial, judging)

    def source_failures(self, first: Trial, judging: Judging) -> Iterable[Failure]:
        from grader.checks.sql.judging import typed_in

        return typed_in(first, judging)


KIND = Statement
