import os
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import grader
from grader.exercise.loading import MAX_FILES, MAX_TEXT_KB, assemble
from grader.judge.solving import answer_key

SOLUTION = "n = 3\ndef double(x):\n    return 2 * x\nprint(double(n))\n"
CHECK = "[[check]]\n"
VALUE = CHECK + 'value = "double(2)"\n'
MISTAKE = CHECK + '[[mistake]]\nname = "a"\n'

# What follows the title, then the line that is blamed and a piece of the cause.
BROKEN = [
    (CHECK + "value = double(2)", 3, "go in quotes"),
    (CHECK + "value = “double(2)”", 3, "curly"),
    (CHECK + 'value = "double(2)”', 3, "curly"),
    (CHECK + 'value\u00a0= "n"', 3, "U+00A0"),
    (CHECK + 'value = "n\nhidden = true', 3, "closing quote"),
    (CHECK + "value = 'n\nhidden = true", 3, "closing quote"),
    ('task = """Do\nit\n' + CHECK, 2, "closing quote"),
    (CHECK + "hidden = True", 3, "small letters"),
    (CHECK + 'value = "len("a")"', 3, "those inside"),
    (CHECK + 'prints = "C:\\data"', 3, "backslash twice"),
    (CHECK + 'input = ["1" "2"]', 3, "comma"),
    ('hints = [{ en = "a",\n hi = "b" }]\n' + CHECK, 2, "`{ ... }`"),
    (VALUE + 'value = "n"', 4, "given twice"),
    ('title.hi = "क"\n' + CHECK, 2, "given twice"),
    ("[[check]\n", 2, "double brackets"),
    (CHECK + 'value: "n"', 3, "`key = value`"),
    (CHECK + "equals = " + "[" * 5000, 3, "deeply nested"),
    (CHECK + "points = " + "9" * 5000, 3, "too long"),
    ("format = 2\n" + CHECK, 2, "newer grader"),
    ("", None, "at least one `[[check]]`"),
    ('[[todo]]\ntitle = "a"\n' + CHECK, 2, "This TODO needs"),
    ("[[todo]]\n[[todo.check]]", 2, "`title` is missing"),
    ("[check]", 2, "`[[check]]`"),
    ("[[todo.check]]", 2, "`[[todo]]`"),
    ("[[checks]]", 2, "Did you mean `check`?"),
    (CHECK + 'print = "6"', 3, "Did you mean `prints`?"),
    ('task.hindi = "क"\n' + CHECK, 2, "Did you mean `hi`?"),
    ('[[todo]]\ntitle = "a"\nhint = "b"', 4, "Did you mean `hints`?"),
    ('value = "n"\n' + CHECK, 2, "belongs in a check"),
    (CHECK + "marks = 5", 3, "top of the file"),
    (CHECK + 'hints = ["a"]', 3, "straight under"),
    (CHECK + "seconds = 5", 3, "`limits.seconds`"),
    ("limits = 5\n" + CHECK, 2, "Name the limit"),
    ("limits.seconds = 500\n" + CHECK, 2, "<= 120"),
    ("marks = 0\n" + CHECK, 2, "> 0"),
    ("task = 5\n" + CHECK, 2, "text in quotes"),
    ('hints = [\n  "a",\n  { en = 5 },\n]\n' + CHECK, 4, "text in quotes"),
    ('packages = ["my-own"]\n' + CHECK, 2, "not a package"),
    (CHECK + 'points = "2"', 3, "takes a number"),
    (CHECK + "points = nan", 3, ">= 0"),
    (CHECK + "examples = 2.5", 3, "whole number"),
    (CHECK + 'hidden = "yes"', 3, "`true` or `false`"),
    (CHECK + 'given = "n"', 3, "given.marks"),
    (CHECK + "given.n = 2027-01-01", 3, "given.marks"),
    (CHECK + 'given."my n" = "1"', 3, "variable's name"),
    (CHECK + 'for_any.in = "1"', 3, "variable's name"),
    (CHECK + 'value = "n = 1"', 3, "not a Python expression"),
    (CHECK + 'value = "(yield)"', 3, "not a Python expression"),
    (CHECK + 'value = ""', 3, "not a Python expression"),
    (VALUE + 'setup = "return"', 4, "not valid Python"),
    (VALUE + 'equals = "Pass"', 4, "own quotes"),
    (CHECK + 'equals = "4"', 3, "needs a `value`"),
    (VALUE + 'equals = "4"\nraises = "ValueError"', 5, "no result"),
    (VALUE + 'raises = "ValueError()"', 4, "only the name"),
    (CHECK + 'avoids = ["sorted()"]', 3, "cannot look for"),
    (CHECK + "prints = []", 3, "needs a line"),
    (CHECK + 'file = "../a.txt"', 3, "inside the program's folder"),
    (MISTAKE + 'replace = ""\nwith = ""\nhint = "h"', 5, "cannot be empty"),
    (MISTAKE + 'replace = "2"\nhint = "h"', 3, "`with` is missing"),
    (VALUE + VALUE + 'equals = "5"', 6, "it gives `4`, and the check expects `5`"),
    (VALUE + 'raises = "ValueError"', 4, "disagrees"),
    (VALUE + 'satisfies = "result > 9"', 4, "disagrees"),
    (VALUE + 'satisfies = "reslt"', 4, "NameError"),
    (CHECK + 'prints = ["7"]', 3, "disagrees"),
    (CHECK + 'answers = ["7"]', 3, "disagrees"),
    (CHECK + 'uses = ["for"]', 3, "breaks this rule"),
    (CHECK + 'value = "tripple(2)"', 3, "NameError"),
    (CHECK + 'value = "double"', 3, "cannot be compared"),
    (CHECK + 'given.m = "1"', 3, "never assigns"),
    (VALUE + 'for_any.x = "randint(5, 1)"', 4, "Drawing a value failed"),
    (VALUE + 'for_any.x = "iter([])"', 4, "plain data"),
    ('task = """\n[[check]]\nequals = 1\n"""\n' + VALUE + 'equals = "5"', 8, "disagrees"),
]


