"""An attempt that the teacher must read is never a pass, a failure or a zero, in any output."""

import csv
import io
import re
import tomllib
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

import grader
from grader.exchange.exporters import gradescope, moodle_worksheet
from grader.exchange.exporters.outputs import WRITERS
from grader.exchange.importers.programs import Program
from grader.exchange.results import Result
from grader.exchange.summary import summarise
from grader.rendering import render
from grader.report import Hint, Wording, WordingExample
from grader.text import say

EXERCISE = grader.load("nearest-neighbour")
WORDS = '<b>"ठीक" hai'


@pytest.fixture(scope="module")
def results():
    passed = grader.grade(EXERCISE, EXERCISE.solution)
    undecided = replace(
        passed,
        passed=False,
        score=0.5,
        undecided=True,
        todos=(replace(passed.todos[0], passed=False, undecided=True), *passed.todos[1:]),
        checks=(replace(passed.checks[0], status="undecided"), *passed.checks[1:]),
        hints=(Hint("undecided", say("For the teacher to read"), check=0),),
        wordings=(Wording(WORDS, (WordingExample(("7",), "prime", WORDS),)),),
    )
    reports = {"asha": undecided, "om": passed, "ravi": undecided}
    return [
        Result(name, name, report, Program(""), number)
        for number, (name, report) in enumerate(reports.items(), 1)
    ]


def written(ending, results):
    file = io.BytesIO()
    WRITERS[ending](file, EXERCISE, results, "en")
    return file.getvalue().decode("utf-8-sig")


def test_a_gradebook_gives_the_words_and_no_mark(results):
    _, row, *_ = csv.reader(written(".csv", results).splitlines())
    assert row[:6] == ["asha", "For the teacher to read", "", "10", "", "1"]
    assert WORDS in row


def test_the_summary_shows_each_wording_once_with_the_line_that_settles_it(results):
    summary = summarise(EXERCISE, results)
    assert (summary.mean_marks, summary.graded, summary.mistakes) == (10, 1, ())
    shown = render("batch.txt", "en", exercise=EXERCISE, summary=summary, results=results)
    (line,) = [it for it in shown.splitlines() if "accept = " in it]
    assert tomllib.loads(line) == {"accept": [WORDS]}
    assert "2 pupils: asha, ravi" in shown
    assert "✗" not in shown


def test_the_class_report_shows_the_words_as_text_and_no_cross(results):
    page = written(".html", results)
    assert page.count("accept = ") == 1
    assert "&lt;b&gt;" in page
    assert "✗" not in page
    assert "5 / 10" not in page


def test_junit_has_the_check_as_skipped(results):
    suite = ElementTree.fromstring(written(".xml", results))[0]
    assert [suite.get(it) for it in ("failures", "errors", "skipped")] == ["0", "0", "1"]


def test_gradescope_gets_no_score(results):
    given = gradescope.results_of(EXERCISE, results[0], "en")
    assert not any("score" in it for it in [given, *given["tests"]])
    assert [it.get("status") for it in given["tests"][:2]] == [None, "passed"]


def test_moodles_grade_stays_empty(results, tmp_path):
    path = tmp_path / "sheet.csv"
    header = "Identifier,Grade,Maximum grade,Last modified (grade),Feedback comments\n"
    path.write_text(header + "".join(f"Participant {n},,50,-,\n" for n in (1, 2, 3)))
    moodle_worksheet.fill(moodle_worksheet.read_worksheet(path), results, "en")
    rows = list(csv.reader(path.read_text("utf-8").splitlines()))
    assert [row[1] for row in rows[1:]] == ["", "50.00", ""]
    assert rows[1][4] == "grader: For the teacher to read"


@pytest.mark.parametrize(("key", "marks"), [("accept", "10"), ("refuse", "0")])
def test_pasting_the_summarys_line_settles_everyone_who_wrote_likewise(
    command, tmp_path, write_exercise, key, marks
):
    checks = "".join(f"[[check]]\ninput = {n}\nanswers = true\n" for n in (2, 3, 8, 5))
    folder = write_exercise(checks, 'print("Odd" if int(input()) % 2 else "Even")')
    (tmp_path / "a.py").write_text('print("zig" if int(input()) % 2 else "zag")')
    (tmp_path / "b.py").write_text('n = int(input())\nprint(["zag", "zig"][n % 2])')

    def batch():
        done = command("batch", folder, "a.py", "b.py", "--out", "marks.csv", "--lang", "en")
        _, *rows = csv.reader((tmp_path / "marks.csv").read_text().splitlines())
        return done.stdout, [row[2] for row in rows]

    shown, before = batch()
    (line,) = re.findall(rf"{key} = .*", shown)
    spec = folder / "exercise.toml"
    spec.write_text(f"{line}\n{spec.read_text()}")
    assert (before, batch()[1]) == (["", ""], [marks, marks])
