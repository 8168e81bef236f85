"""What can be wrong with an attempt's answers, or in doubt."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Problem = Literal[
    "missing",  # A value is not there.
    "wrong",  # Another value is in its place.
    "extra",  # A value stands where there should be none.
    "order",  # A series is in another order.
    "swapped",  # Two values have each other's labels.
    "pattern",  # A row of a pattern differs.
    "unsaid",  # A message is not there.
    "inverted",  # The message belongs to other inputs.
    "both",  # The message for other inputs is there too.
    "repeated",  # A message is printed again and again.
    "silent",  # Nothing is printed in any run.
    "refused",  # The teacher has refused the wording.
]


class Mismatch(Struct, frozen=True):
    problem: Problem
    #: The solution's values or message, and the attempt's values.
    expected: tuple[str, ...] = ()
    actual: tuple[str, ...] = ()
    #: The attempt's line that shows it.
    line: str | None = None
    #: The solution's line with the values, if that is needed to say which are meant.
    sample: str = ""
    #: How many inputs had been read, if the solution answers as it goes.
    turn: int | None = None
    #: The attempt's results that no role accounts for.
    strays: tuple[str, ...] = ()


class Doubt(Struct, frozen=True):
    """Wording that cannot be read with confidence."""

    #: Each piece of the attempt's wording, and the solution's in whose place it stands.
    pairs: frozenset[tuple[str, str]]
    cases: frozenset[int]


class Findings(Struct, frozen=True):
    #: By the number of the case.
    mismatches: dict[int, Mismatch] = {}
    doubts: tuple[Doubt, ...] = ()
    #: The cases in which a value has been taken for the solution's message.
    settled: frozenset[int] = frozenset()

    def __or__(self, later: "Findings") -> "Findings":
        return Findings(
            later.mismatches | self.mismatches,
            self.doubts + later.doubts,
            self.settled | later.settled,
        )


def doubt(said: str, meant: str, cases: Iterable[int]) -> Findings:
    return Findings({}, (Doubt(frozenset([(said, meant)]), frozenset(cases)),))
