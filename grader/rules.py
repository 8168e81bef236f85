"""A rule recognises one cause of an error or of a wrong result, and words it."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from grader.sandbox.observation import Stop
from grader.text import Text

_MAX_MESSAGE = 400

#: What a rule's words come after: the whole failing example, its data and input, or nothing.
After = Literal["example", "setting", "nothing"]


class Finding(NamedTuple):
    """A rule's words, with the line that they are about."""

    text: Text
    line: int | None = None


Found = Finding | Text | None


class Rule(Struct, frozen=True):
    find: Callable[..., Found]
    exceptions: frozenset[str]
    message: str
    after: After

    @property
    def id(self) -> str:
        """The hint's id. Teachers count by it, so never rename a rule."""
        return self.find.__name__.strip("_").replace("_", "-")

    def apply(
        self, evidence: Any, stop: Stop | None = None, quoted: Callable[[str], str] = str
    ) -> Found:
        if not self.exceptions and not self.message:
            return self.find(evidence)
        if stop is None or (self.exceptions and not any(map(stop.is_a, self.exceptions))):
            return None
        match = re.search(self.message, stop.message[:_MAX_MESSAGE])
        if match is None:
            return None
        return self.find(evidence, *(quoted(it) for it in match.groups() if it is not None))


def rule(
    exceptions: str = "", message: str = "", *, after: After = "example"
) -> Callable[[Callable[..., Found]], Rule]:
    """Make a function a rule. It is given the evidence, and returns its words if it holds.

    With `exceptions`, it is tried only when one of those stopped the program. With `message`, only
    when that pattern is in Python's message, and the function is given the pattern's groups too.
    """
    return lambda find: Rule(find, frozenset(exceptions.split()), message, after)


@cache
def rules_in(module: str) -> tuple[Rule, ...]:
    """A module's own rules, in the order in which they are written."""
    found = vars(import_module(module)).values()
    return tuple(it for it in found if isinstance(it, Rule) and it.find.__module__ == module)


def first_that_holds(
    modules: Iterable[str],
    evidence: Any,
    stop: Stop | None,
    quoted: Callable[[str], str] = str,
) -> tuple[Rule, Finding | Text] | None:
    """A module is imported only when its turn comes."""
    for module in modules:
        for it in rules_in(module):
            if (found := it.apply(evidence, stop, quoted)) is not None:
                return it, found
    return None
