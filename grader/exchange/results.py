"""Grade a class's submissions, and give every pupil one result."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

import msgspec
from msgspec import Struct

from grader.batch import grade_many
from grader.exchange.importers.programs import Program
from grader.exchange.importers.submissions import Problem, Submission, opened
from grader.exercise.model import Exercise
from grader.report import Hint, Report
from grader.text import Text, say


class Result(Struct, frozen=True):
    pupil: str
    place: str
    outcome: Report | Problem
    program: Program = Program("")
    participant: int | None = None

    @property
    def report(self) -> Report | None:
        return self.outcome if isinstance(self.outcome, Report) else None

    @property
    def status(self) -> str:
        """`passed`, `failed`, or the kind of problem that left this pupil without marks."""
        if isinstance(self.outcome, Problem):
            return self.outcome.kind
        return "passed" if self.outcome.passed else "failed"

    @property
    def verdict(self) -> Text:
        return verdict_named(self.status)

    @property
    def hint(self) -> Hint | None:
        """The first hint, or the problem in the form of one."""
        if isinstance(self.outcome, Problem):
            return Hint(f"submission-{self.status}", self.outcome.text)
        return self.outcome.hints[0] if self.outcome.hints else None

    def marks(self, out_of: float) -> float | None:
        if self.report is None:
            return None
        marks = round(self.report.score * out_of, 4)
        return int(marks) if marks == int(marks) else marks

    def json_line(self, exercise: Exercise) -> bytes:
        """The report. Without one, the same keys with no verdict and no score, and a `status`."""
        line: object = self.outcome
        if self.hint is not None and self.report is None:
            blank = Report(exercise.id, self.place, False, 0, "", None, (), (), (self.hint,))
            line = blank.to_dict() | {"passed": None, "score": None, "status": self.status}
        return msgspec.json.encode(line) + b"\n"


def verdict_named(status: str) -> Text:
    match status:
        case "passed":
            return say("Passed")
        case "failed":
            return say("Not yet")
        case "missing":
            return say("Not handed in")
        case "ambiguous":
            return say("Which file?")
        case "unreadable":
            return say("Unreadable")
    return say("Not graded")


def ungraded(submission: Submission, text: Text) -> Result:
    problem = Problem("not-graded", text)
    return Result(submission.pupil, submission.place, problem, participant=submission.participant)


def grade_all(
    exercise: Exercise,
    submissions: Iterable[Submission],
    *,
    pattern: str | None = None,
    jobs: int | None = None,
    locate: bool = False,
    fix: bool = False,
) -> Generator[Result]:
    """A result for each submission, in order. `pattern` picks one among a pupil's files."""
    waiting: deque[Result | tuple[Submission, str, Program]] = deque()

    def attempts() -> Iterator[tuple[str, str | bytes]]:
        for it in submissions:
            place, program = opened(it, exercise, pattern)
            if isinstance(program, Problem):
                waiting.append(Result(it.pupil, place, program, participant=it.participant))
            else:
                waiting.append((it, place, program))
                yield place, program.source

    outcomes = grade_many(exercise, attempts(), jobs=jobs, locate=locate, fix=fix)
    with closing(outcomes):  # type: ignore[type-var]
        for outcome in outcomes:
            while isinstance(entry := waiting.popleft(), Result):
                yield entry
            it, place, program = entry
            if isinstance(outcome, Report):
                yield Result(it.pupil, place, program.placed(outcome), program, it.participant)
            else:
                yield ungraded(it, outcome.text)
    yield from (entry for entry in waiting if isinstance(entry, Result))
