import csv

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

    def fill(text, *options):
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
        ("Name,Marks\nAsha,1\n", "not Moodle's grading worksheet"),
    ],
    ids=["another assignment", "scale", "groups", "another table"],
)
def test_a_worksheet_that_does_not_fit_is_refused_untouched(fill, text, cause):
    done, _ = fill(text)
    assert done.returncode == 2
    assert cause in done.stderr
