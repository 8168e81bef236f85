"""A class's results as a table, for a spreadsheet."""

from collections.abc import Iterable, Iterator

from grader.exchange.exporters.spreadsheets import Cell
from grader.exchange.results import Result
from grader.exercise.model import Exercise
from grader.text import Text, say


def widths(exercise: Exercise) -> list[float]:
    return [26, 24, 14, 16, *[9] * len(exercise.todos), 24, 80, 40, 12]


def rows(exercise: Exercise, results: Iterable[Result], lang: str) -> Iterator[list[Cell]]:
    """A header, then a row for each pupil. Marks that were not given are blank, never 0."""

    def inline(text: Text) -> str:
        return " / ".join(text.shown(lang))

    yield [
        *map(inline, [say("Pupil"), say("Result"), say("Marks"), say("Out of")]),
        *(f"TODO {number}" for number, _ in enumerate(exercise.todos, 1)),
        *map(inline, [say("Cause"), say("Hint"), say("File"), say("Moodle id")]),
    ]
    out_of = int(exercise.marks) if exercise.marks == int(exercise.marks) else exercise.marks
    for result in results:
        report, hint = result.report, result.hint
        todos = [None if it.undecided else int(it.passed) for it in report.todos] if report else []
        wordings = " | ".join(it.text for it in report.wordings) if report else ""
        yield [
            result.pupil,
            inline(result.verdict),
            result.marks(exercise.marks),
            out_of,
            *(todos or [None] * len(exercise.todos)),
            hint.id if hint else None,
            wordings or (inline(hint.text) if hint else None),
            result.place,
            result.participant,
        ]
