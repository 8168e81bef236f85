"""`uses` and `avoids`: names and constructs in the program's text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from grader.checks.code.usage import CONSTRUCTS, first_use, may_use
from grader.checks.core.failure import Failure
from grader.checks.core.kind import Kind
from grader.checks.core.spellings import WORD, WORDS, Spelling, one_or_many
from grader.checks.core.trial import Expected, Judging, Trial
from grader.report import Hint
from grader.source import Program
from grader.text import Text, say

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence
    from grader.exercise.model import Check

_NAME = {"anyOf": [{"enum": sorted(CONSTRUCTS)}, {"type": ["string", "number"]}]}
_NAMES = Spelling(WORDS.normalised, one_or_many(_NAME, {"type": "array", "items": WORD}))


class Code(Kind, frozen=True):
    uses: tuple[str, ...] = ()
    avoids: tuple[str, ...] = ()

    needs_whole_run = False
    spellings = {"uses": _NAMES, "avoids": _NAMES}

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {
            "uses": say("Names or constructs that the code must use."),
            "avoids": say("Names or constructs that the code must not use."),
        }

    @property
    def question(self) -> None:
        return None

    def faults(self, check: Check) -> Iterator[tuple[str, Text]]:
        for key, names in ("uses", self.uses), ("avoids", self.avoids):
            for name in names:
                words = name.removeprefix(".").split(".")
                if name != "f-string" and not all(map(str.isidentifier, words)):
                    cause = say(
                        "`{key}` cannot look for `{name}`. It takes a name such as `sorted`, a "
                        "method such as `.sort`, or a construct such as `for`.",
                        key=key,
                        name=name,
                    )
                    yield key, cause

    def generalised(self, expected: Expected) -> Code:
        return self

    def source_failures(self, first: Trial, judging: Judging) -> Iterator[Failure]:
        for name in self.uses:
            if _line_of(name, judging.program) is None:
                yield NotUsed(first, name, None)
        for name in self.avoids:
            if line := _line_of(name, judging.program):
                yield NotAvoided(first, name, line)


def _line_of(name: str, program: Program) -> int | None:
    return first_use(program.tree, name) if may_use(program.source, name) else None


class _BrokenRule(Failure, frozen=True, eq=False):
    construct: str
    found_on: int | None

    shows_in_a_run = False

    def given_answer(self) -> object:
        return self.construct

    def solution_fault(self) -> tuple[str, Text]:
        cause = say("The solution itself breaks this rule about `{name}`.", name=self.construct)
        return self.name, cause

    def hint(self, evidence: Evidence) -> Hint:
        return Hint(f"wrong-{self.name}", self.outcome(evidence), self.found_on)

    def line(self, evidence: Evidence) -> int | None:
        return self.found_on


class NotUsed(_BrokenRule, frozen=True, eq=False):
    name = "uses"

    def outcome(self, evidence: Evidence) -> Text:
        if self.construct == "recursion":
            return say("This task asks for recursion, but none of your functions calls itself.")
        return say(
            "This task asks you to use `{name}`, but your code does not use it yet.",
            name=self.construct,
        )


class NotAvoided(_BrokenRule, frozen=True, eq=False):
    name = "avoids"

    def outcome(self, evidence: Evidence) -> Text:
        return say(
            "This task is to be done without `{name}`, but line {line} uses it. Find another way.",
            name=self.construct,
            line=self.found_on,
        )


KIND = Code
