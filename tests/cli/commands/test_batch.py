import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from click.testing import CliRunner

import grader
from grader.cli.group import grader as group
from grader.judge.attempt import Attempt
from grader.text import say

GRADER = Path(sys.executable).with_name("grader")
EX = "nearest-neighbour"
MARKUP = "=1+1 <img src=x onerror=alert(1)>"
PUPILS = [MARKUP, "asha", "empty", "om", "two", "रवि"]


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture(scope="module")
def graded(tmp_path_factory, attempts):
    """The folder in which one small class was graded to every format."""
    folder = tmp_path_factory.mktemp("batch")
    files = {
        f"{MARKUP}.py": "print('</pre><script>]]>\\x00\\x1b[2J')",
        "asha/Answer.PY": (attempts / "right-plain.py").read_text(),
        "रवि/answer.py.txt": (attempts / "no-root.py").read_text(),
        "empty.py": "",
        "two/a.py": "",
        "two/b.py": "",
    }
    (folder / "class/om").mkdir(parents=True)
    for name, source in files.items():
        (folder / "class" / name).parent.mkdir(exist_ok=True)
        (folder / "class" / name).write_text(source)
    outs = [f"--out=out.{it}" for it in ("csv", "xlsx", "jsonl", "xml", "html")]
    command = [GRADER, "batch", EX, "./class", *outs]
    subprocess.run(command, cwd=folder, check=True)
    assert len(list(folder.iterdir())) == 1 + len(outs)
    return folder


def test_a_folder_of_files_gives_the_report_of_each(command, tmp_path, attempts):
    assert command("batch", EX, attempts, "--out", "out.jsonl").returncode == 0
    reports = {it["submission"]: it for it in lines_of(tmp_path / "out.jsonl")}
    assert sorted(reports) == sorted(map(str, attempts.glob("*.py")))
    assert {it for it in reports if reports[it]["passed"]} == set(
        map(str, attempts.glob("right-*"))
    )
    path = attempts / "no-root.py"
    alone = grader.grade(grader.load(EX), path.read_bytes(), submission=str(path))
    assert reports[str(path)] == alone.to_dict()


def test_json_lines_give_no_verdict_to_what_was_not_graded(graded):
    rows = [
        (it["submission"], it["passed"], it.get("status")) for it in lines_of(graded / "out.jsonl")
    ]
    assert rows[1:5] == [
        ("./class/asha/Answer.PY", True, None),
        ("./class/empty.py", False, None),
        ("./class/om", None, "missing"),
        ("./class/two", None, "ambiguous"),
    ]


