import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from grader.classroom.desk import teacher_exercises
from grader.exercise.model import Check
from tests.classroom.desk.editing import DOUBLE, as_sent, check_boxes, problem_on, save


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"solution": "def double(n):\n    return m"}, "NameError"),
        ({"checks": [check_boxes(Check(), value="double(2)", equals="5")]}, "5"),
        ({"checks": [check_boxes(Check(), points="many")]}, "check 1"),
        ({"checks": []}, "at least one"),
        ({"marks": "0"}, "above 0"),
        ({"base": "0" * 32, "marks": "5"}, "another page"),
    ],
)
def test_a_faulty_change_never_reaches_pupils(desk, teacher, double, change, cause):
    fault = problem_on(save(desk, as_sent(double) | change))
    assert cause in fault and str(settings.DATA_FOLDER) not in fault
    assert teacher_exercises.find(teacher, "double") == double


def test_a_finding_offers_its_check_and_speaks_of_no_file(desk, double):
    shown = desk.post(reverse("desk-findings", args=["double"])).json()["html"]
    assert "Add this check" in shown and "exercise.toml" not in shown


@pytest.mark.parametrize(
    ("boxes", "where"),
    [
        ({"value": "double(2)", "equals": "5"}, "check 2, “The value that it should have”: "),
        ({"value": "double(2"}, "check 2, “A call or a variable to test”: "),
        ({"value": "triple(2)"}, "check 2, “A call or a variable to test”: "),
        ({"value": "double(2)", "given": "m = 1"}, "check 2, “Other data for the program's"),
        ({"value": "double(2)", "points": "many"}, "check 2, “Weight in the mark”: "),
        ({"equals": "4"}, "“The value that it should have” needs a “A call or a variable"),
    ],
)
def test_an_error_names_its_box_and_no_file(desk, double, boxes, where):
    sent = as_sent(double)
    sent["checks"].append(check_boxes(Check(), **boxes))
    problem = problem_on(save(desk, sent))
    assert where in problem and "toml" not in problem


def test_an_error_in_the_solution_names_its_box_and_line(desk, double):
    problem = problem_on(save(desk, as_sent(double) | {"solution": "x = 1\n1 / 0"}))
    assert problem.startswith("“Solution”, line 2: ")


def test_a_data_file_and_the_solution_that_needs_it_are_saved_together(desk, teacher, double):
    def saved(solution, **more):
        sent = as_sent(teacher_exercises.find(teacher, "double")) | {"solution": solution}
        assert save(desk, sent, **more).status_code == 302
        return teacher_exercises.find(teacher, "double").exercise

    reading = "def double(n):\n    return n * int(open('by.txt').read())\n"
    exercise = saved(reading, files=SimpleUploadedFile("by.txt", b"2"))
    assert exercise.files == {"by.txt": b"2"} and "# Mine." in exercise.toml
    assert saved(DOUBLE["solution.py"], remove="by.txt").files == {}
