"""Find the columns of Moodle's offline grading worksheet.

Its headers are in the teacher's language, and its columns vary with the assignment's settings.
English ones are known by name. Others are known by their contents and their order, which
Moodle's `gradingtable.php` fixes.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from grader.errors import GraderError
from grader.text import say

IDENTIFIER = re.compile(r"(\D+)(\d{1,18})")
#: By this a later run knows its own comment from one that the teacher wrote.
OUR_COMMENT = "grader: "

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_DATE = re.compile(r"-|.{0,80}\d[:.h]\d\d.{0,20}")

Column = Sequence[str]


class Columns(Struct, frozen=True):
    identifier: int
    #: With anonymous marking there are no names.
    name: int | None
    grade: int
    maximum: int
    graded_at: int
    comment: int | None


def find_columns(header: Sequence[str], body: Sequence[Sequence[str]], path: Path) -> Columns:
    """Raises `GraderError` unless it is clear where the marks go."""
    names = [name.strip().lower() for name in header]
    columns = [[cell.strip() for cell in column] for column in zip(*body, strict=True)]
    if IDENTIFIER.fullmatch(names[0]) or not any(map(_identifies, columns)):
        text = say(
            "{path} is not Moodle's grading worksheet: under its header, each row must start "
            "with an identifier of its own, such as `Participant 12`.",
            path=path,
        )
        raise GraderError(text)
    if not any(map(_is_maximum, columns)):
        raise _no_grades(path)
    found = _by_name(names) or _by_order(names, columns)
    if found is None or not _identifies(columns[found.identifier]):
        text = say(
            "The columns of {path} are not as Moodle wrote them, so it is not clear where the "
            "marks go. Download the worksheet again, and do not move or remove any column.",
            path=path,
        )
        raise GraderError(text)
    if not _is_maximum(columns[found.maximum]):
        raise _no_grades(path)
    for pupil, grade in zip(columns[found.identifier], columns[found.grade], strict=True):
        if grade and not _NUMBER.fullmatch(grade):
            text = say(
                "In {path}, the grade of {pupil} is `{grade}`. Make it a number, or empty it.",
                path=path,
                pupil=pupil,
                grade=grade,
            )
            raise GraderError(text)
    return found


def _no_grades(path: Path) -> GraderError:
    text = say(
        "{path} needs a column of numeric or empty grades, with the same maximum beside each. "
        "In Moodle, set the assignment's grade type to Point, and download the worksheet again.",
        path=path,
    )
    return GraderError(text)


def _identifies(column: Column) -> bool:
    ids = {int(match[2]) for match in map(IDENTIFIER.fullmatch, column) if match}
    return len(ids) == len(column)


def _is_maximum(column: Column) -> bool:
    return len(set(column)) == 1 and _NUMBER.fullmatch(column[0]) is not None


def _by_name(names: list[str]) -> Columns | None:
    at = {name: number for number, name in enumerate(names)}
    try:
        return Columns(
            at["identifier"],
            at.get("full name"),
            at["grade"],
            at["maximum grade"],
            at["last modified (grade)"],
            at.get("feedback comments"),
        )
    except KeyError:
        return None


def _by_order(names: list[str], columns: list[list[str]]) -> Columns | None:
    """The order is: identifier, who, status, grade, maximum, two dates, feedback, outcomes."""
    dates = [n for n, it in enumerate(columns) if all(map(_DATE.fullmatch, it))]
    dates = [n for n in dates if not _NUMBER.fullmatch(columns[n][0])]
    maxima = [n for n, it in enumerate(columns[: max(dates, default=0)]) if _is_maximum(it)]
    maximum = max(maxima, default=0)
    dates = [n for n in dates if n > maximum]
    # Between the maximum and the dates, each row says whether its grade can be changed.
    if maximum < 3 or len(dates) < 2 or not all(columns[maximum + 1]) or dates[0] == maximum + 1:
        return None
    # A marker's own comments have the marker's number in their header. Outcomes are never blank.
    comments = [
        n
        for n in range(dates[1] + 1, len(columns))
        if not re.search(r"\d", names[n])
        and any(not cell or cell.startswith(OUR_COMMENT) for cell in columns[n])
    ]
    comment = comments[0] if len(comments) == 1 else None
    return Columns(0, 1 if maximum > 3 else None, maximum - 1, maximum, dates[1], comment)
