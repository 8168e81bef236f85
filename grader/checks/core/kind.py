"""What a kind of check provides."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from grader.checks.core.spellings import Spelling

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence
    from grader.checks.core.failure import Failure
    from grader.checks.core.trial import Expected, Judging, Trial
    from grader.exercise.model import Check, Exercise
    from grader.sandbox.plan import Capture, Run
    from grader.source import Program
    from grader.text import Text

    #: One of the check's keys, and what is wrong with it.
    KeyFault = tuple[str, Text]


class Kind(Struct, frozen=True):
    """A subclass's fields are its keys in `exercise.toml`, and an instance holds one check's.

    Each field needs a default. Only `descriptions`, and one of `failure` and `source_failures`,
    must be written.
    """

    #: Where several kinds fail on one example, the pupil hears of the one with the lowest rank.
    rank: ClassVar[int] = 100
    #: Whether it is the kind of a check that names no kind.
    is_default: ClassVar[bool] = False
    #: Whether it needs the program to run to its end, when the check has no `value`.
    needs_whole_run: ClassVar[bool] = True
    reads_output: ClassVar[bool] = False
    #: The packages that an exercise with such a check gets, whether or not it names them.
    packages: ClassVar[tuple[str, ...]] = ()
    spellings: ClassVar[dict[str, Spelling]] = {}
    #: The type that `learn` gives.
    learns: ClassVar[Any] = None
    #: Modules of rules to try when an exception or a limit stopped such a check.
    stop_symptoms: ClassVar[tuple[str, ...]] = ()

    # Writing the exercise.

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        """A sentence on each key, for a teacher's editor."""
        raise NotImplementedError

    def applies(self, check: Check) -> bool:
        return self != type(self)()

    def faults(self, check: Check) -> Iterable[KeyFault]:
        """What is wrong with the keys, as far as shows without running anything."""
        return ()

    # Making the answer key.

    def captures(self) -> tuple[Capture, ...]:
        """What the sandbox must collect after a run, besides its output and its values."""
        return ()

    def planned(self, run: Run, exercise: Exercise) -> Run:
        """The check's run, with whatever this kind makes from the whole exercise."""
        return run

    @property
    def spelled_value(self) -> str | None:
        """A Python literal that is expected in place of the solution's value."""
        return None

    @classmethod
    def learn(cls, solution: Program, examples: Sequence[Expected]) -> Any:
        """Plain data for the answer key, from the examples of all the exercise's checks."""
        return None

    def unusable(self, examples: Sequence[Expected]) -> KeyFault | None:
        """Why the solution's results could not tell a right attempt from a wrong one."""
        return None

    # Judging.

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        """Compare what the attempt did on one example with what it should have done."""
        return None

    def source_failures(self, first: Trial, judging: Judging) -> Iterable[Failure]:
        """What is wrong with the program's text, whatever its examples gave."""
        return ()

    def accepts_equal_results(self) -> bool:
        """Whether results that `==` the solution's surely pass."""
        return True

    # Searching for a fix. `failure` is asked about one example alone, once for each new result.

    def exact_run(self, run: Run, examples: Sequence[Expected]) -> Run | None:
        """A run on which this kind passes just when `value` gives what the solution's does.

        The search then need not ask `failure`. It must not, if that uses `judging.sandbox`.
        """
        return None

    def generalised(self, expected: Expected) -> Kind | None:
        """What to judge by on other inputs than this example's. None if they say nothing."""
        return None

    # Explaining.

    @property
    def question(self) -> Hashable:
        """Hints look for patterns over the checks that have equal questions. None asks nothing."""
        return type(self)

    def wanted(self, expected: Expected, *, reveal: bool) -> str | None:
        """The report's `expected`, for an example that was stopped."""
        return None

    def after_stop(self, evidence: Evidence) -> list[Text]:
        """What to add to the explanation of an exception in the check's `value`."""
        return []