def refusal(folder):
    with pytest.raises(grader.ExerciseError) as caught:
        answer_key(grader.load(folder))
    return caught.value.text


@pytest.mark.parametrize(("toml", "line", "cause"), BROKEN, ids=[it[0][:60] for it in BROKEN])
def test_a_broken_file_is_refused_with_its_place_and_cause(write_exercise, toml, line, cause):
    folder = write_exercise(toml, SOLUTION)
    text = refusal(folder)
    place = f"{folder / 'exercise.toml'}{f', line {line}' if line else ''}: "
    assert text.en.startswith(place)
    assert cause in text.en
    assert re.search("[\u0900-\u097f]", text.hi)
    assert not re.search("Expected|Invalid|Object", text.hi)


@pytest.mark.parametrize(
    ("solution", "said"),
    [
        ("x = 1\nprint(x / 0)", ", line 2: The solution stops with ZeroDivisionError"),
        ("x = 1\nif x\n    pass", ", line 2: The solution stops with SyntaxError"),
        ("print(input())", ", line 1: The solution asks for more input"),
        ("while True:\n    print('a' * 999)", ", line 1: The solution stops with OutputLimit"),
        ("import tkinter", ", line 1: The solution stops"),
        ("\n", ": This file is empty"),
    ],
)
def test_a_solution_that_cannot_run_is_blamed_at_its_line(write_exercise, solution, said):
    folder = write_exercise(CHECK, solution)
    assert refusal(folder).en.startswith(f"{folder / 'solution.py'}{said}")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("exercise.toml", f'title = "a"\n{CHECK}'.encode("utf-16"), "UTF-8"),
        ("exercise.toml", f'title = "a"\n{CHECK}'.encode("utf-16-le"), "UTF-8"),
        ("exercise.toml", '\ntitle = "café"'.encode("cp1252"), "line 2: Save"),
        ("exercise.toml", b"#" * (MAX_TEXT_KB * 1024 + 1), "up to 1024 KB"),
        ("exercise.toml", CHECK, "`title` is missing"),
        ("exercise.toml", f'title = " "\n{CHECK}', "`title` cannot be empty"),
        ("solution.py", SOLUTION.encode("utf-16"), "UTF-8"),
        ("starter.py", "# café".encode("cp1252"), "UTF-8"),
    ],
    ids=range(8),
)
def test_an_unusable_file_is_named(write_exercise, name, content, cause):
    folder = write_exercise(CHECK, SOLUTION, {name: content})
    text = refusal(folder).en
    assert text.startswith(str(folder / name))
    assert cause in text