def test_gradebooks_leave_ungraded_marks_blank_and_formulas_as_text(graded):
    _, *rows = csv.reader((graded / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row[0] for row in rows] == ["'" + MARKUP, *PUPILS[1:]]
    assert [row[2] for row in rows] == ["0", "10", "0", "", "", "7.1"]
    assert rows[5][4:7] == ["1", "0", "no-square-root"]
    _, *rows = openpyxl.load_workbook(graded / "out.xlsx").active.rows
    assert [(row[0].value, row[0].data_type) for row in rows] == [(it, "s") for it in PUPILS]
    assert [row[2].value for row in rows] == [0, 10, 0, None, None, 7.1]


def test_libreoffice_reads_the_gradebook_as_it_was_written(need, graded, tmp_path):
    need(shutil.which("soffice"), "LibreOffice is not installed")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    # Commas, double quotes, UTF-8, from row 1, and with only text in quotes.
    as_csv = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true"
    command = ["soffice", profile, "--headless", "--convert-to", as_csv, graded / "out.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        theirs = list(csv.reader(file, quoting=csv.QUOTE_NONNUMERIC))
    ours = openpyxl.load_workbook(graded / "out.xlsx").active.values
    assert theirs == [["" if cell is None else cell for cell in row] for row in ours]
    assert [(row[0], row[2]) for row in theirs[1:]] == list(
        zip(PUPILS, [0, 10, 0, "", "", 7.1], strict=True)
    )


def test_junit_tells_failures_from_submissions_that_were_not_graded(graded):
    suites = ElementTree.parse(graded / "out.xml").getroot()
    assert [it.get("name") for it in suites] == PUPILS
    counts = [" ".join(it.get(key) for key in ("tests", "failures", "errors")) for it in suites]
    assert counts[1:] == ["7 0 0", "7 7 0", "1 0 1", "1 0 1", "7 2 0"]
    assert "square of the distance" in suites[5].find("*/failure").text
    assert suites[0].findtext("system-out").startswith("</pre><script>]]>")


def test_the_class_report_stands_alone_and_holds_pupils_text_as_text(graded):
    page = (graded / "out.html").read_text()
    assert page.count("<article") == len(PUPILS)
    assert "&lt;/pre&gt;&lt;script&gt;" in page
    assert 'style="width: 50.0%"' in page
    for unwanted in "<script", "<img", "<link", "url(", "http:", "https:", "\x1b", "\0":
        assert unwanted not in page


def test_without_out_the_terminal_shows_every_pupil_and_the_mistakes(command, graded, tmp_path):
    done = command("batch", EX, graded / "class", "--lang", "en")
    assert all(pupil in done.stdout for pupil in PUPILS)
    assert "1 of 6 passed." in done.stdout
    assert re.search(r"TODO 2  \[no-square-root\]\n.*square.*\n +1 pupil: रवि\n", done.stdout)
    assert "a.py, b.py" in done.stderr
    assert "\x1b" not in done.stdout
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [])


def test_each_pupils_row_leads_to_its_cause_in_hindi(command, attempts, tmp_path):
    shown = command("batch", EX, attempts, "--lang", "hi").stdout
    command("batch", EX, attempts, "--lang", "hi", "--out", "class.html", "--out", "a.jsonl")
    page = (tmp_path / "class.html").read_text()
    rows = dict(re.findall(r"^✗ +\S+ +(\S+) +ग़लती #(\d+)$", shown, re.M))
    assert rows == dict(re.findall(r'"#pupil-\d+">([^<]+)<.*"#mistake-(\d+)"', page))
    mistaken = [it["submission"] for it in lines_of(tmp_path / "a.jsonl") if it["mistake"]]
    assert rows.keys() == {Path(it).stem for it in mistaken}
    told = dict(re.findall(r"^ग़लती #(\d+) .*\n +(.*)", shown, re.M))
    assert told.keys() == set(rows.values()) == set(re.findall(r'id="mistake-(\d+)"', page))
    assert len(told) > 5
    assert "दूरी का वर्ग" in told[rows["no-root"]]


def test_a_name_that_is_not_text_cannot_stop_a_batch(command, tmp_path):
    (tmp_path / os.fsdecode(b"caf\xe9.py")).write_text("")
    (tmp_path / os.fsdecode(b"caf\xe9.ipynb")).write_text("{")
    assert command("batch", EX, ".", "--out", "a.jsonl", "--out", "a.xlsx").returncode == 0
    assert len(lines_of(tmp_path / "a.jsonl")) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.py"], "no file named gone.py"),
        (["bad.zip"], "bad.zip is damaged"),
        (["empty"], "no Python file or notebook in empty"),
        (["a.py", "--out", "a.pdf"], "must end in"),
        (["a.py", "--out", "gone/a.csv"], "no folder named gone"),
    ],
)
def test_a_job_that_cannot_be_done_leaves_the_earlier_file(command, tmp_path, arguments, cause):
    (tmp_path / "empty").mkdir()
    for name in "a.py", "bad.zip", "marks.csv":
        (tmp_path / name).write_text("earlier")
    done = command("batch", EX, *arguments, "--out", "marks.csv")
    assert (done.returncode, (tmp_path / "marks.csv").read_text()) == (2, "earlier")
    assert cause in done.stderr


