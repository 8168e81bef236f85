"""The order of hints: the teacher's mistake, an explained error, a symptom, the failing example."""

from msgspec.structs import replace

from grader.checks.core.evidence import Evidence
from grader.checks.core.interruptions import DataLost, stopped
from grader.feedback import crashes
from grader.feedback.diagnosis import Diagnosis
from grader.feedback.mistakes import line_of_mistake, named_mistake
from grader.feedback.symptoms import symptom_of
from grader.feedback.unstarted import not_started
from grader.judge.attempt import Attempt
from grader.report import Hint
from grader.sandbox.observation import Stop
from grader.text import joined, say


def best_hint(attempt: Attempt) -> tuple[Hint, str | None]:
    """The hint, and the attempt's mistake. A TODO that is not started is no mistake."""
    if attempt.undecided:
        return plain_hint(attempt)
    diagnosis = Diagnosis(attempt)
    hint = _best_hint(diagnosis)
    return hint, None if hint.id == "todo-not-started" else diagnosis.mistake


def plain_hint(attempt: Attempt) -> tuple[Hint, None]:
    """What happened, with no rule's help."""
    evidence = Evidence.of(attempt)
    if evidence is not None and (attempt.undecided or not evidence.check.hidden):
        return evidence.failure.hint(evidence), None
    if attempt.crash is None or attempt.crash_is_secret:
        return _hidden(), None
    return stopped(attempt.crash), None


def _best_hint(diagnosis: Diagnosis) -> Hint:
    attempt, evidence = diagnosis.attempt, diagnosis.evidence
    if evidence is None:
        assert attempt.crash is not None
        return _hidden() if attempt.crash_is_secret else diagnosis.explained(attempt.crash)
    if mistake := named_mistake(diagnosis):
        return Hint(mistake.name, mistake.hint, line_of_mistake(evidence, mistake))
    if isinstance(evidence.failure, DataLost):
        return evidence.failure.hint(evidence)
    untouched = not_started(evidence)
    if evidence.check.hidden:
        if untouched is None and attempt.crash is not None and not attempt.crash_is_secret:
            return diagnosis.explained(attempt.crash)
        return untouched or _hidden()
    if evidence.stop is not None:
        return untouched or symptom_of(evidence) or _about_stop(diagnosis, evidence, evidence.stop)
    hint = _with_line(symptom_of(evidence) or evidence.failure.hint(evidence), evidence)
    if untouched is not None:
        hint = replace(untouched, text=joined(untouched.text, hint.text))
    if aside := crashes.later_crash(evidence):
        hint = replace(hint, text=joined(hint.text, aside))
    return hint


def _hidden() -> Hint:
    return Hint(
        "hidden-check",
        say("A hidden check failed. Think of an unusual case that your program does not handle."),
    )


def _with_line(hint: Hint, evidence: Evidence) -> Hint:
    return hint if hint.line else replace(hint, line=evidence.failure.line(evidence))


def _about_stop(diagnosis: Diagnosis, evidence: Evidence, stop: Stop) -> Hint:
    if stop.line is None and stop is evidence.failure.stop and not stop.is_limit:
        return _with_line(evidence.failure.hint(evidence), evidence)
    hint = diagnosis.explained(stop)
    before, after = evidence.setting, []
    if stop is evidence.failure.stop and stop is not evidence.run.stop and evidence.call:
        after = [it for kind in evidence.check.kinds for it in kind.after_stop(evidence)]
        if evidence.subject.variable is None:
            before.append(evidence.what_was_tried)
    return replace(hint, text=joined(*before, hint.text, *after))
