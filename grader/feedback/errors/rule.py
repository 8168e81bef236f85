"""A rule recognises one cause of an error, and words it."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct

from grader.feedback.errors.phrases import quoted
from grader.sandbox.observation import Stop
from grader.text import Text

_MAX_MESSAGE = 400


class At(NamedTuple):
    """An explanation whose line may differ from the one that Python names."""

    text: Text
    line: int | None


Found = Text | At | None


class Rule(Struct, frozen=True):
    id: str
    exceptions: frozenset[str]
    message: str
    explain: Callable[..., Found]

    def apply(self, evidence: Any, stop: Stop) -> At | None:
        match = re.search(self.message, stop.message[:_MAX_MESSAGE])
        if match is None:
            return None
        found = self.explain(evidence, *(quoted(it) for it in match.groups() if it is not None))
        return At(found, stop.line) if isinstance(found, Text) else found


def rule(
    exceptions: str = "SyntaxError", message: str = ""
) -> Callable[[Callable[..., Found]], Rule]:
    """Try this function on these exceptions, when the pattern is found in Python's message.

    It is given the evidence, then the pattern's groups. Its name is the hint's id, which teachers
    count by: never rename one.
    """
    return lambda explain: Rule(
        explain.__name__.replace("_", "-"), frozenset(exceptions.split()), message, explain
    )
