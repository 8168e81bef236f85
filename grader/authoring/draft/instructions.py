"""The comment at the end of a drafted starter, which shows all that the checks demand.

It is worked out from the answer key, so it can be written afresh when the solution changes.
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from grader.authoring.check_proposals import OLD_CONTENT
from grader.authoring.toml_writer import commented
from grader.checks.chart.failures import in_words
from grader.checks.chart.model import charts_of
from grader.checks.core.showing import show
from grader.checks.core.trial import Expected
from grader.checks.file import contents
from grader.exercise.model import Exercise
from grader.judge.key import Key
from grader.judge.solving import answer_key
from grader.rendering import inert
from grader.sandbox.observation import Part, on_screen
from grader.source import parse
from grader.text import Text, say

_MAX_LINES = 40
_MAX_FILE_LINES = 8
_MAX_SAMPLES = 6
_VALUE = re.compile(r"-?\w+(?:\.\d+)?")


def heading() -> list[str]:
    return commented(say("A run should look like this:"))


def refreshed(exercise: Exercise) -> Exercise:
    """The exercise with its sample run up to date. Raises `ExerciseError` if it cannot grade."""
    lines = exercise.starter.split("\n")
    if (comment := _comment_in(lines)) is None:
        return exercise
    lines[comment] = [*heading(), *_instructions(answer_key(exercise))]
    return replace(exercise, starter="\n".join(lines).removesuffix("\n") + "\n")


def is_stale(key: Key) -> bool:
    """Whether the starter shows something that none of the checks gives any longer."""
    lines = key.exercise.starter.split("\n")
    if (comment := _comment_in(lines)) is None:
        return False
    visible = _visible(key)
    notes = {line for note in _notes(visible) for line in commented(note)}
    samples = {it for example in visible for it in _paragraphs(_shown(example))}
    shown = [it for it in lines[comment] if it not in notes and it not in heading()]
    return not samples.issuperset(_paragraphs(shown))


def _paragraphs(lines: Iterable[str]) -> list[tuple[str, ...]]:
    return [tuple(own) for is_gap, own in groupby(lines, key="#".__eq__) if not is_gap]


def _comment_in(lines: list[str]) -> slice | None:
    """From the heading to the last line of comment that follows it."""
    if heading()[0] not in lines:
        return None
    start = lines.index(heading()[0])
    return slice(start, next((n for n in range(start, len(lines)) if lines[n][:1] != "#"), None))


def _visible(key: Key) -> list[Expected]:
    return [it.examples[-1] for it in key.checks if not it.check.hidden]


def _instructions(key: Key) -> Iterator[str]:
    visible = _visible(key)
    nodes = ast.walk(parse(key.exercise.solution))
    texts = {it.value for it in nodes if isinstance(it, ast.Constant) and isinstance(it.value, str)}
    runs = [it for it in visible if it.check.value is None and it.check.questions]
    groups: dict[str, list[Expected]] = {"": runs}
    for it in visible:
        if it.check.value:
            called = re.findall(r"([\w.]+)\(", f"{it.check.setup} {it.check.value}")
            groups.setdefault(f"{called[-1:]} {it.check.value.isidentifier()}", []).append(it)
    samples = [it for group in groups.values() for it in _samples(group, texts)]
    for sample in samples:
        yield "#"
        yield from _shown(sample)
    if notes := [line for note in _notes(visible) for line in commented(note)]:
        yield from ["#", *notes]


def questions_in(example: Expected) -> list[str]:
    """Its different prompts, in order. "Marks 1:" and "Marks 2:" are one."""
    prompts = (it.text for it in example.transcript if it.kind == "ask")
    return list(dict.fromkeys(" ".join(re.split(r"\d", it)[0].split()) for it in prompts))


def _samples(examples: Sequence[Expected], texts: set[str]) -> list[Expected]:
    """The few examples that show every question, every file, and each of the solution's texts."""

    def demands(example: Expected) -> set[str]:
        given = _results(example)
        shown = {it for it in texts if len(it.strip()) > 2 and it.strip() in given}
        shown |= {it for it in texts if repr(it) in show(example.value)}
        return {"", *shown, *questions_in(example), *_files(example), example.check.raises or ""}

    return _covering(sorted(examples, key=_interest, reverse=True), demands)


def _results(example: Expected) -> str:
    printed = "".join(it.text for it in example.transcript if it.kind == "out")
    return " ".join([printed, *(str(contents(example.run, it)) for it in _files(example))])


