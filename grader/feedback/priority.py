"""The order of hints: the teacher's mistake, an explained error, a symptom, the failing example."""

from msgspec.structs import replace

from grader.feedback import crashes, examples, result_lines
from grader.feedback.attempt import Attempt
from grader.feedback.evidence import Evidence
from grader.feedback.mistakes import matching_mistake
from grader.feedback.symptoms import symptom_of
from grader.feedback.unstarted import not_started
from grader.report import Hint
from grader.sandbox.observation import Stop
from grader.text import joined, say


def best_hint(attempt: Attempt) -> Hint:
    evidence = Evidence.of(attempt)
    if evidence is None:
        assert attempt.crash is not None
        return examples.hidden() if attempt.crash_is_secret else _explained(attempt, attempt.crash)
    if mistake := attempt.shared(matching_mistake, lambda: matching_mistake(attempt, attempt.todo)):
        return Hint(mistake.name, mistake.hint, result_lines.of_mistake(evidence, mistake))
    if evidence.failure.channel == "given":
        return examples.lost_data(evidence)
    untouched = not_started(evidence)
    if evidence.check.hidden:
        if untouched is None and attempt.crash is not None and not attempt.crash_is_secret:
            return _explained(attempt, attempt.crash)
        return untouched or examples.hidden()
    stop = evidence.stop = crashes.own_stop(evidence)
    if stop is not None:
        return untouched or _about_stop(evidence, stop)
    hint = _about_result(evidence)
    if untouched is not None:
        hint = replace(untouched, text=joined(untouched.text, hint.text))
    if aside := crashes.later_crash(evidence):
        hint = replace(hint, text=joined(hint.text, aside))
    return hint


def plain_hint(attempt: Attempt) -> Hint:
    """What happened, with no rule's help."""
    evidence = Evidence.of(attempt)
    if evidence is not None and not evidence.check.hidden:
        return examples.plain(evidence)
    if attempt.crash is None or attempt.crash_is_secret:
        return examples.hidden()
    return examples.stopped(attempt.crash)


def _about_result(evidence: Evidence) -> Hint:
    hint = symptom_of(evidence) or examples.plain(evidence)
    return hint if hint.line else replace(hint, line=result_lines.of_result(evidence))


def _about_stop(evidence: Evidence, stop: Stop) -> Hint:
    if hint := symptom_of(evidence):
        return hint
    if stop.line is None and stop is evidence.failure.stop and not stop.is_limit:
        return replace(examples.plain(evidence), line=result_lines.of_result(evidence))
    hint = _explained(evidence.attempt, stop)
    before, after = examples.setting(evidence), []
    if stop is evidence.failure.stop and stop is not evidence.run.stop and evidence.call:
        if evidence.check.raises:
            after.append(say("It should raise `{error}`.", error=evidence.check.raises))
        if evidence.subject.variable is None:
            before.append(examples.tried(evidence))
    return replace(hint, text=joined(*before, hint.text, *after))


def _explained(attempt: Attempt, stop: Stop) -> Hint:
    from grader.feedback.errors import explain_stop  # Wrong results need none of its rules.

    return explain_stop(attempt.program.source, stop)
