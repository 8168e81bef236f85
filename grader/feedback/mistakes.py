"""Recognise a teacher's named mistake: the attempt fails just as the edited solution does."""

from msgspec.structs import replace

from grader.exercise.model import Mistake
from grader.feedback.attempt import Attempt
from grader.feedback.check_subjects import remembered
from grader.judge.answers import tokens_in
from grader.judge.key import Key
from grader.judge.lines import is_number, same_printed_number
from grader.judge.values import same
from grader.judge.verdicts import Failure, Verdict, failures
from grader.sandbox.observation import Opaque, decode


def matching_mistake(attempt: Attempt, todo: int | None) -> Mistake | None:
    """A mistake of this TODO, or of the whole program, that behaves like the attempt."""
    exercise = attempt.key.exercise
    candidates = exercise.part(todo).mistakes + (exercise.mistakes if todo is not None else ())
    for mistake in candidates:
        if _fail_alike(_made(attempt.key, mistake), attempt, todo):
            return mistake
    return None


def _made(key: Key, mistake: Mistake) -> Attempt:
    solution = key.exercise.solution
    return remembered(key, mistake, lambda: Attempt.of(key, mistake.applied_to(solution)))


def _fail_alike(made: Attempt, attempt: Attempt, todo: int | None) -> bool:
    refusals = made.observation.refusal, attempt.observation.refusal
    if any(refusals):
        return len({it and (it.type, it.message) for it in refusals}) == 1
    pairs = [
        (theirs, ours)
        for theirs, ours in zip(made.verdicts, attempt.verdicts, strict=True)
        if ours.keyed.todo == todo
    ]
    if any(theirs.status != ours.status for theirs, ours in pairs):
        return False
    failed = [(theirs, ours) for theirs, ours in pairs if theirs.failure is not None]
    return bool(failed) and all(_same_failures(made, attempt, *pair) for pair in failed)


def _same_failures(made: Attempt, attempt: Attempt, theirs: Verdict, ours: Verdict) -> bool:
    keyed = ours.keyed
    if theirs.failure is None or ours.failure is None or not _alike(theirs.failure, ours.failure):
        return False
    if all(made.observation.runs[n] == attempt.observation.runs[n] for n in keyed.runs):
        return True
    one, other = (
        list(failures(it.key, keyed, it.program, it.observation)) for it in (made, attempt)
    )
    return len(one) == len(other) and all(map(_alike, one, other))


def _alike(one: Failure, other: Failure) -> bool:
    trial, tolerance = one.trial, one.trial.expected.check.tolerance
    if trial.expected is not other.trial.expected or one.channel != other.channel:
        return False
    if one.stop is not None and other.stop is not None:
        # Messages hold the pupil's own names, except those of TypeError and ValueError.
        general = one.stop.type not in ("TypeError", "ValueError")
        same_message = general or one.stop.message.split()[:3] == other.stop.message.split()[:3]
        in_program = (one.stop.line is None) == (other.stop.line is None)
        return one.stop.type == other.stop.type and same_message and in_program
    stops = {it.run.stop and it.run.stop.type for it in (trial, other.trial)}
    if one.channel == "answers" and len(stops) == 1:
        return _answer_alike(one, other)
    if one.difference is not None:
        return one.difference == other.difference and len(stops) == 1
    # A crash leaves a variable or a file half made, which says nothing about an unfinished one.
    if len(stops) > 1 and trial.run.stop and (trial.expected.check.value or "_").isidentifier():
        return False
    if one.channel == "file":
        return same(decode(trial.run.file), decode(other.trial.run.file), tolerance)
    if one.channel in ("given", "uses", "avoids"):
        return one.name == other.name
    if trial.value is None and bool(trial.lines) != bool(other.trial.lines):
        return False  # Printing the answer and doing nothing are different mistakes.
    if isinstance(trial.value, Opaque) and isinstance(other.trial.value, Opaque):
        return trial.value.kind == other.trial.value.kind
    return same(trial.value, other.trial.value, tolerance)


def _answer_alike(one: Failure, other: Failure) -> bool:
    """`answers` allows any wording, so only the numbers and the answer words are compared."""
    assert one.difference is not None and other.difference is not None
    if replace(one.difference, actual=None) != replace(other.difference, actual=None):
        return False
    expected = one.trial.expected
    theirs, ours = (tokens_in(it.trial.lines) for it in (one, other))
    if not all(map(is_number, expected.answers)):
        # The words that the edit brings into the solution's output are the wrong answer.
        brought = set(theirs) - set(tokens_in(expected.solution_lines))
        return one.difference == other.difference or (bool(brought) and brought <= set(ours))
    theirs, ours = ([it for it in tokens if is_number(it)] for tokens in (theirs, ours))
    given = tokens_in([*expected.example.input, *expected.shown_given.values()])
    theirs, ours = (_less_echo(it, given, len(expected.answers)) for it in (theirs, ours))
    if not theirs or len(theirs) != len(ours):
        return one.difference == other.difference
    pairs = zip(theirs, ours, strict=True)
    return all(same_printed_number(*pair, expected.check.tolerance) for pair in pairs)


def _less_echo(numbers: list[str], given: list[str], answers: int) -> list[str]:
    """The numbers, without those that are more than the answers and only repeat the input."""
    left = list(numbers)
    for number in given:
        if len(left) > answers and number in left:
            left.remove(number)
    return left
