"""Sort the cases by the messages that the solution chose, and by the attempt's wording for them."""

from collections.abc import Collection, Iterator
from itertools import chain

from msgspec import Struct

from grader.checks.answers.judging.matching import Output, Taken
from grader.checks.answers.model import Case, Token
from grader.checks.answers.text.lines import Line, as_wording

#: The wording of all the lines that an attempt prints in one case.
Wording = frozenset[str]
_EMPTY = ("[]", "()", "{}")


class Outcome(Struct, frozen=True, eq=False):
    """The cases in which the solution chose the same messages."""

    first: Case
    #: The attempt's wordings for them, and the cases that have each.
    wordings: dict[Wording, list[int]]


def _outcome_of(case: Case) -> tuple[object, ...]:
    return case.group, frozenset(case.messages), tuple(map(bool, case.values))


def worded_lines(output: Output, taken: Taken) -> list[dict[str, Line]]:
    """The attempt's lines in each case, under their wording. An empty list counts as a word."""
    codes = set(_codes(output, taken))

    def worded(n: int, line: Line) -> tuple[str, Line]:
        if own := [it.token for it in line.slots if (n, line, it.token) in codes]:
            line = as_wording(line, own)
        return f"{line.wording} []" if line.text.endswith(_EMPTY) else line.wording, line

    found = [dict(worded(n, it) for it in own) for n, own in enumerate(output.lines)]
    return [{name: line for name, line in own.items() if name} for own in found]


def _codes(output: Output, taken: Taken) -> Iterator[tuple[int, Line, Token]]:
    """Numbers that are the same throughout each outcome are words: `Prime: 1`, `Quadrant 2`."""
    outcomes = [_outcome_of(it) for it in output.script.cases]
    for view in (it for it in output.views if it.place.is_number):
        printed = [(outcomes[n], it[0].token.text) for n, it in enumerate(view.cases) if it]
        is_steady = len(set(printed)) == len(dict(printed)) < len(printed)
        if is_steady and all(len(it) < 2 for it in view.cases):
            values = ((n, it) for n, own in enumerate(view.cases) for it in own)
            yield from ((n, it.line, it.token) for n, it in values if (n, it.position) not in taken)


def groups_of(
    output: Output, lines: list[dict[str, Line]], failed: Collection[int]
) -> list[list[Outcome]]:
    """The outcomes that must be told apart. The `failed` cases are left out of them."""
    groups: dict[str, dict[object, Outcome]] = {}
    for n, case in enumerate(output.script.cases):
        outcome = groups.setdefault(case.group, {}).setdefault(_outcome_of(case), Outcome(case, {}))
        if n not in failed:
            outcome.wordings.setdefault(frozenset(lines[n]), []).append(n)
    return [list(it.values()) for it in groups.values()]


def picks_an_input(output: Output, taken: Taken, cases: Collection[int]) -> bool:
    """Whether a value may tell what the solution's words do: `9 is larger` for "The first"."""
    typed = {n: {it.word for it in chain(*output.inputs[n])} for n in cases}
    return any(
        all(
            [it.token.word in typed[n] and (n, it.position) not in taken for it in view.cases[n]]
            == [True]
            for n in cases
        )
        for view in output.views
        if view not in output.incidental
    )
