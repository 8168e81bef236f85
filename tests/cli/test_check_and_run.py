import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HINDI = re.compile("[\u0900-\u097f]")


def test_exit_status_tells_passed_from_not_passed(command, attempts):
    assert command("check", "nearest-neighbour", attempts / "right-plain.py").returncode == 0
    assert command("check", "nearest-neighbour", attempts / "no-root.py").returncode == 1


def test_feedback_has_the_output_the_ticks_and_one_hint_at_its_line(command, attempts):
    shown = command("check", "nearest-neighbour", attempts / "no-root.py").stdout
    assert "Rows used: 4" in shown
    assert re.search("✓ TODO 1.*\n✗ TODO 2", shown)
    assert "16 |" in shown
    assert "square of the distance" in shown
    assert "दूरी का वर्ग" in shown
    assert "squared paper" not in shown


def test_more_hints_climb_the_ladder(command, attempts):
    shown = command("check", "nearest-neighbour", attempts / "no-root.py", "--hints", 9).stdout
    assert shown.index("square of the distance") < shown.index("squared paper")


def test_the_option_wins_over_the_environments_language(command, attempts):
    check = "check", "nearest-neighbour", attempts / "no-root.py"
    assert "square of the distance" not in command(*check, env={"GRADER_LANG": "hi"}).stdout
    assert not HINDI.search(command(*check, "--lang", "en", env={"GRADER_LANG": "hi"}).stdout)


def test_json_has_both_languages_whatever_the_option_says(command, attempts):
    done = command("check", "nearest-neighbour", attempts / "no-root.py", "--json", "--lang", "en")
    assert HINDI.search(json.loads(done.stdout)["hints"][0]["text"]["hi"])


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["check", "nearest-neighbor", "a.py"], "nearest-neighbour"),
        (["check", "nearest-neighbour", "missing.py"], "missing.py"),
        (["check", "nearest-neighbour"], "FILE"),
        (["run", "missing.py"], "missing.py"),
        (["start", "nothing"], "nothing"),
    ],
)
def test_a_job_that_cannot_be_done_exits_2_with_the_cause(command, arguments, named):
    done = command(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr
    assert HINDI.search(done.stderr)
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("arguments", [["run"], ["check", "nearest-neighbour"]])
def test_a_program_cannot_send_escape_codes(command, tmp_path, arguments):
    codes = "\x1b]0;title\x07\x9b2J\u202e"
    (tmp_path / "a.py").write_text(
        f"print({codes!r})\nclean = {codes!r}; int(clean) # {codes}", "utf-8"
    )
    done = command(*arguments, "a.py")
    assert "\\x1b]0;title" in done.stdout
    assert not set(done.stdout + done.stderr) & set("\x1b\x07\x9b\u202e")


def test_run_converses_and_explains_an_error(command, tmp_path):
    (tmp_path / "a.py").write_text("print('Hi', input('Name? '))\ninput()", "utf-8")
    done = command("run", "a.py", input="सीता\r\n")
    assert (done.returncode, done.stdout) == (1, "Name? Hi सीता\n")
    assert "EOFError" in done.stderr


def test_run_draws_a_new_seed_each_time(command, tmp_path):
    (tmp_path / "a.py").write_text("import random\nprint(random.random())")
    assert float(command("run", "a.py").stdout) != float(command("run", "a.py").stdout)


def test_run_sees_only_copies_of_the_files_that_it_is_given(command, tmp_path):
    (tmp_path / "data.txt").write_text("kept")
    (tmp_path / "a.py").write_text("print(open('data.txt').read()); open('data.txt', 'w')")
    assert command("run", "a.py").returncode == 1
    assert command("run", "a.py", "--with", "data.txt").stdout == "kept\n"
    assert (tmp_path / "data.txt").read_text() == "kept"


def test_start_writes_the_starter_and_never_overwrites(command, tmp_path):
    assert "TODO 2" in command("start", "nearest-neighbour").stdout
    file = tmp_path / "nearest-neighbour.py"
    assert "# TODO 1" in file.read_text("utf-8")
    file.write_text("mine")
    assert command("start", "nearest-neighbour").returncode == 0
    assert file.read_text() == "mine"


def test_list_gives_ids_titles_and_paths(command):
    listed = {it["id"]: it for it in json.loads(command("list", "--json").stdout)}
    assert listed["nearest-neighbour"]["title"].keys() == {"en", "hi"}
    assert os.path.isdir(listed["nearest-neighbour"]["path"])


def test_watch_checks_again_after_each_save(attempts, tmp_path):
    file = shutil.copy(attempts / "no-root.py", tmp_path / "a.py")
    watch = [
        Path(sys.executable).with_name("grader"),
        "check",
        "nearest-neighbour",
        file,
        "--watch",
        "--json",
    ]
    with subprocess.Popen(watch, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watching:
        try:
            assert not json.loads(watching.stdout.readline())["passed"]
            file.unlink()
            shutil.copy(attempts / "right-plain.py", file)
            assert json.loads(watching.stdout.readline())["passed"]
        finally:
            watching.terminate()


def test_check_imports_no_site_sheet_or_data_library(command, attempts):
    timing = {"PYTHONPROFILEIMPORTTIME": "1"}
    done = command("check", "nearest-neighbour", attempts / "no-root.py", env=timing)
    imported = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "jinja2" in imported
    assert not imported & {"django", "openpyxl", "python_calamine", "numpy", "pandas"}


def test_run_says_how_to_reach_a_file_beside_the_program(command, tmp_path):
    (tmp_path / "marks.txt").write_text("41")
    (tmp_path / "read.py").write_text("print(open('marks.txt').read())")
    assert "add `--with`" in command("run", "read.py").stderr
    assert command("run", "read.py", "--with", "marks.txt").stdout == "41\n"
