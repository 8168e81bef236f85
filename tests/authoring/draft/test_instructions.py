import pytest
from msgspec.structs import replace

from grader.authoring.draft.instructions import refreshed

MENU = """
while True:
    print("1. Square")
    print("2. Stop")
    if input("Choice: ") == "2":
        break
    side = int(input("Side: "))
    print("Area:", side**2)
"""
COPY = """
with open("copy.txt", "w") as copy:
    copy.write("COPIED\\n" + open("poem.txt").read())
"""


def comment(exercise):
    return exercise.starter.partition("A run should look like this:")[2]


def test_the_sample_shows_the_menu_once_and_the_questions_in_order(drafted):
    shown = comment(drafted(MENU))
    assert shown.count("1. Square") == 1
    assert shown.index("Choice: 1") < shown.index("Side: ") < shown.index("Area: ")


@pytest.mark.parametrize(
    ("program", "files", "texts"),
    [
        ("print('Even' if int(input()) % 2 == 0 else 'Odd')", {}, ["Even", "Odd"]),
        ("def top(lst):\n    return lst[-1] if lst else 'Empty'", {}, ["top([])  ->  'Empty'"]),
        (COPY, {"poem.txt": "rain falls\n"}, ["`copy.txt`", "COPIED", "replace what it holds"]),
    ],
)
def test_the_sample_shows_each_message_and_each_text_that_must_match(
    drafted, program, files, texts
):
    shown = comment(drafted(program, files))
    assert [it for it in texts if it not in shown] == []


def test_the_pupil_is_told_whether_the_words_are_free(drafted):
    assert "your own words" in comment(drafted(MENU))
    assert "exactly as" in comment(drafted(MENU, exact=True))


def test_the_sample_follows_the_solution_and_keeps_the_code_below_it(drafted):
    exercise = drafted(MENU)
    assert refreshed(exercise) == exercise
    solution = exercise.solution.replace("Area:", "Size:")
    starter = refreshed(
        replace(exercise, solution=solution, starter=exercise.starter + "x = 1\n")
    ).starter
    assert starter == exercise.starter.replace("Area: ", "Size: ") + "x = 1\n"


def test_a_starter_with_no_sample_is_left_alone(drafted):
    exercise = replace(drafted(MENU), starter="# Write it\n")
    assert refreshed(exercise) == exercise
