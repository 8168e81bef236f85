"""`drawing`: the turtle must leave the same picture, in whatever order it was drawn.

Every command loads this module, so it imports the rest only when they are needed.
"""

from __future__ import annotations

from collections.abc import Sequence

from grader.checks.core.failure import Failure
from grader.checks.core.kind import Kind
from grader.checks.core.trial import Expected, Judging, Trial
from grader.sandbox.plan import Capture
from grader.text import Text, say


class Drawing(Kind, frozen=True):
    drawing: bool = False

    rank = 8

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {"drawing": say("The turtle must leave the same picture as the solution's.")}

    def captures(self) -> tuple[Capture, ...]:
        return (Capture("drawing"),)

    def unusable(self, examples: Sequence[Expected]) -> tuple[str, Text] | None:
        from grader.checks.drawing.model import canvas_of

        if any(canvas_of(it.run).marks for it in examples):
            return None
        return "drawing", say("The solution draws nothing with the turtle in this check.")

    def generalised(self, expected: Expected) -> Drawing:
        return self

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        from grader.checks.drawing.comparison import difference
        from grader.checks.drawing.failures import WrongDrawing
        from grader.checks.drawing.model import canvas_of

        expected, actual = canvas_of(trial.expected.run), canvas_of(trial.run)
        found = difference(expected, actual)
        return WrongDrawing(trial, expected, actual, found) if found else None


KIND = Drawing
