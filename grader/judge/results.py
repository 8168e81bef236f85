"""Put verdicts into the report's terms."""

from grader.judge.key import Key
from grader.judge.showing import error_line, show
from grader.judge.verdicts import Failure, Verdict
from grader.report import CheckResult, TodoResult
from grader.sandbox.observation import Observation, Stop, decode, on_screen

MAX_STDOUT = 20_000
_MAX_LINES_SHOWN = 2_000


def result_of(verdict: Verdict, *, reveal: bool = False) -> CheckResult:
    if reveal:
        return _result(verdict, reveal=True)
    if not verdict.shown:
        verdict.shown.append(_result(verdict, reveal=False))
    return verdict.shown[0]


def _result(verdict: Verdict, *, reveal: bool) -> CheckResult:
    check, todo, failure = verdict.keyed.check, verdict.keyed.todo, verdict.failure
    if check.hidden and not reveal:
        return CheckResult(todo, verdict.status, hidden=True, points=check.points)
    if failure is None:
        return CheckResult(todo, verdict.status, check.value, points=check.points)
    expected = failure.trial.expected
    return CheckResult(
        todo,
        verdict.status,
        expected.shown_call,
        *_sides(failure, reveal=reveal),
        input=expected.example.input,
        given=expected.shown_given,
        points=check.points,
    )


def _sides(failure: Failure, *, reveal: bool) -> tuple[str | None, str | None]:
    """What was expected, and what the attempt gave."""
    trial, channel = failure.trial, failure.channel
    expected, check = trial.expected, trial.expected.check
    if channel in ("given", "uses", "avoids"):
        return None, None
    if channel == "file":
        return _file(expected.file), _file(decode(trial.run.file))
    if channel in ("output", "prints", "answers") or check.value is None:
        wanted = expected.prints or expected.answers or expected.whole_output
        wanted = expected.whole_output if channel == "output" else wanted
        return _cut("\n".join(wanted), _MAX_LINES_SHOWN), _cut(
            "\n".join(trial.lines), _MAX_LINES_SHOWN
        )
    actual = show(trial.value) if failure.stop is None else error_line(failure.stop)
    if check.satisfies and (channel == "satisfies" or check.equals is None):
        # Many answers are right, and the teacher's expression may spell out how to get one.
        return check.raises or (check.satisfies if reveal else None), actual
    return check.raises or show(expected.value), actual


def _file(contents: object) -> str | None:
    if isinstance(contents, str):
        return _cut(contents, _MAX_LINES_SHOWN)
    return None if contents is None else show(contents)


def _cut(text: str, size: int) -> str:
    return text if len(text) <= size else text[:size] + "…"


def todo_results(key: Key, verdicts: tuple[Verdict, ...]) -> tuple[TodoResult, ...]:
    unfinished = {verdict.keyed.todo for verdict in verdicts if verdict.status != "passed"}
    todos = enumerate(key.exercise.todos, 1)
    return tuple(TodoResult(todo.title, number not in unfinished) for number, todo in todos)


def stdout_of(key: Key, observation: Observation) -> str:
    """The screen of the run that is most like the pupil's own: with its data left alone."""
    visible = [
        (bool(run.given), not run.input, number)
        for number, run in enumerate(key.plan.runs)
        if not run.secret
    ]
    if not visible or not observation.runs:
        return ""
    return _cut(on_screen(observation.runs[min(visible)[2]].transcript), MAX_STDOUT)


def crash_of(key: Key, observation: Observation) -> tuple[Stop | None, bool]:
    """What stopped the program, or a limit that a call met; and whether that was in secret."""
    if observation.refusal is not None:
        return observation.refusal, False
    stops: list[tuple[bool, bool, int, Stop]] = []
    for run, result in zip(key.plan.runs, observation.runs, strict=True):
        last = result.calls[-1].stop if result.calls else None
        if stop := result.stop or (last if last and last.is_limit else None):
            stops.append((run.secret, bool(run.given), len(stops), stop))
    return (min(stops)[3], min(stops)[0]) if stops else (None, False)


def score_of(verdicts: tuple[Verdict, ...], *, crashed: bool) -> float:
    """The share of the points that was earned. A crash is one more failed check."""
    if not crashed and all(verdict.status == "passed" for verdict in verdicts):
        return 1.0
    total = sum(verdict.keyed.check.points for verdict in verdicts) + crashed
    earned = sum(it.keyed.check.points for it in verdicts if it.status == "passed")
    return min(round(earned / total, 2), 0.99) if total else 0.0
