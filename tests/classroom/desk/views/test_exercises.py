import pytest

import grader
from grader.classroom.desk import teacher_exercises


def test_a_program_that_needs_special_input_can_be_given_it(desk, teacher):
    solution = "import datetime\nday = datetime.date.fromisoformat(input())\nprint(day.year + 1)"
    form = {"title.hi": "अगला साल", "solution": solution, "lines": "3", "typed": "2020-01-05"}
    assert desk.post("/desk/exercises/new/", form).status_code == 302
    exercise = teacher_exercises.find(teacher, "exercise").exercise
    assert ("2020-01-05",) in [it.check.input for it in exercise.all_checks()]
    assert "+ 1" not in exercise.starter


@pytest.mark.parametrize("exact", ["", "on"])
def test_the_teacher_chooses_any_words_or_exact_text(desk, teacher, exact):
    solution = "n = int(input())\nprint('Square:', n * n)\n"
    desk.post("/desk/exercises/new/", {"title.en": "Square", "solution": solution, "exact": exact})
    exercise = teacher_exercises.find(teacher, "square").exercise
    assert grader.grade(exercise, solution.replace("Square:", "It is")).passed != bool(exact)
