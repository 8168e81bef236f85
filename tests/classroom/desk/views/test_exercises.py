from grader.classroom.desk import teacher_exercises


def test_a_program_that_needs_special_input_can_be_given_it(desk, teacher):
    solution = "import datetime\nday = datetime.date.fromisoformat(input())\nprint(day.year + 1)"
    form = {"title.hi": "अगला साल", "solution": solution, "lines": "3", "typed": "2020-01-05"}
    assert desk.post("/desk/exercises/new/", form).status_code == 302
    exercise = teacher_exercises.find(teacher, "exercise").exercise
    assert exercise.checks[0].input == ("2020-01-05",) and "+ 1" not in exercise.starter
