"""Search for the smallest edit of the pupil's own program that passes every check."""

from grader.feedback.repair.located_hints import with_difference
from grader.feedback.repair.search import find_fix
from grader.feedback.repair.syntax_fixes import retyped
from grader.judge.attempt import Attempt
from grader.report import Hint

#: The work of one search, in the units of `screening`. Each further TODO gets half the last's.
_WORK = 3_000_000
_MAX_TODOS = 3


def locate(
    attempt: Attempt, hints: tuple[Hint, ...], *, fix: bool
) -> tuple[tuple[Hint, ...], str | None]:
    """The hints with what a fix shows, and with `fix`, the mended source if any."""
    if hints[0].id == "todo-not-started":
        return hints, None
    if attempt.observation.refusal is not None:
        typed = retyped(attempt) if fix else None
        return hints, _fix(typed, _WORK // 2) if typed else None
    found = find_fix(attempt, _WORK)
    if found is None:
        return hints, None
    if not found.is_doubtful:
        hints = with_difference(hints, attempt, found)
    return hints, _fix(found.mended, _WORK // 2) if fix and not found.is_partial else None


def _fix(attempt: Attempt, work: int) -> str | None:
    """A source that passes every check, if the problems that remain can be mended in turn."""
    if attempt.passed:
        return attempt.program.source
    found = find_fix(attempt, work) if work > _WORK >> _MAX_TODOS else None
    return _fix(found.mended, work // 2) if found and not found.is_partial else None