@pytest.mark.parametrize("name", ["exercise.toml", "solution.py"])
def test_a_missing_file_is_named_and_so_is_notepads_copy(write_exercise, name):
    folder = write_exercise(CHECK, SOLUTION)
    copy = (folder / name).rename(folder / f"{name}.txt")
    assert refusal(folder).en == f"{copy}: Rename this file to {name}."
    copy.unlink()
    assert refusal(folder).en == f"There is no file named {folder / name}."


def test_a_link_out_of_the_folder_is_not_followed(write_exercise, tmp_path):
    folder = write_exercise(CHECK, SOLUTION, {"files/a.txt": "a"})
    (tmp_path / "private.txt").write_text("marks")
    os.symlink(tmp_path / "private.txt", folder / "files/b.txt")
    assert "b.txt: This is a link" in refusal(folder).en


def test_too_many_files_are_refused(write_exercise):
    files = {f"files/{n}.txt": "" for n in range(MAX_FILES + 1)}
    assert "up to 500 files" in refusal(write_exercise(CHECK, SOLUTION, files)).en


@pytest.mark.parametrize("name", ["check", "batch"])
@pytest.mark.parametrize(
    ("toml", "solution", "said"),
    [
        (CHECK + "value = n", SOLUTION, "exercise.toml, line 3: This is not valid TOML"),
        (VALUE + 'equals = "5"', SOLUTION, "exercise.toml, line 4: The solution disagrees"),
        (CHECK, "1 / 0", "solution.py, line 1: The solution stops with ZeroDivisionError"),
    ],
)
def test_a_broken_exercise_exits_2_without_a_traceback(
    command, write_exercise, tmp_path, name, toml, solution, said
):
    (tmp_path / "attempt.py").write_text(SOLUTION)
    done = command(name, write_exercise(toml, solution), "attempt.py")
    assert done.returncode == 2
    assert said in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_files_load_alike_however_they_are_saved(write_exercise, mark, ending):
    texts = {
        "exercise.toml": 'title = "जोड़"\n[[check]]\noutput = """\n6\n"""\n',
        "solution.py": SOLUTION,
        "starter.py": "# यहाँ लिखो\n",
    }
    saved = {name: mark + text.replace("\n", ending) for name, text in texts.items()}
    clean, loaded = (grader.load(write_exercise("", "", it)) for it in (texts, saved))
    assert (loaded.title, loaded.checks) == (clean.title, clean.checks)
    assert loaded.starter.splitlines() == clean.starter.splitlines()
    assert grader.grade(loaded, "print(6)").passed


WHOLE = 'title = "a"\nhints = [{ en = "b" }]\n[[check]]\nvalue = "n"\ngiven.n = 4\ninput = [1]\n'
TYPED = st.text("\"'[]{}=.,#\\\n a1\u200bक", max_size=3)


@given(st.integers(0, len(WHOLE)), st.integers(0, 3), TYPED)
def test_any_slip_of_the_hand_loads_or_is_explained(tmp_path, at, lost, typed):
    toml = WHOLE[:at] + typed + WHOLE[at + lost :]
    try:
        exercise = assemble(tmp_path, toml, SOLUTION)
    except grader.ExerciseError as error:
        assert error.text.en.startswith(str(tmp_path / "exercise.toml"))
        assert "deeply nested" not in error.text.en
    else:
        assert len(exercise.checks) == len(tomllib.loads(toml)["check"])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
@pytest.mark.parametrize("name", ["solution.py", "starter.py", "exercise.toml", "files/a.txt"])
def test_a_named_pipe_is_refused_and_never_read(write_exercise, name):
    folder = write_exercise(CHECK, SOLUTION, {"files/b.txt": ""})
    (folder / name).unlink(missing_ok=True)
    os.mkfifo(folder / name)
    with pytest.raises(grader.ExerciseError, match="not an ordinary file"):
        grader.load(folder)
