"""Marks as a table, and all that is known of some pupils as a zip."""

import zipfile
from collections.abc import Iterator, Sequence
from typing import IO, Any

import msgspec

from grader import code_languages
from grader.classroom.desk import teacher_exercises
from grader.classroom.desk.responses import file_name
from grader.classroom.grading.marks import Mark, PupilMarks, marks_of
from grader.classroom.models import Attempt, Comment, Draft, KeptDraft, Progress, Pupil, SchoolClass
from grader.exchange.exporters.spreadsheets import Cell, write_csv, write_xlsx
from grader.text import Text, joined, say


def is_waiting(mark: Mark) -> bool:
    return mark.undecided and not mark.overridden


def total(row: PupilMarks) -> float | None:
    """None while a mark waits for the teacher: a total without it would pass for a low one."""
    if any(map(is_waiting, row.marks)):
        return None
    given = [it.mark for it in row.marks if it.mark is not None]
    return round(sum(given), 2) if given else None


def write_marks(file: IO[bytes], school_class: SchoolClass, kind: str, lang: str) -> None:
    rows = list(_rows(school_class, marks_of(school_class), lang))
    if kind == "csv":
        write_csv(file, rows)
    else:
        widths = [14, 28, *[22] * (len(rows[0]) - 3), 40]
        write_xlsx(file, rows, title=school_class.name, widths=widths)


def write_work(file: IO[bytes], school_class: SchoolClass, pupils: Sequence[Pupil]) -> None:
    """The marks, and a folder for each pupil: the newest programs, and the rest as JSON."""
    ids = {it.id for it in pupils}
    marks = [row for row in marks_of(school_class) if row.id in ids]
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("marks.csv", "w") as sheet:
            write_csv(sheet, _rows(school_class, marks, "both"))
        for pupil in pupils:
            folder, record = file_name(f"{pupil.roll} {pupil.name[:60]}"), _record(pupil)
            record["class"] = school_class.name
            archive.writestr(f"{folder}/everything.json", msgspec.json.encode(record))
            newest = {it["exercise"]: it["source"] for it in record["attempts"] + record["drafts"]}
            for exercise, source in newest.items():
                suffix = code_languages.of_text(source).suffix
                archive.writestr(f"{folder}/{exercise}{suffix}", source)


def _record(pupil: Pupil) -> dict[str, Any]:
    tables: dict[str, Any] = {
        "progress": Progress,
        "attempts": Attempt,
        "drafts": Draft,
        "drafts_put_aside": KeptDraft,
        "comments": Comment,
    }
    record = {
        name: list(model.objects.filter(pupil=pupil).order_by("id").values())
        for name, model in tables.items()
    }
    for attempt in record["attempts"]:
        attempt["report"] = msgspec.Raw(attempt.pop("report_json") or "null")
        attempt["shown"] = msgspec.Raw(attempt.pop("shown_json") or "null")
    return {"name": pupil.name, "roll": pupil.roll, **record}


def _rows(school_class: SchoolClass, marks: list[PupilMarks], lang: str) -> Iterator[list[Cell]]:
    def inline(text: Text) -> str:
        return " / ".join(text.shown(lang))

    columns = teacher_exercises.assigned(school_class)
    yield [
        inline(say("Roll number")),
        inline(say("Name")),
        *(f"{inline(it.title)} ({it.exercise.marks:g})" for it in columns),
        f"{inline(say('Total'))} ({sum(it.exercise.marks for it in columns):g})",
        inline(say("Late")),
    ]
    unread = inline(say("For the teacher to read"))
    for row in marks:
        late = [it.title for it, mark in zip(columns, row.marks, strict=True) if mark.late]
        cells = [unread if is_waiting(it) else it.mark for it in row.marks]
        yield [row.roll, row.name, *cells, total(row), inline(joined(*late, between=", ")) or None]