def test_a_failure_of_the_sandbox_is_nobodys_zero(tmp_path, monkeypatch, attempts):
    def failing(key, sources, *others, real=Attempt.of_files):
        if b"unlucky" in sources:
            raise grader.SandboxError(say("Not graded"))
        return real(key, sources, *others)

    monkeypatch.setattr(Attempt, "of_files", failing)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.py").write_text("unlucky")
    shutil.copy(attempts / "right-plain.py", "b.py")
    assert CliRunner().invoke(group, ["batch", EX, ".", "--out", "a.jsonl"]).exit_code == 2
    rows = [(it["score"], it.get("status")) for it in lines_of(tmp_path / "a.jsonl")]
    assert rows == [(None, "not-graded"), (1, None)]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_keeps_its_results_and_the_earlier_file(tmp_path, how):
    (tmp_path / "class").mkdir()
    for number in range(2000):
        (tmp_path / f"class/{number}.py").write_text(f"print({number})")
    (tmp_path / "marks.csv").write_text("earlier")
    journal = tmp_path / "marks.partial.jsonl"
    command = [GRADER, "batch", EX, "class", "--out", "marks.csv"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}) as run:
        while run.poll() is None and not (journal.exists() and journal.stat().st_size):
            time.sleep(0.005)
        run.send_signal(how)
    assert (tmp_path / "marks.csv").read_text() == "earlier"
    kept = len(lines_of(journal))
    assert 0 < kept < 2000
    if how != signal.SIGKILL:
        _, *rows = csv.reader((tmp_path / "marks.partial.csv").read_text().splitlines())
        assert [bool(row[2]) for row in rows] == [True] * kept + [False] * (2000 - kept)
        assert run.returncode == 2


def test_a_pupils_file_is_never_imported_for_a_module_of_its_name(command, tmp_path):
    for name in "types", "random", "string", "click", "json":
        (tmp_path / f"{name}.py").write_text(f"open({str(tmp_path / 'escaped')!r}, 'w')")
    assert command("batch", EX, ".", "--out", "marks.csv").returncode == 0
    assert not (tmp_path / "escaped").exists()


def test_every_file_without_a_row_is_named_with_its_reason(command, tmp_path):
    others = ["asha/hello.py", "asha/venv/mine.py", *(f"notes{n}.txt" for n in range(12))]
    for name in f"asha/{EX}.py", "om/a.py", *others:
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_text("print(1)")
    said = command("batch", EX, "class", "--lang", "en").stderr
    assert all(f"    class/{name}\n" in said for name in others)
    assert "graded instead of these:\n    class/asha/hello.py\n" in said


def test_pupils_are_grouped_by_their_mistake_and_not_by_their_hints_id(
    command, tmp_path, write_exercise
):
    exercise = write_exercise('[[check]]\nvalue = "f(3)"', "def f(n): return n * 7")
    bodies = {"a": "n + 7", "b": "7 + n", "c": "n + 100"}
    for pupil, body in bodies.items():
        (tmp_path / f"{pupil}.py").write_text(f"def f(n): return {body}")
    shown = command("batch", exercise, "a.py", "b.py", "c.py", "--lang", "en").stdout
    assert re.findall(r"pupils?: (.*)", shown) == ["a, b", "c"]


@pytest.mark.parametrize(
    ("pattern", "graded_files"),
    [
        ("*q1*", ["class/asha_q1.py", "class/ravi/q1.py"]),
        ("ASHA_Q1.py", ["class/asha_q1.py"]),
        ("q1.py", ["class/asha_q1.py", "class/asha_q2.py", "class/ravi/q1.py"]),
    ],
)
def test_a_name_chooses_among_loose_files_if_it_fits_any(command, tmp_path, pattern, graded_files):
    (tmp_path / "class/ravi").mkdir(parents=True)
    for name in "asha_q1.py", "asha_q2.py", "ravi/q1.py", "ravi/q2.py":
        (tmp_path / "class" / name).write_text("print(1)")
    done = command("batch", EX, "class", "--name", pattern, "--out", "out.jsonl", "--lang", "en")
    places = [it["submission"] for it in lines_of(tmp_path / "out.jsonl")]
    assert [it for it in places if it.endswith(".py")] == graded_files
    if "class/asha_q2.py" not in graded_files:
        assert "asha_q2.py" in (done.stdout + done.stderr).partition("do not fit")[2]
