import os
import subprocess
import sys

import pytest

EX = "nearest-neighbour"


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-P", "-m", "pytest", "-p", "grader.pytest_plugin"]
        command += ["-v", *map(str, arguments)]
        env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False
        )

    return run


def test_each_check_is_a_test_that_fails_with_the_hint(run, attempts, tmp_path):
    (tmp_path / "answer.py").write_text((attempts / "no-root.py").read_text())
    done = run("--exercise", EX, "answer.py")
    assert done.returncode == 1
    assert "2 failed, 5 passed" in done.stdout
    assert "answer.py::todo-2-check-1 FAILED" in done.stdout
    assert "This is the square of the distance" in done.stdout
    assert "दूरी का वर्ग" in done.stdout


def test_a_crash_fails_even_when_every_check_passes(run, write_exercise, tmp_path):
    (tmp_path / "a.py").write_text("x = 1\n1 / 0")
    done = run("--exercise", write_exercise('[[check]]\nvalue = "x"', "x = 1"), "a.py")
    assert "runs-to-the-end FAILED" in done.stdout
    assert "1 failed, 1 passed" in done.stdout


@pytest.mark.parametrize("arguments", [["work/test_a.py"], ["work"], ["--doctest-modules"]])
def test_no_file_of_the_pupils_is_ever_imported(run, tmp_path, arguments):
    (tmp_path / "work").mkdir()
    for name in "test_a.py", "conftest.py", "__init__.py":
        (tmp_path / "work" / name).write_text(f"open('{tmp_path}/imported', 'w')")
    assert "test_a.py::check-1 FAILED" in run("--exercise", EX, *arguments).stdout
    assert not (tmp_path / "imported").exists()


def test_an_unknown_exercise_is_a_usage_error(run):
    done = run("--exercise", "nearest-neighbor")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "Did you mean `nearest-neighbour`?" in done.stderr


def test_exercise_folders_are_verified_and_tested_with_the_fixture(run, write_exercise):
    test = """
from pathlib import Path
def test_samples(grade):
    assert grade(".", Path("solution.py")).passed
    assert not grade("nearest-neighbour", "print(1)").passed
"""
    write_exercise("[[check]]", "print('hi')", {"test_it.py": test, "files/test_x.py": "1 / 0"})
    write_exercise('[[check]]\nprints = ["bye"]', "print('hi')")
    done = run()
    assert "exercise-1/exercise.toml::verify PASSED" in done.stdout
    assert "exercise-2/exercise.toml::verify FAILED" in done.stdout
    assert "The solution disagrees with this check" in done.stdout
    assert "1 failed, 2 passed" in done.stdout


def test_unused_it_imports_nothing_else_of_the_grader(run, tmp_path):
    (tmp_path / "test_a.py").write_text("""
import sys
def test_modules():
    assert [it for it in sys.modules if it.startswith("grader.")] == ["grader.pytest_plugin"]
""")
    assert "1 passed" in run().stdout


def test_words_for_the_teacher_to_read_are_skipped_and_are_no_pass(run, write_exercise, tmp_path):
    checks = "".join(f"[[check]]\ninput = {n}\nanswers = true\n" for n in (2, 3, 8, 5))
    folder = write_exercise(checks, 'print("Odd" if int(input()) % 2 else "Even")')
    (tmp_path / "a.py").write_text('print("zig" if int(input()) % 2 else "zag")')
    done = run("--exercise", folder, "a.py")
    assert ("4 skipped" in done.stdout, done.returncode) == (True, 1)
