"""A loop went through other items than the pupil meant: positions, letters, or none."""

import ast

from grader.checks.core.quoting import listed
from grader.code_search import is_call, statements
from grader.feedback.causes.history import (
    History,
    earlier,
    expressions,
    names_read,
    shown,
    source_of,
    stored,
    written,
)
from grader.feedback.trace import Step
from grader.rules import Finding, rule
from grader.sandbox.observation import Opaque
from grader.text import say

_READING = (".read", ".readlines")


@rule()
def position_for_item(history: History) -> Finding | None:
    for loop, steps in history.visits.items():
        match loop:
            case ast.For(
                ast.Name(name),
                ast.Call(ast.Name("range"), [*_, ast.Call(ast.Name("len"), [items])]),
            ) if isinstance(items, ast.Name):
                users = [it for it in statements(loop.body) if name in names_read(it)]
                is_index = any(isinstance(it, ast.Subscript) for it in ast.walk(loop))
                is_read = any(items.id in names_read(it) for it in statements(loop.body))
                if users and users[0] in history.visits and not is_index and not is_read:
                    text = say(
                        "On line {line}, `{name}` is only a position in `{items}`: {values}. "
                        "The loop never looks at the items themselves.",
                        line=users[0].lineno,
                        name=name,
                        items=items.id,
                        values=listed([shown(stored(it, name)) for it in steps if it.entered]),
                    )
                    return Finding(text, users[0].lineno)
    return None


@rule()
def letters_for_words(history: History) -> Finding | None:
    source, solution = history.evidence.outline.source, history.evidence.solution.source
    counts_spaces = any(it.value == " " for _, it in history.evaluated(ast.Constant))
    if ".split()" not in solution or ".split(" in source or counts_spaces:
        return None
    for loop, (step, *_) in history.visits.items():
        for held in step.value_of(loop.iter) if isinstance(loop, ast.For) else ():
            if isinstance(held, str) and len(held) > 1:
                text = say(
                    "`{code}` is one piece of text, so the loop on line {line} takes it letter by "
                    "letter, not word by word: {values}, and so on.",
                    code=written(loop.iter),
                    line=step.line,
                    values=listed([*map(shown, held[:3])]),
                )
                return Finding(text, step.line)
    return None


@rule()
def letters_added(history: History) -> Finding | None:
    """`+=` took apart a text that the right list holds whole."""
    items = [item for it in history.wanted if isinstance(it, list) for item in it]
    for step in history.steps:
        match step.node:
            case ast.AugAssign(ast.Name(name), ast.Add(), given):
                words = [it for it in step.value_of(given) if isinstance(it, str) and len(it) > 1]
                if words and words[0] in items and isinstance(step.before.get(name), list):
                    text = say(
                        "On a list, `+=` takes a text apart. So line {line} put the letters of "
                        "`{value}` into `{name}` one by one, and not the whole text as one item.",
                        line=step.line,
                        value=shown(words[0]),
                        name=name,
                    )
                    return Finding(text, step.line)
    return None


@rule()
def already_read(history: History) -> Finding | None:
    """A file, or another source that hands out each item once, is gone through a second time."""
    for step in history.steps:
        is_idle_loop = isinstance(step.node, ast.For) and not step.entered and step.values
        if not is_idle_loop and all(it for node, it in step.values if is_call(node, *_READING)):
            continue
        for name in _read_to_the_end(step):
            first = next((it for it in earlier(step) if name in _read_to_the_end(it)), None)
            opened = source_of(name, step)
            if (
                first
                and first.node is not step.node
                and (not opened or opened.number < first.number)
            ):
                text = say(
                    "Line {first} has already read `{name}` to its end, "
                    "so there is nothing left for line {line}.",
                    first=first.line,
                    name=name,
                    line=step.line,
                )
                return Finding(text, step.line)
    return None


def _read_to_the_end(step: Step) -> list[str]:
    sources = [it.func.value for it in expressions(step.node) if is_call(it, *_READING)]  # type: ignore[attr-defined]
    sources += [step.node.iter] if isinstance(step.node, ast.For) else []
    names = [it.id for it in sources if isinstance(it, ast.Name)]
    return [it for it in names if isinstance(step.before.get(it), Opaque)]
