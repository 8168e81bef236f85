"""Join one section, as each language writes it, into blocks that hold both.

Each function takes the first language's pieces, which have the code, and the second's. A lesson
in one language is paired with itself.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby

from msgspec.structs import replace

from grader.code_languages import CODE_LANGUAGES
from grader.lessons.model import (
    Block,
    Code,
    Contrast,
    Part,
    Points,
    Practice,
    Prose,
    Quiz,
    Term,
    Terms,
)
from grader.lessons.sections import Headed, Piece
from grader.text import Text, joined, say

_TERM = re.compile(r"(`+)(?!`)(.+?)\1(?!`)\s*:\s*(.+)", re.DOTALL)
_CHOICE = re.compile(r"(?:\[([ xX])\]\s+)?(.*)", re.DOTALL)
_ID = re.compile(r"`?([^`\s]+)`?")
_BLOCKS = ("python", "input", "output")
_LISTS = ("bullets", "numbers")


def blocks_of(part: Part, first: Headed, second: Headed) -> tuple[Block, ...]:
    heading, pieces = first
    others = [it for it in second[1] if it.kind != "fence"]
    for item in (item for piece in pieces for item in piece.items):
        # Shown as an ordinary list, they would give the answer away.
        if part != "quiz" and item.text.lower().startswith("[x] "):
            raise item.fault(say("Choices belong under the heading `## Quiz`."))
    if part == "practice":
        return _practice(first, (second[0], others))
    if part == "explanation" or part == "example" or part == "mistake":
        blocks = list(_passages(pieces, second[0], others))
        if part == "example" and not any(
            isinstance(it, Code) and it.output is not None for it in blocks
        ):
            raise heading.fault(say("An example needs a `python` block, then an `output` block."))
        if part == "mistake" and not any(isinstance(it, Contrast) for it in blocks):
            raise heading.fault(_needs_contrast())
        return tuple(blocks)
    if part in ("task", "recap") and not any(it.kind in _LISTS for it in pieces):
        return tuple(_passages(pieces, second[0], others))

    before, listed, after = _around_list(heading, pieces, last=part == "quiz")
    other_before, other_listed, other_after = _around_list(second[0], others, last=part == "quiz")
    _same_count(listed.items, other_listed.items, other_listed)
    items = list(zip(listed.items, other_listed.items, strict=True))
    opening = _passages(before, second[0], other_before)
    if part == "quiz":
        return *opening, _quiz(items, after, other_after)
    middle: Block
    if part in ("task", "recap"):
        middle = Points(tuple(Text(a.text, b.text) for a, b in items), listed.kind == "numbers")
    else:
        middle = Terms(tuple(_term(*it) for it in items))
    return *opening, middle, *_passages(after, other_listed, other_after)


def _around_list(
    heading: Piece, pieces: list[Piece], last: bool
) -> tuple[list[Piece], Piece, list[Piece]]:
    found = [n for n, it in enumerate(pieces) if it.kind in _LISTS]
    if not found:
        raise heading.fault(say("This section needs a list, with `-` before each item."))
    at = found[-1 if last else 0]
    return pieces[:at], pieces[at], pieces[at + 1 :]


def _same_count(first: Sequence[Piece], second: Sequence[Piece], where: Piece) -> None:
    if len(first) != len(second):
        cause = say(
            "Paragraphs and list items pair up with the other language's. "
            "There are {here} here, and {there} there.",
            here=len(second),
            there=len(first),
        )
        raise where.fault(cause)


def _paragraphs(first: Sequence[Piece], second: Sequence[Piece]) -> Text:
    return Text(*("\n\n".join(it.text for it in pieces) for pieces in (first, second)))


def _passages(pieces: list[Piece], where: Piece, others: list[Piece]) -> Iterator[Block]:
    """Prose and code. Paragraphs must pair up only where code stands between them."""
    runs = [(code, list(run)) for code, run in groupby(pieces, lambda it: it.kind == "fence")]
    prose = [it for it in pieces if it.kind != "fence"]
    if sum(not code for code, _ in runs) != 1 or not others:
        _same_count(prose, others, where)
    waiting = iter(others)
    for code, run in runs:
        if code:
            yield from _code(run)
        elif len(prose) == len(others):
            yield from (Prose(Text(it.text, next(waiting).text)) for it in run)
        else:
            yield Prose(_paragraphs(run, others))


def _code(fences: list[Piece]) -> Iterator[Code | Contrast]:
    found: list[tuple[Piece, Code]] = []
    for fence in fences:
        label = fence.labels[0] if fence.labels else "text"
        syntax = "python" if label in ("py", "python3") else label
        # Taken for another language's code, a misspelt `output` would never be compared.
        if syntax not in _BLOCKS and (nearest := get_close_matches(syntax, _BLOCKS, 1, 0.8)):
            cause = say("There is no block `{name}`.", name=syntax)
            raise fence.fault(joined(cause, say("Did you mean `{nearest}`?", nearest=nearest[0])))
        if syntax not in ("input", "output"):
            found.append((fence, Code(fence.text, fence.line, syntax)))
            continue
        if (
            not found
            or found[-1][1].syntax not in CODE_LANGUAGES
            or found[-1][1].output is not None
        ):
            raise fence.fault(say("Put `input`, then `output`, right after their `python` block."))
        opening, code = found.pop()
        if syntax == "input":
            found.append((opening, replace(code, input=tuple(fence.text.split("\n")))))
        else:
            found.append((opening, replace(code, output=fence.text)))
    waiting = iter(found)
    for fence, code in waiting:
        if not {"wrong", "right"} & set(fence.labels):
            yield code
            continue
        following, right = next(waiting, (fence, code))
        if "wrong" not in fence.labels or "right" not in following.labels:
            raise fence.fault(_needs_contrast())
        yield Contrast(code, right)


def _needs_contrast() -> Text:
    return say("A mistake needs a `python wrong` block, then a `python right` block.")


def _term(item: Piece, other: Piece) -> Term:
    written = _TERM.fullmatch(item.text)
    if written is None:
        raise item.fault(say("Write the code between backticks, then a colon, then its meaning."))
    repeated = _TERM.fullmatch(other.text)
    meaning = repeated[3] if repeated and repeated[2] == written[2] else other.text
    return Term(written[2].strip(), Text(written[3], meaning), item.line)


def _quiz(items: list[tuple[Piece, Piece]], after: list[Piece], others: list[Piece]) -> Quiz:
    first, second = zip(*items, strict=True)
    (marked, words), (also_marked, other_words) = _choices(first), _choices(second)
    if len(marked) != 1 or not 2 <= len(items) <= 26:
        raise first[0].fault(
            say("Give from 2 to 26 choices, and start the right one with `- [x]`.")
        )
    if also_marked not in ([], marked):
        raise second[0].fault(say("The other language marks a different choice as right."))
    if fence := next((it for it in after if it.kind == "fence"), None):
        raise fence.fault(say("A quiz's code goes above its choices."))
    for choices, explanation in (first, after), (second, others):
        if not explanation:
            raise choices[-1].fault(say("Explain the answer in a paragraph below the choices."))
    return Quiz(tuple(map(Text, words, other_words)), marked[0], _paragraphs(after, others))


def _choices(items: Sequence[Piece]) -> tuple[list[int], list[str]]:
    read = [found for it in items if (found := _CHOICE.fullmatch(it.text))]
    return [n for n, it in enumerate(read) if it[1] in ("x", "X")], [it[2] for it in read]


def _practice(first: Headed, second: Headed) -> tuple[Block, ...]:
    before, listed, after = _around_list(*first, last=True)
    ids = []
    for item in listed.items:
        if not (written := _ID.fullmatch(item.text)):
            raise item.fault(say("Write only an exercise's id here, such as `count-votes`."))
        ids.append(written[1])
    others = [it for it in second[1] if it.kind not in _LISTS]
    return *_passages(before + after, second[0], others), Practice(tuple(ids), listed.line)
