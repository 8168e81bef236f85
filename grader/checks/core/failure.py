"""One example that went wrong, and how. Each kind of check has its own subclasses."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from grader.checks.core.line_comparison import Difference
from grader.checks.core.result_lines import of_value
from grader.checks.core.trial import Trial
from grader.report import Artifact, Hint, Table, Wording
from grader.sandbox.observation import RunResult, Stop
from grader.sandbox.plan import Capture
from grader.text import Text, joined, say

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence

#: Runs one example again with a capture, and gives the solution's result and the attempt's.
Rerun = Callable[[Capture], tuple[RunResult, RunResult]]


class Failure(Struct, frozen=True, eq=False):
    """A subclass must have a `name` and `outcome`. The rest makes reports and hints better."""

    trial: Trial

    #: The id of its plain hint is `wrong-` and this. It is also the key that is at fault.
    name: ClassVar[str]
    #: The modules of rules to try on it, the most telling first.
    symptoms: ClassVar[tuple[str, ...]] = ()
    #: False for a fault in the program's text, which no example shows.
    shows_in_a_run: ClassVar[bool] = True
    #: False where the work may be done in any order, so that a trace of its steps would mislead.
    is_traced: ClassVar[bool] = True

    # For the report.

    def sides(self, *, reveal: bool) -> tuple[str | None, str | None]:
        """What was expected, and what the attempt gave. `reveal` is for the teacher."""
        return None, None

    def artifacts(self) -> tuple[Artifact | None, Artifact | None]:
        """The same two as tables or images."""
        return None, None

    def pictures(self, rerun: Rerun) -> tuple[Artifact | None, Artifact | None]:
        """Artifacts that are slow to make. They are asked for only when a person will look."""
        return self.artifacts()

    def tables(self) -> dict[str, Table]:
        """The database's tables, if they held other rows than the exercise's own."""
        return {}

    def given_answer(self) -> object:
        """What the attempt gave, free of its wording. Attempts with one mistake agree on it."""
        return self.sides(reveal=False)[1]

    def solution_fault(self) -> tuple[str, Text]:
        """The key at fault and the cause, when it is the solution that fails like this."""
        expected, actual = self.sides(reveal=True)
        return self.name, say(
            "The solution disagrees with this check: it gives `{actual}`, "
            "and the check expects `{expected}`.",
            actual=actual,
            expected=expected,
        )

    # For hints.

    def outcome(self, evidence: Evidence) -> Text:
        """What happened, and what should have."""
        raise NotImplementedError

    def pointer(self) -> list[Text]:
        """Where the first difference is, when that is not plain to see."""
        return []

    def hint(self, evidence: Evidence) -> Hint:
        """The failing example, with the data that it needs and its first difference."""
        text = joined(*evidence.setting, self.outcome(evidence), *self.pointer())
        return Hint(f"wrong-{self.name}", text)

    def line(self, evidence: Evidence) -> int | None:
        """The line that the result came from, where the code leaves no doubt about it."""
        return of_value(evidence) if self.trial.check.value is not None else None

    # For the symptoms that kinds share.

    @property
    def stop(self) -> Stop | None:
        return None

    @property
    def values(self) -> tuple[Any, Any] | None:
        """The right value and the pupil's, if two values were compared."""
        return None

    @property
    def difference(self) -> Difference | None:
        """Where the output first goes wrong, if printed text was compared."""
        return None

    def printed_numbers(self) -> tuple[str, str] | None:
        """The right number and the pupil's as they are printed, if that is all that is wrong."""
        return None

    def is_cut_short(self) -> bool:
        """Whether this is what a program leaves when it ends too soon."""
        return False


class Undecided(Failure, frozen=True, eq=False):
    """Neither right nor wrong, until the teacher has read this wording."""

    wording: Wording

    name = "undecided"

    def outcome(self, evidence: Evidence) -> Text:
        return say(
            "The grader cannot tell what your program's words mean, so your teacher will read "
            "them. This is neither a pass nor a mistake. For a verdict now, use the task's words."
        )

    def hint(self, evidence: Evidence) -> Hint:
        return Hint(self.name, self.outcome(evidence))
