"""How a class did as a whole."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from grader.exchange.results import Result
from grader.exercise.model import Exercise
from grader.report import Hint, Report

#: What the attempts of one cause share: the TODO, and the id of the first hint.
_Kind = tuple[int | None, str]


class Cause(Struct, frozen=True):
    """One kind of mistake, with the hint that the first of its pupils got."""

    todo: int | None
    hint: Hint
    pupils: list[str]


class Summary(Struct, frozen=True):
    statuses: Counter[str]
    #: For each TODO, how many pupils finished it.
    finished: list[int]
    #: The commonest first.
    causes: list[Cause]
    #: Each cause's place among them, from 1.
    numbers: dict[_Kind, int]
    mean_marks: float

    @property
    def total(self) -> int:
        return self.statuses.total()

    @property
    def graded(self) -> int:
        return self.statuses["passed"] + self.statuses["failed"]

    def number_of(self, result: Result) -> int | None:
        """Where its cause stands in `causes`. An id is English, so a row points there instead."""
        kind = _kind_of(result)
        return None if kind is None else self.numbers[kind]


def todo_of(report: Report, hint: Hint) -> int | None:
    return None if hint.check is None else report.checks[hint.check].todo


def summarise(exercise: Exercise, results: Iterable[Result]) -> Summary:
    statuses = Counter[str]()
    finished = [0] * len(exercise.todos)
    causes: dict[_Kind, Cause] = {}
    scores = []
    for result in results:
        statuses[result.status] += 1
        if (report := result.report) is None:
            continue
        scores.append(report.score)
        for number, todo in enumerate(report.todos):
            finished[number] += todo.passed
        if kind := _kind_of(result):
            cause = causes.setdefault(kind, Cause(kind[0], report.hints[0], []))
            cause.pupils.append(result.pupil)
    ranked = sorted(causes, key=lambda kind: -len(causes[kind].pupils))
    return Summary(
        statuses,
        finished,
        [causes[kind] for kind in ranked],
        {kind: number for number, kind in enumerate(ranked, 1)},
        round(sum(scores) / max(len(scores), 1) * exercise.marks, 1),
    )


def _kind_of(result: Result) -> _Kind | None:
    report = result.report
    if report is None or report.passed or not report.hints:
        return None
    return todo_of(report, report.hints[0]), report.hints[0].id
