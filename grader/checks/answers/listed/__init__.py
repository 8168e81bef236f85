"""`answers = [...]`: the check itself lists what must be printed."""

from collections.abc import Sequence

from grader.checks.core.lines import lines_of

#: For each answer, the ways in which it may be said.
Listed = Sequence[Sequence[str]]


def listed_in(answers: Sequence[str | Sequence[str]] | bool) -> Listed:
    if isinstance(answers, bool):
        return []
    ways = ([[line] for line in lines_of(it)] if isinstance(it, str) else [it] for it in answers)
    return [[" ".join(lines_of(way)) for way in it] for own in ways for it in own]
