"""Join rewrites of expressions: one slip that was made several times, or two slips in a line.

The metaprogram holds one version of a line at a time, so the search cannot join these itself.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

from grader.feedback.repair.edits import MAX_LINES, POSSIBLE, Edit, Patch, rewritten
from grader.feedback.repair.program import ParsedProgram, Statement

#: Of two slips in a line, one must cost no more than this.
_COMMON = 1.5
_MAX_PAIRS = 16
_TOKEN = re.compile(r"\w+|[<>=!*/]+|\s+|\S")


def combined(program: ParsedProgram, rewrites: Sequence[Edit]) -> Iterator[Edit]:
    """`rewrites` each replace one expression."""
    alike: dict[tuple[object, object], list[tuple[Edit, Patch]]] = defaultdict(list)
    in_line: dict[Statement, list[tuple[float, list[Patch], int]]] = defaultdict(list)
    for edit in (it for it in rewrites if it.cost <= POSSIBLE):
        at, patch = edit.statement, _narrowed(program.source, edit.changes[0].patches[0])
        slip = program.source[patch.start : patch.end], patch.text
        in_line[at].append((edit.cost, [patch], edit.line))
        for region in at, id(_block_of(at)), at.scope:
            alike[region, slip].append((edit, patch))
    for (where, _), group in alike.items():
        patches: dict[Statement, dict[Patch, None]] = defaultdict(dict)
        for edit, patch in group:
            patches[edit.statement][patch] = None
        first, cost = group[0][0], min(it.cost for it, _ in group) + 0.25
        if sum(map(len, patches.values())) > 1 and len(patches) <= MAX_LINES:
            yield from _edit(program, {k: [*it] for k, it in patches.items()}, first.line, cost)
            if where is first.statement:
                in_line[first.statement].append((cost, [*patches[first.statement]], first.line))
    for at, slips in in_line.items():
        slips.sort(key=lambda it: it[0])
        pairs = product([it for it in slips if it[0] <= _COMMON], slips)
        both = (
            edit
            for one, other in sorted(pairs, key=lambda it: it[1][0])
            if one[0] < other[0] or one[1] < other[1]
            for edit in _edit(program, {at: one[1] + other[1]}, one[2], one[0] + other[0] + 1)
        )
        yield from islice(both, _MAX_PAIRS)


def _block_of(at: Statement) -> list[Statement]:
    """All of a chain of `elif` counts as standing where its `if` does."""
    while at.is_elif and at.parent and isinstance(at.parent.node, ast.If):
        at = at.parent
    return at.block


def _narrowed(source: str, patch: Patch) -> Patch:
    """The same change, less the tokens at either end that it leaves as they are."""
    old, new = _TOKEN.findall(source[patch.start : patch.end]), _TOKEN.findall(patch.text)
    start, end = patch.start, patch.end
    while old and new and old[0] == new[0]:
        start += len(old.pop(0))
        del new[0]
    while old and new and old[-1] == new[-1]:
        end -= len(old.pop())
        del new[-1]
    return Patch(start, end, 0, "".join(new))


def _edit(
    program: ParsedProgram, patches: dict[Statement, list[Patch]], line: int, cost: float
) -> Iterator[Edit]:
    """One edit that makes all these changes, unless some overlap."""
    spans = {at: sorted((it.start, it.end, it.text) for it in own) for at, own in patches.items()}
    if all(a[1] <= b[0] and a[:2] != b[:2] for own in spans.values() for a, b in pairwise(own)):
        changes = tuple(rewritten(program, at, own) for at, own in spans.items())
        yield Edit(next(iter(patches)), line, cost, changes, len(changes))
