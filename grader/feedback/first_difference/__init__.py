"""Run an attempt and its mended twin on one example, and tell the pupil where they first part.

The idea is that of TraceDiff (Suzuki and others, 2017).
"""

from collections.abc import Container

from grader.checks.core.trial import Expected
from grader.feedback.first_difference.parting import Parting, parting_of
from grader.feedback.first_difference.reasons import reason_for
from grader.feedback.first_difference.sentences import told
from grader.feedback.trace import traces_of
from grader.judge.attempt import Attempt
from grader.report import Hint
from grader.source import Program
from grader.text import joined


def first_difference(
    attempt: Attempt, mended: Program, example: Expected, own_lines: Container[int]
) -> Hint | None:
    """What the attempt did on one of `own_lines`, and what it should have done.

    The example must not be a hidden check's.
    """
    ours, theirs = traces_of(attempt, example, [attempt.program, mended])
    if ours is None or theirs is None:
        return None
    parting = parting_of(ours, theirs, attempt.program.tree, mended.tree)
    if parting and parting.gap and parting.step.line not in own_lines and parting.step.next:
        parting = Parting(parting.step.next, parting.instead, "before")
    if parting is None or parting.step.line not in own_lines or (text := told(parting)) is None:
        return None
    if reason := reason_for(parting, mended.tree):
        text = joined(text, reason)
    step = parting.step
    visit = sum(it.line == step.line for it in ours.steps[: step.number + 1])
    return Hint("first-difference", text, step.line, visit=visit)
