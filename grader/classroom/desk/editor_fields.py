"""An exercise as the boxes of the editor, and back."""

from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from grader import source
from grader.classroom.desk import editor_messages
from grader.classroom.desk.fields import out_of_date
from grader.classroom.desk.typed_text import in_each_language, one_line
from grader.errors import GraderError
from grader.exercise import validation
from grader.exercise.error_messages import explain_mismatch
from grader.exercise.model import Check, Exercise, Mistake, Todo
from grader.exercise.toml_positions import Place
from grader.text import Text, say

_LINES, _WORDS = ("input", "prints", "answers"), ("uses", "avoids")
_TABLES, _NUMBERS = ("given", "for_any"), ("examples", "tolerance", "points")
#: These keys may also be `true`, which has a tick box of its own.
_FLAGS = {"output": "all_output", "answers": "all_numbers"}

Wordings = dict[str, str]


class CheckBoxes(Struct):
    #: The check when the page was made. A box that was left alone keeps its exact value.
    was: Check
    boxes: dict[str, str | bool]


class MistakeBoxes(Struct):
    name: str
    replace: str
    with_: str = field(name="with")
    hint: Wordings


class PartBoxes(Struct, kw_only=True):
    title: Wordings
    hints: list[Wordings] = []
    checks: list[CheckBoxes] = []
    mistakes: list[MistakeBoxes] = []


class ExerciseBoxes(PartBoxes, kw_only=True):
    #: The digest of the version that the page was made from.
    base: str
    task: Wordings
    marks: str
    packages: str
    solution: str
    starter: str
    todos: list[PartBoxes] = []


def boxes_of(check: Check) -> dict[str, str | bool]:
    shown = {key: _shown(key, getattr(check, key)) for key in editor_messages.CHECK_LABELS}
    flags = {"any_order": check.any_order, "hidden": check.hidden}
    return (
        shown | flags | {"all_output": check.output is True, "all_numbers": check.answers is True}
    )


def as_json(check: Check) -> str:
    return msgspec.json.encode(check).decode()


def decoded(boxes: str) -> ExerciseBoxes:
    try:
        return msgspec.json.decode(boxes, type=ExerciseBoxes)
    except (msgspec.DecodeError, RecursionError) as error:
        raise GraderError(out_of_date()) from error


def edited(exercise: Exercise, boxes: ExerciseBoxes) -> Exercise:
    """Raises `GraderError`, which names the TODO, the check and the box at fault."""
    todos = [Todo(**_part(it, ("todo", n))) for n, it in enumerate(boxes.todos)]
    marks, task = _number(boxes.marks), in_each_language(boxes.task)
    if not isinstance(marks, int | float) or not 0 < marks <= 1e6:
        raise GraderError(say("The exercise's marks must be a number above 0."))
    made = replace(
        exercise,
        **_part(boxes, ()),
        task=task if task.en else None,
        marks=marks,
        packages=tuple(boxes.packages.replace(",", " ").split()),
        todos=tuple(todos),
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
    before, table = boxes_of(sent.was), msgspec.to_builtins(sent.was)
    now = before | sent.boxes
    for key in editor_messages.CHECK_LABELS:
        flag = _FLAGS.get(key, key)
        if (now[key], now[flag]) != (before[key], before[flag]):
            table[key] = True if now[flag] and not now[key] else _read(key, now[key])
    try:
        return msgspec.convert(table, Check)
    except msgspec.ValidationError as error:
        inner, _ = explain_mismatch(error)
        raise _at((*place, *inner), say("This box cannot take what is typed in it.")) from error


def _shown(key: str, value: Any) -> str:
    if value is None or isinstance(value, bool):
        return ""
    if key in _TABLES:
        return "\n".join(f"{name} = {code}" for name, code in value.items())
    if key in _NUMBERS:
        return f"{value:g}"
    return value if isinstance(value, str) else (", " if key in _WORDS else "\n").join(value)


def _read(key: str, text: str | bool) -> object:
    if isinstance(text, bool):
        return text
    if not text.strip():
        return getattr(Check(), key)
    if key in _LINES:
        return text.removesuffix("\n").split("\n")
    if key in _WORDS:
        return text.replace(",", " ").split()
    if key in _TABLES:
        return _assignments(text)
    if key in _NUMBERS:
        return _number(text)
    return text if key in ("output", "setup") else text.strip()


def _assignments(text: str) -> dict[str, str]:
    """`name = code` on each line. Any other line goes on with the one before."""
    table, name = {"": ""}, ""
    for line in text.strip().split("\n"):
        left, equals, code = line.partition("=")
        if equals and left.rstrip().isidentifier() and not code.startswith("="):
            name = left.rstrip()
            table[name] = code
        else:
            table[name] += "\n" + line
    return {name: code.strip() for name, code in table.items() if name or code}


def _number(text: str) -> int | float | str:
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() else number


def _at(place: Place, cause: Text) -> GraderError:
    return GraderError(editor_messages.at(place, cause))
