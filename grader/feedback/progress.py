"""Tell a pupil who still fails that the last change did good."""

from msgspec.structs import replace

from grader.feedback import causes
from grader.report import CheckResult, Report
from grader.text import Text, joined, say


def with_progress(before: Report | None, report: Report) -> Report:
    """The report, with good news in its first hint if it is better than the one before."""
    news = _news(before, report) if before and before.hints and report.hints else None
    if news is None:
        return report
    first, *rest = report.hints
    return replace(report, hints=(replace(first, text=joined(news, first.text)), *rest))


def _news(before: Report, now: Report) -> Text | None:
    if now.undecided or (before.exercise, len(before.checks)) != (now.exercise, len(now.checks)):
        return None
    gains = [
        _reached(new) - _reached(old) for old, new in zip(before.checks, now.checks, strict=True)
    ]
    if min(gains, default=0) < 0 or now.hints[0].id == "todo-not-started":
        return None
    if before.error and not now.error:
        return say("That is progress: the error is gone.")
    if any(gains):
        return say("That is progress: an example that was wrong is right now.")
    last = before.hints[0].id
    is_changed = before.mistake != now.mistake and not now.error and not now.hints[0].python
    if is_changed and last != now.hints[0].id and last in causes.certain_ids():
        return say("That is progress: you have mended what the last hint was about.")
    return None


def _reached(check: CheckResult) -> int:
    """How many of its examples were right, from the first. No check has as many as a pass gets."""
    return 10**9 if check.status == "passed" else check.right_so_far
