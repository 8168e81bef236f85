"""Fit a program's own values and lines into a hint: short, on one line, and with nothing unseen."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any
from unicodedata import category

from grader.checks.core.showing import show
from grader.text import Text, say

ROOM = 120
SPACE = "·"
_MOST_LISTED = 8
#: How much of a long line is kept before the place that matters.
_LEAD = 40


def code(text: str, room: int = ROOM) -> str:
    """Text that can stand between backticks."""
    if len(text) > room:
        text = text[: room - 1] + "…"
    if not text.isprintable():
        text = "".join(it if it.isprintable() else ascii(it)[1:-1] for it in text)
    return text.replace("`", "ˋ")


def value(thing: Any, room: int = ROOM) -> str:
    if type(thing) is float:
        thing = float(f"{thing:.12g}")  # Not `145.79999999999998`.
    return code(show(thing, room), room)


def listed(texts: Sequence[str]) -> str:
    """Each in backticks of its own. An empty line is shown as the key that types it."""
    shown = [f"`{code(it) or '⏎'}`" for it in texts[:_MOST_LISTED]]
    return ", ".join(shown + ["…"] * (len(texts) > _MOST_LISTED))


def first_difference(one: str, other: str) -> int:
    """Where two lines part. A vowel sign stays with its letter."""
    at = sum(takewhile(bool, map(str.__eq__, one, other)))
    while at and any(category(it[at]).startswith("M") for it in (one, other) if at < len(it)):
        at -= 1
    return at


def where_they_part(wanted: str, got: str) -> list[Text]:
    """A sentence that points to the first difference, unless that is at the very start."""
    shared = wanted[: first_difference(wanted, got)]
    if len(shared.strip()) < 2:
        return []
    start = shared if len(shared) <= 30 else "…" + shared[-30:]
    return [say("The first difference comes right after `{start}`.", start=code(start.rstrip()))]


def contrasted(one: str, other: str) -> tuple[str, str]:
    """Two lines, cut so that their first difference is in view."""
    if max(len(one), len(other)) > ROOM and (skip := first_difference(one, other) - _LEAD) > 0:
        one, other = "…" + one[skip:], "…" + other[skip:]
    return code(one), code(other)


def with_spaces(text: str) -> str:
    return text.replace(" ", SPACE)
