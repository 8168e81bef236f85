import grader
from benchmarks.practicals import measure
from grader.authoring.draft.from_program import draft
from grader.text import Text

POLYGON = """\
import turtle
n = int(input("Sides: "))
for i in range(n):
    turtle.forward(50)
    turtle.left(360 / n)
"""


def test_a_drawing_that_reads_input_is_tried_on_several():
    exercise = draft(POLYGON, Text("Polygon", "बहुभुज"))
    assert grader.grade(exercise, POLYGON.replace("forward", "fd")).passed
    for sides in range(3, 9):
        assert not grader.grade(exercise, POLYGON.replace("for i", f"n = {sides}\nfor i")).passed


def test_unedited_drafts_judge_outside_programs_rightly(shared, tmp_path):
    folders = [it.parent for it in sorted(shared.glob("pictures/*/program.py"))]
    answers = [answer for it in folders for answer in measure(it, tmp_path / it.name).answers]
    assert answers
    assert [it for it in answers if it.is_miss] == []
