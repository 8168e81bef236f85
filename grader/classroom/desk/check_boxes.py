"""A check as the editor's boxes, and back. The type of each key decides what its box is like."""

from typing import Any, Literal

import msgspec
from msgspec import Struct, inspect

from grader.checks.core.registry import KINDS
from grader.code_languages import SQL
from grader.exercise.model import Check
from grader.text import Text, say

Shape = Literal["text", "number", "numbers", "lines", "words", "assignments", "files"]

#: In the order of the boxes. Any other key has its kind's description.
_LABELS = {
    "value": say("A call or a variable to test"),
    "equals": say("The value that it should have"),
    "input": say("What a user would type, one answer on each line"),
    "prints": say("Lines that it must print"),
    "given": say("Other data for the program's variables"),
    "for_any": say("Random values to try"),
    "files": say("Other contents for a data file"),
    "hidden": say("Hide this check's example from pupils"),
    "answers": say("Numbers or words that it must print, one on each line"),
    "output": say("All that it must print"),
    "uses": say("The code must use"),
    "avoids": say("The code must not use"),
    "raises": say("The error that it should raise"),
    "satisfies": say("A condition that `result` must meet"),
    "setup": say("Code to run first"),
    "table": say("Tables that it must leave as the solution does"),
    "file": say("A file that it must write"),
    "tolerance": say("Difference allowed between numbers"),
    "examples": say("How many random tries"),
    "points": say("Weight in the mark"),
    "any_order": say("The order does not matter"),
    "chance": say("Where each random draw falls, from 0 (lowest) to 0.9999 (highest)"),
}
#: For keys that may be `true` in place of a text.
_TICK_LABELS = {
    "output": say("Compare all the output with the solution's"),
    "answers": say("Compare the answers with the solution's, in any wording"),
}
_SHAPES: dict[str, Shape] = {
    "table": "words",
    "uses": "words",
    "avoids": "words",
    "files": "files",
    "chance": "numbers",
}
#: Spaces at the ends of these count.
_VERBATIM = ("output", "setup")
_OR = " | "


class Key(Struct, frozen=True):
    label: Text
    #: None if it has no box for text.
    shape: Shape | None
    tick: Text | None


class CheckBoxes(Struct):
    #: The check when the page was made. A box that was left alone keeps its exact value.
    was: Check
    boxes: dict[str, str] = {}
    ticks: dict[str, bool] = {}
    files: dict[str, str] = {}


def _keys() -> dict[str, Key]:
    labels = {key: it for kind in KINDS for key, it in kind.descriptions().items()} | _LABELS
    shapes: dict[type, Shape] = {
        inspect.VarTupleType: "lines",
        inspect.DictType: "assignments",
        inspect.StrType: "text",
        inspect.IntType: "number",
        inspect.FloatType: "number",
    }
    keys = {}
    for field in msgspec.structs.fields(Check):
        name, info = field.name, inspect.type_info(field.type)
        types = {type(it) for it in getattr(info, "types", [info])}
        shape = _SHAPES.get(name) or next((shapes[it] for it in shapes if it in types), None)
        label = labels.get(name) or Text(name, name)
        tick = _TICK_LABELS.get(name, label) if inspect.BoolType in types else None
        keys[name] = Key(label, shape, tick)
    return {
        name: keys[name] for name in [*_LABELS, *keys] if name in keys and name != SQL.implied_key
    }


KEYS = _keys()


def boxes_of(check: Check) -> CheckBoxes:
    return CheckBoxes(
        check,
        {
            name: _shown(key.shape, getattr(check, name))
            for name, key in KEYS.items()
            if key.shape not in (None, "files")
        },
        {name: getattr(check, name) is True for name, key in KEYS.items() if key.tick},
        {name: _as_in_a_box(it) for name, it in check.shown_files.items()},
    )


def check_of(sent: CheckBoxes) -> Check:
    """Raises `msgspec.ValidationError` for a box that holds what its key cannot take."""
    before, table = boxes_of(sent.was), msgspec.to_builtins(sent.was)
    boxes, ticks = before.boxes | sent.boxes, before.ticks | sent.ticks
    for name, key in KEYS.items():
        text, is_ticked = boxes.get(name), ticks.get(name)
        if (text, is_ticked) == (before.boxes.get(name), before.ticks.get(name)):
            continue
        if text and text.strip():
            table[name] = _read(name, key.shape, text)
        else:
            table[name] = is_ticked or getattr(Check(), name)
    for name, text in sent.files.items():
        if text != before.files.get(name, text):
            is_text = isinstance(sent.was.files[name], str)
            table["files"][name] = text if is_text else text.strip().split("\n")
    return msgspec.convert(table, Check)


def filled(check: Check) -> list[str]:
    return [name for name in KEYS if getattr(check, name) != getattr(Check(), name)]


def as_json(check: Check) -> str:
    return msgspec.json.encode(check).decode()


def number_in(text: str) -> int | float | str:
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() else number


def _shown(shape: Shape | None, value: Any) -> str:
    if value is None or isinstance(value, bool):
        return ""
    if shape == "assignments":
        return "\n".join(f"{name} = {code}" for name, code in value.items())
    if shape == "number":
        return f"{value:g}"
    if shape == "numbers":
        return ", ".join(f"{it:g}" for it in value)
    if isinstance(value, str):
        return _as_in_a_box(value)
    items = (it if isinstance(it, str) else _OR.join(it) for it in value)
    return (", " if shape == "words" else "\n").join(items)


def _as_in_a_box(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read(name: str, shape: Shape | None, text: str) -> object:
    match shape:
        case "lines":
            lines = text.removesuffix("\n").split("\n")
            return [it.split(_OR) if name == "answers" and _OR in it else it for it in lines]
        case "words":
            return text.replace(",", " ").split()
        case "assignments":
            return _assignments(text)
        case "numbers":
            return [number_in(it) for it in text.replace(",", " ").split()]
        case "number":
            return number_in(text)
    return text if name in _VERBATIM else text.strip()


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
