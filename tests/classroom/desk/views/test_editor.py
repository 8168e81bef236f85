import re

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


MARKS = """# Say whether a pupil has passed.
marks = int(input("Marks out of 100: "))
if marks >= 33:
    print("Pass with", marks - 33, "to spare")
else:
    print("Fail")
"""


@pytest.fixture
def drafted(desk, teacher):
    def drafted():
        return teacher_exercises.find(teacher, "marks")

    form = {"title.en": "Marks", "solution": MARKS}
    assert desk.post("/desk/exercises/new/", form).status_code == 302
    return drafted


def test_the_sample_run_follows_the_solution(desk, drafted):
    assert "to spare" in drafted().exercise.starter
    save(desk, as_sent(drafted()) | {"solution": MARKS.replace("to spare", "extra")}, "marks")
    starter = drafted().exercise.starter
    assert "extra" in starter and "to spare" not in starter


def test_the_sample_run_follows_a_data_file(desk, teacher):
    solution = "print('Words:', len(open('story.txt').read().split()))\n"
    form = {"title.en": "Words", "solution": solution}
    desk.post("/desk/exercises/new/", form | {"files": SimpleUploadedFile("story.txt", b"a b c")})
    longer = SimpleUploadedFile("story.txt", b"word " * 77)
    save(desk, as_sent(teacher_exercises.find(teacher, "words")), "words", files=longer)
    assert "Words: 77" in teacher_exercises.find(teacher, "words").exercise.starter


def test_each_tried_input_is_shown_with_its_answer(desk, drafted):
    shown = desk.get(reverse("desk-editor", args=["marks"])).text
    assert '<code>33</code> → <code class="answer">Pass with 0 to spare</code>' in shown


def test_drafting_again_keeps_to_a_range_and_keeps_the_hints(desk, drafted):
    page = desk.get(reverse("desk-editor", args=["marks"])).text
    question = re.search('name="question" value="(.*?)"', page)[1]
    sent = as_sent(drafted())
    sent["todos"][0]["hints"] = [{"en": "Compare with 33."}]
    narrowed = {"question": question, "lowest": "30", "highest": "40"}
    assert "Press that button" in problem_on(save(desk, sent, "marks", **narrowed))
    reversed_range = narrowed | {"lowest": "50", "redraft": ""}
    assert "lower one first" in problem_on(save(desk, sent, "marks", **reversed_range))
    assert save(desk, sent, "marks", **narrowed, exact="on", redraft="").status_code == 302
    (todo,) = drafted().exercise.todos
    assert todo.hints[0].en == "Compare with 33." and todo.checks
    assert all(30 <= int(it.input[0]) <= 40 and it.output for it in todo.checks)


@pytest.mark.parametrize("lines", ["", "2 3 6", "1 2 3 5 6"])
def test_drafting_again_finds_the_todos_that_were_ticked(desk, teacher, lines):
    solution = (
        "def area(w, h):\n    result = w * h\n    return result\n\n"
        "def edge(w, h):\n    return 2 * (w + h)\n\nprint(area(3, 4), edge(3, 4))\n"
    )
    desk.post("/desk/exercises/new/", {"title.en": "Field", "solution": solution, "lines": lines})
    before = teacher_exercises.find(teacher, "field")
    assert save(desk, as_sent(before), "field", redraft="").status_code == 302
    assert teacher_exercises.find(teacher, "field").exercise.todos == before.exercise.todos
