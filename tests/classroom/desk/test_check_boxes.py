import msgspec

from grader.classroom.desk.check_boxes import boxes_of, check_of
from grader.code_languages import SQL
from grader.exercise.model import Check


def test_every_key_of_the_model_has_a_box():
    shown = boxes_of(Check())
    assert {*shown.boxes, *shown.ticks, "files", SQL.implied_key} == set(Check.__struct_fields__)


def test_a_checks_own_files_can_be_edited_as_text_or_as_records():
    sent = boxes_of(Check(files={"a.txt": "one\n", "b.dat": ("[1]",), "c.txt": "x\r\n"}))
    edits = {"a.txt": "two\n", "b.dat": "[1]\n[2]\n", "c.txt": "x\n"}
    check = check_of(msgspec.structs.replace(sent, files=edits))
    assert check.files == {"a.txt": "two\n", "b.dat": ("[1]", "[2]"), "c.txt": "x\r\n"}


def test_alternative_answers_are_typed_with_a_bar_between():
    sent = boxes_of(Check(answers=True))
    sent.boxes["answers"] = "not prime | composite\n4"
    check = check_of(sent)
    assert check.answers == (("not prime", "composite"), "4")
    assert boxes_of(check).boxes == sent.boxes


def test_loaded_dice_are_typed_as_numbers():
    sent = boxes_of(Check(chance=(0.0, 0.5)))
    assert sent.boxes["chance"] == "0, 0.5"
    sent.boxes["chance"] = "0.25 0.9"
    assert check_of(sent).chance == (0.25, 0.9)
