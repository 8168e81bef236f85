"""Search for the smallest edit of the pupil's own program that passes every check."""

from grader.feedback.repair.located_hints import with_line
from grader.feedback.repair.search import Fix, find_fix
from grader.feedback.repair.syntax_fixes import retyped
from grader.judge.attempt import Attempt
from grader.report import Hint

#: The work of one search, in the units of `screening`. Each further TODO gets half the last's.
_WORK = 3_000_000
_MAX_TODOS = 3


def locate(
    attempt: Attempt, hints: tuple[Hint, ...], *, fix: bool
) -> tuple[tuple[Hint, ...], str | None]:
    """The hints with the line to look at added, and with `fix`, the mended source if any."""
    if hints[0].id == "todo-not-started":
        return hints, None
    if attempt.observation.refusal is not None:
        typed = retyped(attempt) if fix else None
        return hints, _fix(typed, _WORK // 2) if typed else None
    found = find_fix(attempt, _WORK)
    if found is None:
        return hints, None
    if not found.is_doubtful:
        hints = with_line(hints, found.edits[0], attempt.key.exercise)
    return hints, _fix_after(found, _WORK // 2) if fix else None


def _fix(attempt: Attempt, work: int) -> str | None:
    """A source that passes every check, if the problems that remain can be mended in turn."""
    if attempt.passed:
        return attempt.program.source
    found = find_fix(attempt, work) if work > _WORK >> _MAX_TODOS else None
    return _fix_after(found, work // 2) if found else None


def _fix_after(found: Fix, work: int) -> str | None:
    return None if any(it.pasted for it in found.edits) else _fix(found.mended, work)
