"""An exercise as the boxes of the editor, and back."""

from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from grader import source
from grader.classroom.desk import editor_messages
from grader.classroom.desk.check_boxes import CheckBoxes, check_of, number_in
from grader.classroom.desk.fields import out_of_date
from grader.classroom.desk.typed_text import in_each_language, one_line
from grader.errors import GraderError
from grader.exercise import validation
from grader.exercise.error_messages import explain_mismatch
from grader.exercise.model import Check, Exercise, Mistake, Todo
from grader.exercise.toml_positions import Place
from grader.text import Text, say

_InEachLanguage = dict[str, str]


class MistakeBoxes(Struct):
    name: str
    replace: str
    with_: str = field(name="with")
    hint: _InEachLanguage


class WordingBox(Struct):
    text: str


class PartBoxes(Struct, kw_only=True):
    title: _InEachLanguage
    hints: list[_InEachLanguage] = []
    checks: list[CheckBoxes] = []
    mistakes: list[MistakeBoxes] = []


class ExerciseBoxes(PartBoxes, kw_only=True):
    #: The digest of the version that the page was made from.
    base: str
    task: _InEachLanguage
    marks: str
    packages: str
    solution: str
    starter: str
    todos: list[PartBoxes] = []
    accept: list[WordingBox] = []
    refuse: list[WordingBox] = []


def decoded(boxes: str) -> ExerciseBoxes:
    try:
        return msgspec.json.decode(boxes, type=ExerciseBoxes)
    except (msgspec.DecodeError, RecursionError) as error:
        raise GraderError(out_of_date()) from error


def edited(exercise: Exercise, boxes: ExerciseBoxes) -> Exercise:
    """Raises `GraderError`, which names the TODO, the check and the box at fault."""
    todos = [Todo(**_part(it, ("todo", n))) for n, it in enumerate(boxes.todos)]
    marks, task = number_in(boxes.marks), in_each_language(boxes.task)
    if not isinstance(marks, int | float) or not 0 < marks <= 1e6:
        raise GraderError(say("The exercise's marks must be a number above 0."))
    made = replace(
        exercise,
        **_part(boxes, ()),
        task=task if task.en else None,
        marks=marks,
        packages=tuple(boxes.packages.replace(",", " ").split()),
        todos=tuple(todos),
        accept=tuple(it.text for it in boxes.accept),
        refuse=tuple(it.text for it in boxes.refuse),
        solution=source.decode(boxes.solution),
        starter=source.decode(boxes.starter),
    )
    for place, cause in validation.faults(made):
        raise _at(place, cause)
    return made


def _part(boxes: PartBoxes, place: Place) -> dict[str, Any]:
    hints = map(in_each_language, boxes.hints)
    return {
        "title": in_each_language(boxes.title),
        "hints": tuple(it for it in hints if it.en),
        "checks": tuple(_check(it, (*place, "check", n)) for n, it in enumerate(boxes.checks)),
        "mistakes": tuple(
            _mistake(it, (*place, "mistake", n)) for n, it in enumerate(boxes.mistakes)
        ),
    }


def _mistake(boxes: MistakeBoxes, place: Place) -> Mistake:
    name, hint = one_line(boxes.name), in_each_language(boxes.hint)
    if not (name and boxes.replace and hint.en):
        raise _at(place, say("A mistake needs a name, a piece of the solution, and a hint."))
    return Mistake(name=name, replace=boxes.replace, with_=boxes.with_, hint=hint)


def _check(sent: CheckBoxes, place: Place) -> Check:
    try:
        return check_of(sent)
    except msgspec.ValidationError as error:
        inner, _ = explain_mismatch(error)
        raise _at((*place, *inner), say("This box cannot take what is typed in it.")) from error


def _at(place: Place, cause: Text) -> GraderError:
    return GraderError(editor_messages.at(place, cause))
