"""The right shape in the wrong place, size or colour; a pen left down; a fill left out."""

from collections.abc import Callable

from msgspec.structs import replace

from grader.checks.core.evidence import Evidence
from grader.checks.core.uncalled import uncalled
from grader.checks.drawing.comparison import difference
from grader.checks.drawing.failures import WrongDrawing, described, place
from grader.checks.drawing.model import Box, Canvas, Point, box_around
from grader.rules import Finding, Found, rule
from grader.text import say

_JUMPS = ("goto", "setpos", "setx", "sety", "home")
_WITHOUT_ARGUMENTS = ("penup", "pu", "up", "pendown", "pd", "down", "begin_fill", "end_fill")
#: Steps by which two boxes may differ and still be the same.
_NEAR = 2


def _failure(evidence: Evidence) -> WrongDrawing:
    assert isinstance(evidence.failure, WrongDrawing)
    return evidence.failure


def _boxes(failure: WrongDrawing) -> tuple[Box, Box]:
    wanted, drawn = (it.marks for it in (failure.expected, failure.actual))
    return box_around(wanted, with_ink=False), box_around(drawn, with_ink=False)


def _fits(failure: WrongDrawing, move: Callable[[float, float], Point]) -> bool:
    """Whether the attempt would be right with each of its points moved so."""
    wanted, drawn = _boxes(failure)
    xs, ys = zip(move(*drawn[:2]), move(*drawn[2:]), strict=True)
    moved = min(xs), min(ys), max(xs), max(ys)
    if not failure.found.stray or any(
        abs(a - b) > _NEAR for a, b in zip(wanted, moved, strict=True)
    ):
        return False
    marks = tuple(
        replace(it, coordinates=tuple(own for point in it.points for own in move(*point)))
        for it in failure.actual.marks
    )
    return difference(failure.expected, replace(failure.actual, marks=marks)) is None


@rule()
def turtle_command_not_called(evidence: Evidence) -> Found:
    return uncalled(evidence.attempt.program.tree, _WITHOUT_ARGUMENTS)


@rule(after="setting")
def drawing_wrong_colour(evidence: Evidence) -> Found:
    """Before the rules on place: a flag with its colours exchanged is also upside down."""
    failure = _failure(evidence)
    if not failure.found.stray or not failure.found.missing:
        return None
    first, wanted = failure.found.stray[0], failure.found.missing
    if all(it.colour == first.colour for it in wanted) or not first.line:
        return None
    if difference(failure.expected, failure.actual, any_colour=True) is not None:
        return None
    text = say(
        "Line {line} draws {mark}. Its place is right, but its colour is not.",
        line=first.line,
        mark=described(first),
    )
    return Finding(text, first.line)


@rule()
def drawing_mirrored(evidence: Evidence) -> Found:
    if not _fits(_failure(evidence), lambda x, y: (x, -y)):
        return None
    return say("Your shape is right, but upside down. Which way does the turtle turn?")


@rule()
def drawing_moved(evidence: Evidence) -> Found:
    wanted, drawn = _boxes(failure := _failure(evidence))
    across, up = wanted[0] - drawn[0], wanted[1] - drawn[1]
    if abs(across) + abs(up) <= _NEAR or not _fits(failure, lambda x, y: (x + across, y + up)):
        return None
    return say(
        "Your shape is right, but its bottom left is at {actual} and should be at {expected}.",
        actual=place(drawn[:2]),
        expected=place(wanted[:2]),
    )


@rule()
def drawing_wrong_size(evidence: Evidence) -> Found:
    wanted, drawn = _boxes(failure := _failure(evidence))
    wide, own = wanted[2] - wanted[0], drawn[2] - drawn[0]
    if own < 1 or abs(wide - own) <= _NEAR:
        return None
    if not _fits(failure, lambda x, y: (x * wide / own, y * wide / own)):
        return None
    return say(
        "Your shape is right, but it is {actual} steps wide and should be {expected}.",
        actual=round(own),
        expected=round(wide),
    )


@rule(after="setting")
def drawing_not_filled(evidence: Evidence) -> Found:
    failure = _failure(evidence)
    fills = [
        sum(it.kind == "fill" for it in own.marks) for own in (failure.expected, failure.actual)
    ]
    missing = [it for it in failure.found.missing if it.kind == "fill"]
    if fills[1] >= fills[0] or not missing or not failure.actual.marks:
        return None
    outlines = (_without_fills(it) for it in (failure.expected, failure.actual))
    if difference(*outlines) is not None:
        return None
    return say(
        "Your lines are right, but the picture also has {mark}. A shape is filled only between "
        "`begin_fill()` and `end_fill()`.",
        mark=described(missing[0]),
    )


def _without_fills(canvas: Canvas) -> Canvas:
    return replace(canvas, marks=tuple(it for it in canvas.marks if it.kind != "fill"))


@rule()
def pen_left_down(evidence: Evidence) -> Found:
    found, lines = _failure(evidence).found, evidence.outline.source.split("\n")
    if found.missing or not found.stray or not 0 < found.stray[0].line <= len(lines):
        return None
    if (
        not any(it in lines[found.stray[0].line - 1] for it in _JUMPS)
        and "penup" not in evidence.solution.source
    ):
        return None
    if any(it.kind != "stroke" or len(it.points) > 2 for it in found.stray):
        return None
    return say("If the turtle should only move there, lift its pen first with `penup()`.")