def _interest(example: Expected) -> tuple[object, ...]:
    """A meaningful sample has the teacher's own data, and a few small values that all differ."""
    check, results = example.check, _VALUE.findall(f"{_results(example)} {show(example.value)}")
    given = _VALUE.findall(" ".join([*example.example.input, example.shown_call or ""]))
    names = [it for it in given if it.istitle()]
    numbers = [it for it in given if it[-1].isdigit()]
    large = [it for it in numbers if len(it) > 1]
    return (
        len(on_screen(example.transcript).splitlines()) <= 2 * _MAX_LINES,
        not any(it == "0" or it[0] == "-" for it in numbers),
        len({it in results for it in names}) if len(names) > 1 else 0,
        any(it in results for it in given) or not check.file,
        not (check.files or check.given),
        len(set(large)) == len(large),
        min(len(set(results)), 8),
        -abs(len(given) - 7),
        -abs(max(map(len, numbers), default=0) - 2),
    )


def _covering(ranked: list[Expected], demands: Callable[[Expected], set[str]]) -> list[Expected]:
    left = {it: demands(it) for it in ranked}
    chosen: list[Expected] = []
    while (left := {it: new for it, new in left.items() if new}) and len(chosen) < _MAX_SAMPLES:
        best = max(left, key=lambda it: len(left[it]))
        chosen.append(best)
        left = {it: new - left[best] for it, new in left.items()}
    return chosen


def _files(example: Expected) -> list[str]:
    named = example.check.file or ()
    return [named] if isinstance(named, str) else list(named)


def _shown(example: Expected) -> Iterator[str]:
    check = example.check
    for name, text in check.shown_files.items():
        yield from commented(say("Before the run, `{file}` holds:", file=name))
        yield from [*_indented(text, _MAX_FILE_LINES), "#"]
    for name, code in example.shown_given.items():
        yield from _indented(f"{name} = {code}")
    if check.value is not None:
        yield from _indented(on_screen(example.run.transcript) if check.input else "")
        *setup, value = map(ast.unparse, parse(example.shown_call or "").body)
        result = check.raises or (example.value is not None and show(example.value))
        yield from _indented("\n".join([*setup, f"{value}  ->  {result}" if result else value]))
    screen = on_screen(example.transcript)
    yield from _indented(screen if check.output is not False else _menu_once(example.transcript))
    if check.chart:
        yield from _indented(in_words(charts_of(example.run)))
    if check.drawing:
        yield from commented(say("The turtle draws a picture. Press Check to see it."))
    for name in _files(example):
        held = contents(example.run, name)
        if held is None:
            yield from commented(say("Afterwards there is no `{file}`.", file=name))
            continue
        yield from commented(say("Afterwards, `{file}` holds:", file=name))
        text = "\n".join(map(show, held)) if isinstance(held, list) else str(held)
        yield from _indented(text, _MAX_FILE_LINES)


def _menu_once(transcript: tuple[Part, ...]) -> str:
    """The screen, with the lines that come before every choice shown only the first time."""
    screen = on_screen(transcript)
    opening = "".join(it.text for it in takewhile(lambda it: it.kind == "out", transcript))
    lines = opening.splitlines(keepends=True)
    for start in range(len(lines) - 1):
        if (menu := "".join(lines[start:])) in screen[len(opening) :] and menu.strip():
            return opening + screen[len(opening) :].replace(menu, "")
    return screen


def _indented(text: str, most: int = _MAX_LINES) -> list[str]:
    lines = text.splitlines()
    shown = [*lines[:most], *["..."] * (len(lines) > most)]
    return [f"#   {inert(line.expandtabs())}".rstrip() for line in shown]


def _notes(examples: Sequence[Expected]) -> Iterator[Text]:
    checks = [it.check for it in examples]
    if any(len(it.input or ()) > 1 for it in checks):
        yield say("Ask for the inputs in this order. Your questions may be in any words.")
    if any(it.output is not False for it in checks):
        yield say("Print the results exactly as they are shown here.")
    elif any(it.answers for it in checks):
        yield say("You may give the results in your own words.")
    if any(it.chart for it in checks):
        yield say("The chart's title and the labels of its axes may be in your own words.")
    for name in dict.fromkeys(name for it in checks for name in it.stores):
        yield say("Keep the data in `{file}`, laid out as you like.", file=name)
    for example in examples:
        for name in (it for it in _files(example) if example.check.files.get(it) == OLD_CONTENT):
            if OLD_CONTENT in str(contents(example.run, name)):
                yield say("If `{file}` is there already, add to it.", file=name)
            else:
                yield say("If `{file}` is there already, replace what it holds.", file=name)
    if any(it.given or it.files for it in checks):
        yield say("Your program will be tried on other data too.")
    if any(len(it.chance) > 1 for it in checks):
        yield say("Draw each random number in the same order as the sample does.")
