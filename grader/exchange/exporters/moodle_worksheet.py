"""Moodle's offline grading worksheet.

Its headers are in the teacher's language and its columns vary with the assignment's settings,
so a column is known by its contents and its neighbours, which `gradingtable.php` fixes.
"""

import html
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from grader.errors import GraderError
from grader.exchange.exporters import atomic_files
from grader.exchange.exporters.spreadsheets import write_csv
from grader.exchange.importers import tables
from grader.exchange.importers.programs import read_file
from grader.exchange.importers.submissions import Submission
from grader.exchange.results import Result
from grader.text import Text, say

_IDENTIFIER = re.compile(r"\D+(\d{1,18})")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_DATE = re.compile(r"-|.{0,80}\d[:.h]\d\d.{0,20}")
# By this a later run knows its own comment from one that the teacher wrote.
_OURS = "grader: "


class Worksheet(Struct, frozen=True):
    path: Path
    content: bytes
    header: list[str]
    rows: dict[int, list[str]]
    #: Columns. The one after the grade holds the maximum.
    grade: int
    comment: int | None


def read_worksheet(path: Path) -> Worksheet:
    content = read_file(path, tables.MAX_MB << 20)
    table = [row for row in tables.read_table(content, str(path)) if sum(map(bool, row)) > 1]
    header, *body = table or [[]]
    ids = [int(match[1]) for row in body if (match := _IDENTIFIER.fullmatch(row[0]))]
    if not body or len(set(ids)) != len(body) or _IDENTIFIER.fullmatch(header[0]):
        text = say(
            "{path} is not Moodle's grading worksheet: under its header, each row must start "
            "with an identifier of its own, such as `Participant 12`.",
            path=path,
        )
        raise GraderError(text)
    columns = list(zip(*body, strict=True))
    maxima = [n for n, it in enumerate(columns) if len(set(it)) == 1 and _NUMBER.fullmatch(it[0])]
    if not maxima or not all(map(_NUMBER.fullmatch, filter(None, columns[maxima[-1] - 1]))):
        text = say(
            "{path} needs a column of numeric or empty grades, with the same maximum beside each. "
            "In Moodle, set the assignment's grade type to Point, and download the worksheet "
            "again.",
            path=path,
        )
        raise GraderError(text)
    grade, rows = maxima[-1] - 1, dict(zip(ids, body, strict=True))
    return Worksheet(path, content, header, rows, grade, _comments(header, columns[-1], grade))


def _comments(header: list[str], last_column: tuple[str, ...], grade: int) -> int | None:
    """Comments come last, if they are switched on. If not, the date of the grade does."""
    if "feedback comments" in (names := [name.lower() for name in header]):
        return names.index("feedback comments")
    is_dates = all(map(_DATE.fullmatch, last_column))
    return None if is_dates or len(header) <= grade + 4 else len(header) - 1


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))


def with_absentees(sheet: Worksheet, submissions: list[Submission]) -> list[Submission]:
    """The submissions, then an empty one for each pupil whom Moodle's download leaves out."""
    counts = Counter(it.participant for it in submissions if it.participant in sheet.rows)
    names = {row[1] for row in sheet.rows.values()}
    details = {cell for row in sheet.rows.values() for cell in row[2 : sheet.grade]}
    if any(it.pupil in details - names for it in submissions if it.participant):
        # Moodle names a group's files by the group's id, which can equal some pupil's.
        text = say("{path} is for a group assignment, which cannot be filled in.", path=sheet.path)
        raise GraderError(text)
    if not counts or max(counts.values()) > 1:
        text = say(
            "{path} does not match these submissions. Download both from the same Moodle "
            "assignment, give the download once, and keep the names of its files.",
            path=sheet.path,
        )
        raise GraderError(text)
    # With anonymous marking there are no names: the status comes next, and then the grade.
    named = sheet.grade > 2
    return submissions + [
        Submission(row[1] if named else row[0], row[0], (), participant)
        for participant, row in sheet.rows.items()
        if participant not in counts
    ]


def fill(sheet: Worksheet, results: Iterable[Result], lang: str) -> list[Text]:
    """Write the marks and hints into the worksheet's file, and say what was done."""
    rows = {participant: row.copy() for participant, row in sheet.rows.items()}
    filled, replaced, strangers = 0, 0, []
    for result in results:
        row = rows.get(result.participant or -1)
        if row is None:
            strangers.append(result.pupil)
            continue
        earlier, maximum = row[sheet.grade : sheet.grade + 2]
        if (marks := result.marks(_number(maximum))) is not None:
            row[sheet.grade] = f"{marks:.2f}".replace(".", "," if "," in maximum else ".")
            filled += 1
            replaced += bool(earlier) and _number(earlier) != _number(row[sheet.grade])
        if sheet.comment is not None and result.status not in ("missing", "not-graded"):
            row[sheet.comment] = _comment(row[sheet.comment], result, lang)
    news = [say("Marks filled in {path}: {n}. Upload it to Moodle.", path=sheet.path, n=filled)]
    if replaced:
        with atomic_files.create_beside(sheet.path, "earlier") as copy:
            copy.write(sheet.content)
        news.append(
            say("Earlier marks replaced: {n}. They are kept in {path}.", n=replaced, path=copy.name)
        )
    if strangers:
        news.append(say("Not in the worksheet: {names}", names=", ".join(strangers)))
    with atomic_files.replacing(sheet.path) as file:
        write_csv(file, [sheet.header, *rows.values()])
    return news


def _comment(earlier: str, result: Result, lang: str) -> str:
    if earlier and not earlier.startswith(_OURS):
        return earlier
    text = result.hint.text if result.hint else result.verdict
    # Moodle shows a comment as HTML.
    return _OURS + "<br>".join(html.escape(wording, quote=False) for wording in text.shown(lang))
