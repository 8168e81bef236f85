"""`table`: a table of the database ends up as the solution leaves it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.checks.core.failure import Failure
from grader.checks.core.kind import Kind
from grader.checks.core.spellings import Spelling, as_list
from grader.checks.core.trial import Expected, Judging, Trial
from grader.sandbox.plan import Capture
from grader.text import Text, say

if TYPE_CHECKING:
    from grader.checks.core.kind import KeyFault


class Table(Kind, frozen=True):
    table: tuple[str, ...] = ()

    rank = 60
    spellings = {
        "table": Spelling(as_list, {"type": ["string", "array"], "items": {"type": "string"}})
    }

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {"table": say("A table of the database that must end up as the solution leaves it.")}

    def captures(self) -> tuple[Capture, ...]:
        return tuple(Capture("table", it.lower()) for it in self.table)

    def unusable(self, examples: Sequence[Expected]) -> KeyFault | None:
        from grader.checks.sql.stored_tables import unusable

        return next(filter(None, (unusable(it, examples) for it in self.captures())), None)

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        from grader.checks.sql.stored_tables import failure

        return next(filter(None, (failure(it, trial) for it in self.captures())), None)

    def generalised(self, expected: Expected) -> Table:
        return self


KIND = Table
