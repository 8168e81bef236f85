"""Fill in Moodle's offline grading worksheet, and leave every other cell as it was."""

import csv
import html
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct

from grader.errors import GraderError
from grader.exchange.exporters import atomic_files
from grader.exchange.exporters.spreadsheets import storable
from grader.exchange.importers import tables
from grader.exchange.importers.moodle_columns import OUR_COMMENT, Columns, find_columns
from grader.exchange.importers.programs import read_file
from grader.exchange.importers.submissions import Submission
from grader.exchange.results import Result
from grader.text import Text, say

Row = tuple[str, ...]


class Worksheet(Struct, frozen=True):
    path: Path
    content: bytes
    header: Row
    #: By participant id.
    rows: Mapping[int, Row]
    columns: Columns


def read_worksheet(path: Path) -> Worksheet:
    content = read_file(path, tables.MAX_MB << 20)
    table = tables.read_table(content, str(path), verbatim=True)
    header, *body = [tuple(row) for row in table if sum(map(bool, row)) > 1] or [("",)]
    columns = find_columns(header, body, path)
    rows = {int(re.sub(r"\D", "", row[columns.identifier])): row for row in body}
    return Worksheet(path, content, header, rows, columns)


def with_absentees(sheet: Worksheet, submissions: list[Submission]) -> list[Submission]:
    """The submissions, then an empty one for each pupil whom Moodle's download leaves out."""
    _check_names(sheet, submissions)
    counts = Counter(it.participant for it in submissions if it.participant in sheet.rows)
    if not counts or max(counts.values()) > 1:
        text = say(
            "{path} does not match these submissions. Download both from the same Moodle "
            "assignment, give the download once, and keep the names of its files.",
            path=sheet.path,
        )
        raise GraderError(text)
    return submissions + [
        Submission(_name_in(row, sheet), row[sheet.columns.identifier], (), participant)
        for participant, row in sheet.rows.items()
        if participant not in counts
    ]


def _name_in(row: Row, sheet: Worksheet) -> str:
    columns = sheet.columns
    return row[columns.identifier if columns.name is None else columns.name].strip()


def _check_names(sheet: Worksheet, submissions: list[Submission]) -> None:
    """An id is not enough: a group's files bear the group's id, which can equal some pupil's."""
    names = {_letters(_name_in(row, sheet)) for row in sheet.rows.values()}
    details = {_letters(cell) for row in sheet.rows.values() for cell in row} - names - {""}
    from_moodle = [it for it in submissions if it.participant]
    if any(_letters(it.pupil) in details for it in from_moodle):
        text = say("{path} is for a group assignment, which cannot be filled in.", path=sheet.path)
        raise GraderError(text)
    # An anonymous download calls everyone `Participant`, in the teacher's language.
    if len(from_moodle) > 1 and len({it.pupil for it in from_moodle}) == 1:
        return
    for it in from_moodle:
        row = sheet.rows.get(it.participant or -1)
        if row is None or sheet.columns.name is None:
            continue
        if not any(
            _agree(it.pupil, row[n]) for n in (sheet.columns.name, sheet.columns.identifier)
        ):
            text = say(
                "Number {id} is {pupil} in the download, but {name} in {path}. Download both "
                "from the same Moodle assignment. A group assignment cannot be filled in.",
                id=it.participant,
                pupil=it.pupil,
                name=_name_in(row, sheet),
                path=sheet.path,
            )
            raise GraderError(text)


def _letters(name: str) -> str:
    """In a file's name, Moodle turns `_` into a space and drops most other signs."""
    return re.sub(r"[\W_]", "", normalize("NFC", name).casefold())


def _agree(one: str, other: str) -> bool:
    """A site may show a name in another order, or with more of its parts."""
    first, second = (set(map(_letters, re.split(r"[\s_]", it))) - {""} for it in (one, other))
    return first <= second or second <= first


def fill(sheet: Worksheet, results: Iterable[Result], lang: str) -> list[Text]:
    """Write the marks and hints into the worksheet's file, and say what was done."""
    rows = dict(sheet.rows)
    filled, replaced, strangers = 0, 0, []
    for result in results:
        if result.participant not in rows:
            strangers.append(result.pupil)
            continue
        earlier = rows[result.participant]
        row = _filled_row(earlier, sheet.columns, result, lang)
        filled += result.marks(1) is not None
        if any(old.strip() and old != new for old, new in zip(earlier, row, strict=True)):
            replaced += 1
            # Moodle skips a row that it has graded since this date, as an earlier upload has.
            row[sheet.columns.graded_at] = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC"
        rows[result.participant] = tuple(row)
    news = [say("Marks filled in {path}: {n}. Upload it to Moodle.", path=sheet.path, n=filled)]
    news += _upload_advice(sheet)
    if replaced:
        with atomic_files.create_beside(sheet.path, "earlier") as copy:
            copy.write(sheet.content)
        news.append(
            say(
                "Rows whose earlier mark or hint was replaced: {n}. They are kept in {path}.",
                n=replaced,
                path=copy.name,
            )
        )
    if strangers:
        news.append(say("Not in the worksheet: {names}", names=", ".join(strangers)))
    # Moodle would store the `'` that keeps a spreadsheet from running `+1 for neat names`.
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([sheet.header, *rows.values()])
    with atomic_files.replacing(sheet.path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))
    return news


def _upload_advice(sheet: Worksheet) -> list[Text]:
    comment = sheet.columns.comment
    return [
        say("No hints were written: the worksheet has no clear column of feedback comments.")
        if comment is None
        else say("The hints are in the column `{name}`.", name=sheet.header[comment]),
        say(
            "Moodle skips pupils who were graded there after this worksheet was downloaded. To "
            "replace their marks too, tick the upload form's box that allows updating records."
        ),
    ]


def _filled_row(earlier: Row, columns: Columns, result: Result, lang: str) -> list[str]:
    row = list(earlier)
    grade, maximum = row[columns.grade].strip(), row[columns.maximum]
    if (marks := result.marks(_number(maximum))) is not None:
        written = f"{marks:.2f}".replace(".", "," if "," in maximum else ".")
        if not grade or _number(grade) != _number(written):
            row[columns.grade] = written
    if columns.comment is not None and result.status not in ("missing", "not-graded"):
        row[columns.comment] = _comment(row[columns.comment], result, lang)
    return row


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))


def _comment(earlier: str, result: Result, lang: str) -> str:
    if earlier.strip() and not earlier.lstrip().startswith(OUR_COMMENT):
        return earlier
    text = result.hint.text if result.hint else result.verdict
    # Moodle shows a comment as HTML.
    wordings = (html.escape(storable(it), quote=False) for it in text.shown(lang))
    return OUR_COMMENT + "<br>".join(wordings)
