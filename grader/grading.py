"""Grade one attempt. The commands, the library and the site all come through here."""

from collections.abc import Callable

from msgspec.structs import replace

from grader.exercise.model import Exercise
from grader.feedback.attempt import Attempt
from grader.feedback.hints import hints_for
from grader.judge import results
from grader.judge.key import Key
from grader.judge.solving import answer_key
from grader.judge.verdicts import Verdict
from grader.report import Error, Hint, Report
from grader.sandbox.duplicates import Seen
from grader.sandbox.execution import observe_all
from grader.source import UnreadableError, decode
from grader.text import say

Stages = tuple[Report, Callable[[bool], Report]]


def grade(
    exercise: Exercise,
    source: str | bytes,
    *,
    submission: str | None = None,
    locate: bool = False,
    fix: bool = False,
) -> Report:
    """Run an attempt and say how it did. Any number of threads may call this at once.

    `source` is the program's text, or its file's bytes. `submission` names it in the report.
    `locate` searches for the line to look at; `fix` also puts the edit found into the report.
    Raises `GraderError` if the exercise or the sandbox is at fault, and never for the attempt.
    """
    report, located = grade_in_stages(exercise, source, submission=submission)
    return located(fix) if locate or fix else report


def grade_in_stages(
    exercise: Exercise, source: str | bytes, *, submission: str | None = None
) -> Stages:
    """The report, and a far slower function that adds the line to look at, and if asked the fix."""
    return grade_together(exercise, [source], submission)[0]


def grade_together(
    exercise: Exercise,
    sources: list[str | bytes],
    submission: str | None = None,
    seen: Seen | None = None,
) -> list[Stages]:
    """Take several attempts through each step in turn, which is quicker than one by one."""
    key = answer_key(exercise)
    texts = [_text_of(source) for source in sources]
    programs = [it for it in texts if isinstance(it, str)]
    observations = iter(observe_all(programs, key.plan, seen=seen))
    return [
        _stages(Attempt.judged(key, text, next(observations)), submission)
        if isinstance(text, str)
        else _not_run(key, submission, text)
        for text in texts
    ]


def _stages(attempt: Attempt, submission: str | None) -> Stages:
    bare = attempt.shared(Report, lambda: _report(attempt))
    report = replace(bare, submission=submission, hints=hints_for(attempt))

    def located(fix: bool) -> Report:
        if report.passed:
            return report
        from grader.feedback import repair

        hints, mended = repair.locate(attempt, report.hints, fix=fix)
        return replace(report, hints=hints, fix=mended)

    return report, located


def _text_of(source: str | bytes) -> str | Hint:
    """The program, or the hint that says why there is none."""
    try:
        text = decode(source)
    except UnreadableError as error:
        return Hint(error.kind, error.text)
    if text.strip():
        return text
    return Hint("file-empty", say("This file is empty. Write your program in it, and save it."))


def _report(attempt: Attempt) -> Report:
    key, crash = attempt.key, attempt.crash
    shown = crash is not None and not attempt.crash_is_secret
    return Report(
        exercise=key.exercise.id,
        submission=None,
        passed=attempt.passed,
        score=results.score_of(attempt.verdicts, crashed=crash is not None),
        stdout=results.stdout_of(key, attempt.observation),
        error=Error(crash.type, crash.line) if crash and shown else None,
        todos=results.todo_results(key, attempt.verdicts),
        checks=tuple(map(results.result_of, attempt.verdicts)),
        hints=(),
    )


def _not_run(key: Key, submission: str | None, hint: Hint) -> Stages:
    verdicts = tuple(Verdict(keyed, "not-run") for keyed in key.checks)
    report = Report(
        exercise=key.exercise.id,
        submission=submission,
        passed=False,
        score=0.0,
        stdout="",
        error=None,
        todos=results.todo_results(key, verdicts),
        checks=tuple(map(results.result_of, verdicts)),
        hints=(hint,),
    )
    return report, lambda fix: report
