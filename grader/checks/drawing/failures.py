"""A drawing that is not the solution's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader.checks.core.failure import Failure
from grader.checks.core.quoting import code
from grader.checks.drawing.model import (
    BLACK,
    SAMPLE,
    Canvas,
    Difference,
    Mark,
    Point,
    box_around,
    first_marks,
)
from grader.report import Artifact
from grader.text import Text, say

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence
    from grader.checks.core.failure import Rerun

_MARKS_SHOWN = 4


class WrongDrawing(Failure, frozen=True, eq=False):
    expected: Canvas
    actual: Canvas
    found: Difference

    name = "drawing"
    is_traced = False
    symptoms = ("grader.checks.drawing.symptoms",)

    def sides(self, *, reveal: bool) -> tuple[str | None, str | None]:
        """From the first difference on."""
        return _in_words(self.found.missing or self.expected.marks), _in_words(
            self.found.stray or self.actual.marks
        )

    def pictures(self, rerun: Rerun) -> tuple[Artifact | None, Artifact | None]:
        from grader.checks.drawing.svg import picture

        wanted, stray = self.expected.marks, first_marks(self.found.stray, SAMPLE)
        drawn = first_marks(self.actual.marks, SAMPLE + sum(len(it.coordinates) for it in wanted))
        actual = Canvas(self.actual.background, drawn)
        return (
            picture(self.expected, frame=drawn),
            picture(actual, frame=wanted, beneath=wanted, stray=stray, animated=True),
        )

    def given_answer(self) -> object:
        found = self.found
        boxes = (box_around(it, with_ink=False) for it in (found.stray, found.missing))
        return found.setting, [round(it) for box in boxes for it in box]

    def is_cut_short(self) -> bool:
        return not self.found.stray

    def line(self, evidence: Evidence) -> int | None:
        return (_cause(self.found.stray).line or None) if self.found.stray else None

    def outcome(self, evidence: Evidence) -> Text:
        if not self.actual.marks:
            return say("Your turtle has drawn nothing. It draws only while its pen is down.")
        if self.found.setting == "background":
            return say("The background has the wrong colour. `bgcolor` sets it.")
        if self.found.setting == "width":
            return say("Your lines are in the right places, but the pen's width is wrong.")
        if self.found.setting == "amount":
            return say("Your turtle draws far more than the picture needs. Look at your loops.")
        if self.found.stray:
            return _stray(_cause(self.found.stray))
        return say(
            "All that you have drawn is right, but the picture also has {mark}.",
            mark=described(self.found.missing[0]),
        )


def _cause(stray: tuple[Mark, ...]) -> Mark:
    """The first mark. But a fill lies beneath its outline, and a stray stroke is what bends it."""
    first = stray[0]
    strokes = (it for it in stray if it.kind == "stroke" and it.line != first.line)
    return next(strokes, first) if first.kind == "fill" else first


def _stray(mark: Mark) -> Text:
    if not mark.line:
        return say("Your turtle draws {mark}, which is not in the picture.", mark=described(mark))
    return say(
        "Line {line} draws {mark}, which is not in the picture.",
        line=mark.line,
        mark=described(mark),
    )


def described(mark: Mark) -> Text:
    start, end = place(mark.points[0]), place(mark.points[-1])
    if mark.kind == "text":
        return say("the text `{text}` near {at}", text=code(mark.text), at=start)
    if mark.kind == "dot":
        return say("a dot at {at}", at=start)
    if mark.kind == "fill":
        return say("a filled shape that starts at {at}", at=start)
    if len(mark.points) > 2:
        return say("a curve that starts at {at}", at=start)
    return say("a stroke from {start} to {end}", start=start, end=end)


def _in_words(marks: tuple[Mark, ...]) -> str:
    """In the turtle's own terms, which need no translation."""
    lines = []
    for mark in marks[:_MARKS_SHOWN]:
        places = list(dict.fromkeys(map(place, mark.points)))
        path = " → ".join(places if len(places) <= _MARKS_SHOWN else [*places[:2], "…"])
        colour = mark.colour * (mark.colour != BLACK)
        words = mark.kind * (mark.kind != "stroke"), code(mark.text), path, colour
        lines.append(" ".join(filter(None, words)))
    return "\n".join(lines + ["…"] * (len(marks) > _MARKS_SHOWN))


def place(point: Point) -> str:
    return f"({round(point[0])}, {round(point[1])})"
