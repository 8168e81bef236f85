"""Word an exercise's faults for the editor, where there are boxes and no files or keys."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from django.conf import settings

from grader.authoring.verify.findings import Finding, parts_of
from grader.classroom.desk.check_boxes import KEYS
from grader.exercise.model import Exercise
from grader.exercise.toml_positions import Place, fault_at, line_of
from grader.text import Text, joined, say

_LABELS = {name: key.label for name, key in KEYS.items()} | {
    "title": say("Title"),
    "task": say("What pupils are asked to do"),
    "marks": say("Out of"),
    "packages": say("Extra packages"),
    "solution.py": say("Solution"),
    "starter.py": say("What pupils start with"),
    "solution.sql": say("Solution"),
    "starter.sql": say("What pupils start with"),
}
_NOTHING = Text.of(lambda _: "")


def at(place: Place, cause: Text) -> Text:
    """The cause, after the TODO, the check and the box that it is about."""
    numbers = {step: number + 1 for step, number in pairwise(place) if isinstance(number, int)}
    where = [Text.of(lambda _: f"TODO {numbers['todo']}")] if "todo" in numbers else []
    where += [say("check {n}", n=numbers["check"])] if "check" in numbers else []
    where += [say("hint {n}", n=numbers["hints"])] if "hints" in numbers else []
    where += [say("mistake {n}", n=numbers["mistake"])] if "mistake" in numbers else []
    where += [_quoted(step) for step in place if isinstance(step, str) and step in _LABELS][:1]
    cause = _with_labels(cause)
    return joined(joined(*where, between=", "), cause, between=": ") if where else cause


def of_error(exercise: Exercise, error: Text) -> Text:
    """For an error that begins with a file and a line. A worker sends back only its text."""
    error = without_paths(error)
    for place in _places(exercise):
        opening = fault_at(Path(), exercise.toml, place, _NOTHING).text
        if error.en.startswith(opening.en):
            return at(place, _without(error, opening))
    return _with_labels(error)


def of_finding(exercise: Exercise, finding: Finding) -> Text:
    by_hand = say("If this case belongs to the task, add this at the end of exercise.toml:")
    text = _without(without_paths(finding.text), by_hand)
    if finding.file in _LABELS:
        where = _quoted(finding.file)
        if finding.line:
            return say("{file}, line {line}: {cause}", file=where, line=finding.line, cause=text)
        return joined(where, text, between=": ")
    if finding.file == "exercise.toml" and finding.line:
        places = (it for it in _places(exercise) if line_of(exercise.toml, it) == finding.line)
        return at(next(places, ()), text)
    return _with_labels(text)


def without_paths(text: Text) -> Text:
    """Where the server unpacks an exercise means nothing to its teacher."""
    unpacked = re.escape(str(Path(settings.DATA_FOLDER, "unpacked"))) + r"([\\/][\w-]+){2}[\\/]?"
    return Text.of(lambda lang: re.sub(unpacked, "", text[lang]))


def _places(exercise: Exercise) -> Iterator[Place]:
    """A table comes before its keys, since a key that is not written has its table's line."""
    for part, it in parts_of(exercise):
        yield from (part, (*part, "title"))
        yield from ((*part, "hints", n) for n in range(len(it.hints)))
        for n in range(len(it.mistakes)):
            mistake = *part, "mistake", n
            yield from (mistake, *((*mistake, key) for key in ("name", "replace", "with", "hint")))
    for placed in exercise.all_checks():
        yield from (placed.place, *((*placed.place, key) for key in KEYS))
    yield from (("task",), ("marks",), ("packages",))


def _with_labels(text: Text) -> Text:
    def worded(lang: str) -> str:
        labels = {f"`{key}`": _quoted(key)[lang] for key in _LABELS}
        labels |= {"`[[check]]`": "check", "`[[todo.check]]`": "check"}
        labels |= {name: _quoted(name)[lang] for name in _LABELS if "." in name}
        return re.sub("|".join(map(re.escape, labels)), lambda it: labels[it[0]], text[lang])

    return Text.of(worded)


def _quoted(key: str) -> Text:
    return Text.of(lambda lang: f"“{_LABELS[key][lang]}”")


def _without(text: Text, part: Text) -> Text:
    return Text.of(lambda lang: text[lang].replace(part[lang], "", 1))
