import csv
import io
from datetime import UTC, datetime

import pytest

ENGLISH = """\ufeffIdentifier,"Full name","ID number",Status,Grade,"Maximum Grade",\
"Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 12","Asha Rao",007,Submitted,,50.00,Yes,"Monday, 4 May 2026, 9:15 AM",-,
"Participant 13","Asha Rao",008,Submitted,,50.00,Yes,"Monday, 4 May 2026, 9:20 AM",-,
"Participant 14",Om,009,"No submission",,50.00,Yes,-,-,
"""
GERMAN = """ID;Status;Bewertung;Bestwertung;Änderbar;Zuletzt (Abgabe);Zuletzt (Bewertung)
Teilnehmer/in13;abgegeben;;20,00;Ja;Montag, 4. Mai 2026, 09:20;-
Teilnehmer/in12;abgegeben;;20,00;Ja;Montag, 4. Mai 2026, 09:15;-
"""


@pytest.fixture
def fill(command, tmp_path, zipped, attempts):
    files = {
        "Asha Rao_12_assignsubmission_file/a.py": (attempts / "right-plain.py").read_text(),
        "Asha Rao_13_assignsubmission_file/a.py": "",
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))

    def fill(text, *options, download=None):
        if download:
            (tmp_path / "all.zip").write_bytes(zipped(dict.fromkeys(download, "")))
        path = tmp_path / "sheet.csv"
        path.write_text(text)
        done = command("batch", "nearest-neighbour", "all.zip", "--worksheet", path, *options)
        if done.returncode:
            assert path.read_text() == text
        return done, list(csv.reader(path.read_text("utf-8-sig").splitlines()))

    return fill


def test_marks_are_scaled_and_matched_on_id_and_all_else_stays(fill, tmp_path):
    done, rows = fill(ENGLISH, "--out", "marks.jsonl", "--lang", "en")
    assert done.returncode == 0
    assert [row[4] for row in rows] == ["Grade", "50.00", "0.00", ""]
    assert [row[9][:26] for row in rows[1:]] == ["grader: Passed", "grader: This file is empty", ""]
    before = csv.reader(ENGLISH[1:].splitlines())
    assert [row[:4] + row[5:9] for row in rows] == [row[:4] + row[5:9] for row in before]
    assert '"status":"missing"' in (tmp_path / "marks.jsonl").read_text().splitlines()[2]


def test_headers_and_decimals_may_be_in_any_language(fill):
    _, rows = fill(GERMAN)
    assert [(row[2], row[-1]) for row in rows[1:]] == [("0,00", "-"), ("20,00", "-")]


def test_a_column_of_comments_is_found_in_any_language(fill):
    _, rows = fill(GERMAN.replace("\n", ";\n").replace(");\n", ");Kommentar\n"), "--lang", "hi")
    assert rows[2][-2:] == ["-", "grader: पास"]


def test_what_the_teacher_had_written_is_never_lost(fill, tmp_path):
    text = ENGLISH.replace("007,Submitted,", "007,Submitted,45").replace(
        '15 AM",-,', '15 AM",-,Neat'
    )
    _, rows = fill(text)
    assert (rows[1][4], rows[1][9]) == ("50.00", "Neat")
    assert (tmp_path / "sheet.earlier.csv").read_text() == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ENGLISH.replace("Participant 1", "Participant 9"), "does not match"),
        (ENGLISH.replace("50.00", '"Poor\nGood"'), "grade type to Point"),
        (ENGLISH.replace("Asha Rao", "Om").replace("008", "Asha Rao"), "group assignment"),
        (GERMAN.replace(";abgegeben;;20,00;Ja", ";abgegeben;Ja;;20,00"), "not as Moodle wrote"),
        (ENGLISH.replace("007,Submitted,", "007,Submitted,AB"), "Participant 12 is `AB`"),
        ("Name,Marks\nAsha,1\n", "not Moodle's grading worksheet"),
    ],
    ids=[
        "another assignment",
        "scale",
        "groups",
        "moved columns",
        "a word for a grade",
        "another table",
    ],
)
def test_a_worksheet_that_does_not_fit_is_refused_untouched(fill, text, cause):
    done, _ = fill(text)
    assert done.returncode == 2
    assert cause in done.stderr


def written(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def with_columns(text, columns):
    header, *body = csv.reader(text.lstrip("\ufeff").splitlines(), delimiter=",;"["ID;" in text])
    return written([header + list(columns), *(row + list(columns.values()) for row in body)])


@pytest.mark.parametrize(
    ("in_sheet", "in_download"),
    [("Team_1", "Team 1"), ("R&D: 'A'", "RD A"), ("Participant 12", "Team 1"), ("Asha", "Asha")],
)
def test_a_groups_id_is_never_taken_for_a_pupils(fill, in_sheet, in_download):
    download = [f"{in_download}_12_assignsubmission_file/a.py"]
    done, _ = fill(with_columns(ENGLISH, {"Group": in_sheet}), download=download)
    assert done.returncode == 2
    assert "group assignment" in done.stderr


@pytest.mark.parametrize("name", ["Rao, Asha", "Asha K. Rao", "Participant"])
def test_a_name_may_be_shown_in_another_form_or_not_at_all(fill, name):
    assert fill(ENGLISH, download=[f"{name}_12_assignsubmission_file/a.py"])[1][1][4] == "0.00"


def test_a_changed_mark_is_dated_so_that_moodle_takes_it_after_an_upload(fill):
    _, first = fill(ENGLISH)
    before = datetime.now(UTC).replace(microsecond=0, tzinfo=None)
    download = [f"Asha Rao_{it}_assignsubmission_file/a.py" for it in (12, 13)]
    done, second = fill(written(first), download=download)
    assert second[1][4] == "0.00"
    assert datetime.strptime(second[1][8], "%Y-%m-%d %H:%M:%S UTC") >= before
    assert second[2:] == first[2:]
    assert "tick the upload form's box" in done.stdout


@pytest.mark.parametrize("comment", ["+1 for neat names", "'=)", " - a\xa0b ", '="x"'])
def test_a_teachers_comment_is_kept_to_the_letter(fill, comment):
    cell = '"' + comment.replace('"', '""') + '"'
    assert fill(ENGLISH.replace('15 AM",-,', '15 AM",-,' + cell))[1][1][9] == comment


@pytest.mark.parametrize(
    "columns",
    [
        {"Kommentar": "", "Lernziele": "Kein Lernziel"},
        {"Kommentar": "", "Kommentar von Person 1": ""},
        {"Kommentar von Person 1": "", "Kommentar": ""},
    ],
)
def test_hints_go_to_the_comments_and_not_to_outcomes_or_a_markers_own(fill, columns):
    _, (header, _, row) = fill(with_columns(GERMAN, columns), "--lang", "en")
    assert dict(zip(header[7:], row[7:], strict=True)) == columns | {"Kommentar": "grader: Passed"}


@pytest.mark.parametrize("columns", [{"Lernziele": "Gut"}, {"Kommentar": "", "Notiz": ""}])
def test_without_a_clear_column_for_hints_the_teacher_is_told(fill, columns):
    done, rows = fill(with_columns(GERMAN, columns))
    assert "No hints were written" in done.stdout
    assert (rows[2][2], rows[2][7:]) == ("20,00", list(columns.values()))


def test_english_columns_may_be_in_any_order(fill):
    _, straight = fill(ENGLISH)
    _, backwards = fill(written(row[::-1] for row in csv.reader(ENGLISH[1:].splitlines())))
    assert [row[::-1] for row in backwards] == straight
