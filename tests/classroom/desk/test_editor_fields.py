import msgspec

from grader.classroom import catalogue
from grader.classroom.desk import editor_fields
from grader.exercise.model import Check
from tests.classroom.desk.editing import as_sent, check_boxes


def test_the_editor_gives_every_shipped_exercise_back_unchanged():
    for version in catalogue.shipped().values():
        sent = msgspec.convert(as_sent(version), editor_fields.ExerciseBoxes)
        assert editor_fields.edited(version.exercise, sent) == version.exercise


def test_each_box_of_a_check_reaches_its_key(double):
    typed = {"value": " f(n) ", "input": "3\n\n4\n", "for_any": "n = max(1,\n 2)\nm=n == 1"}
    typed |= {"uses": "for, .sort", "tolerance": "0.5", "output": True, "hidden": True}
    sent = as_sent(double) | {"checks": [check_boxes(Check(), **typed)]}
    (check,) = editor_fields.edited(
        double.exercise, msgspec.convert(sent, editor_fields.ExerciseBoxes)
    ).checks
    assert check == Check(
        value="f(n)",
        input=("3", "", "4"),
        for_any={"n": "max(1,\n 2)", "m": "n == 1"},
        uses=("for", ".sort"),
        tolerance=0.5,
        output=True,
        hidden=True,
    )
