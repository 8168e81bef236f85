import json
from pathlib import Path

import pytest

import grader
from grader.authoring.draft.from_program import draft
from grader.authoring.draft.starter import Region
from grader.authoring.new_exercise import create, save
from grader.authoring.verify.verification import verify
from grader.text import Text

SAMPLES = Path(__file__).parent / "samples"
TITLE = Text("Title", "नाम")


def test_a_new_exercise_has_no_weakness(command):
    assert "grader verify fare\n" in command("new", "fare").stdout
    done = command("verify", "fare", "--json")
    assert (done.returncode, json.loads(done.stdout)[0]["findings"]) == (0, [])


def test_new_never_overwrites(command, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/solution.py").write_text("precious")
    for options in [], ["--from", SAMPLES / "grade.py"]:
        done = command("new", "mine", *options)
        assert done.returncode == 2
        assert "already here" in done.stderr
    assert [it.read_text() for it in (tmp_path / "mine").iterdir()] == ["precious"]


def test_a_new_exercise_named_like_a_shipped_one_is_reached_by_its_path(command):
    assert "verify ./nearest-neighbour" in command("new", "nearest-neighbour").stdout


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_a_draft_is_sound_and_lets_no_mutation_pass(tmp_path, sample):
    create(tmp_path / "new", sample)
    exercise = grader.load(tmp_path / "new")
    # A fixed pattern has no data to vary, and no `uses` is added that the teacher did not ask for.
    known = {"typed-in-passes"} if sample.stem == "pattern" else set()
    kinds = {it.kind for it in verify(exercise).findings} - {"mutation-undecided"}
    assert kinds == {"missing-hindi", *known}
    assert not any(it.check.uses for it in exercise.all_checks())
    assert "TODO" not in exercise.solution
    assert grader.grade(exercise, sample.read_bytes()).passed


def test_each_drafted_todo_can_be_finished_on_its_own():
    exercise = draft((SAMPLES / "marked.py").read_bytes(), TITLE)
    half = exercise.starter.replace("pass", "return sum(x for x in scores) / len(scores)")
    assert [it.passed for it in grader.grade(exercise, half).todos] == [True, False]


def test_a_draft_asks_for_no_name_that_the_starter_does_not_show():
    program = "a = 4\nsquare = a * a\ncube = square * a\nprint(cube)\n"
    exercise = draft(program, TITLE, [Region(2, 3)])
    assert grader.grade(exercise, "a = 4\ncube = a ** 3\nprint(cube)").passed
    assert not grader.grade(exercise, "a = 4\ncube = 64\nprint(cube)").passed


def test_a_drafted_dice_roll_accepts_any_fair_die():
    exercise = draft((SAMPLES / "dice.py").read_bytes(), TITLE)
    for roll, right in ("int(random.random() * 6) + 1", True), ("random.randrange(1, 6)", False):
        assert (
            grader.grade(exercise, exercise.starter.replace("pass", f"return {roll}")).passed
            == right
        )


def test_a_drafted_pop_must_take_the_item_away():
    program = (SAMPLES / "stack.py").read_text()
    exercise = draft(program, TITLE)
    report = grader.grade(exercise, program.replace("stack.pop()", "stack[-1]"))
    assert [it.passed for it in report.todos] == [True, False]


def test_an_unmarked_function_that_cannot_be_checked_stays_in_the_starter():
    program = "def pause():\n    return None\ndef double(n):\n    return 2 * n\n"
    exercise = draft(program, TITLE)
    assert [it.title.en for it in exercise.todos] == ["Finish `double`"]
    assert "return None" in exercise.starter


def test_the_files_that_the_program_reads_come_with_it(tmp_path):
    (tmp_path / "names.txt").write_text("Asha\nRavi\n")
    (tmp_path / "private.txt").write_text("marks")
    (tmp_path / "count.py").write_text(
        "def count(name):\n    return len(open(name).readlines())\n"
        "print(count('names.txt'), 'count.py')"
    )
    create(tmp_path / "new", tmp_path / "count.py")
    assert grader.load(tmp_path / "new").files == {"names.txt": b"Asha\nRavi\n"}


@pytest.mark.parametrize(
    ("program", "said"),
    [
        ("a = 1\nif a\n", "On line 2, the program stops with SyntaxError"),
        ("# TODO\na = 0\n# END\nprint(1 / a)", "On line 4, the program stops with ZeroDivision"),
        ("", "nothing to check"),
        ("import math", "nothing to check"),
        ("a = 1  # TODO\nprint(2)", "needs `a = 1`"),
        ("while True:\n    input('More? ').strip()", "No input was found"),
        ("n = int(input())\nprint(totl)", "NameError.*\nThe input was"),
        ("print(open('story.txt').read())", "\nPut the data file beside"),
        ("while True:\n    print(1)", "does not come to an end"),
    ],
)
def test_a_program_that_gives_no_exercise_leaves_nothing_behind(tmp_path, program, said):
    (tmp_path / "program.py").write_text(program)
    with pytest.raises(grader.GraderError, match=f"program.py: .*{said}"):
        create(tmp_path / "new", tmp_path / "program.py")
    assert not (tmp_path / "new").exists()


def test_exact_asks_for_the_very_words(command, tmp_path):
    own_words = (SAMPLES / "digits.py").read_text().replace("Sum of digits", "Jod")
    for name, options in ("free", []), ("exact", ["--exact"]):
        assert command("new", name, "--from", SAMPLES / "digits.py", *options).returncode == 0
        assert grader.grade(grader.load(tmp_path / name), own_words).passed == (name == "free")
    assert command("new", "other", "--exact").returncode == 2


def test_the_teachers_own_input_drives_a_program_that_cannot_be_driven(command, tmp_path):
    (tmp_path / "program.py").write_text("import json\nprint(2 * json.loads(input())['side'])")
    assert "--input" in command("new", "a", "--from", "program.py").stderr
    assert command("new", "a", "--from", "program.py", "--input", '{"side": 4}').returncode == 0
    assert not grader.grade(grader.load(tmp_path / "a"), "input()\nprint(4)").passed


def test_a_file_whose_name_is_asked_for_is_varied_too(tmp_path):
    program = "print(len(open(input('File name: ')).read().split()))"
    (tmp_path / "count.py").write_text(program)
    (tmp_path / "story.txt").write_text("a thirsty crow\n")
    create(tmp_path / "new", tmp_path / "count.py", typed=["story.txt"])
    exercise = grader.load(tmp_path / "new")
    assert grader.grade(exercise, program).passed
    assert not grader.grade(exercise, "input()\nprint(3)").passed


def test_the_question_in_the_opening_comment_becomes_the_task(drafted):
    exercise = drafted("# Print twice the number.\nprint(2 * int(input()))")
    assert exercise.task["en"].startswith("Print twice the number.")


def test_a_draft_with_no_marks_demands_none_of_the_teachers_variables(drafted):
    exercise = drafted("n = int(input()); total = 0\nfor i in range(n): total += i\nprint(total)")
    assert grader.grade(exercise, "print(sum(range(int(input()))))").passed


def test_nothing_is_saved_outside_the_folder(tmp_path):
    with pytest.raises(grader.GraderError, match="outside"):
        save(tmp_path / "new", {"files/../../a.txt": b""})
    assert list(tmp_path.iterdir()) == []
