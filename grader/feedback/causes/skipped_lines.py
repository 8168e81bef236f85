"""A `return`, `break` or `continue` came before a line that the result needed."""

import ast
from collections.abc import Iterator

from grader.code_search import LOOPS, blocks_of, is_filler, print_in
from grader.feedback.causes.history import History
from grader.feedback.trace import Step
from grader.rules import Finding, rule
from grader.text import say

_WORDS = {ast.Return: "return", ast.Break: "break", ast.Continue: "continue"}


def _jumps(history: History) -> Iterator[tuple[Step, str]]:
    return ((it, _WORDS[type(it.node)]) for it in history.steps if type(it.node) in _WORDS)


@rule()
def line_after_jump(history: History) -> Finding | None:
    starter = {it.strip() for it in history.evidence.exercise.starter.split("\n")}
    for step, word in _jumps(history):
        block = next(it for it in blocks_of(history.parents[step.node]) if step.node in it)
        for below in block[block.index(step.node) + 1 :]:
            is_idle = type(below) in _WORDS or is_filler(below) or print_in(below)
            if not is_idle and history.evidence.outline.text_of(below).strip() not in starter:
                text = say(
                    "Line {below} can never run, because the `{word}` on line {line} always "
                    "leaves before it.",
                    below=below.lineno,
                    word=word,
                    line=step.line,
                )
                return Finding(text, step.line)
    return None


@rule()
def last_update_skipped(history: History) -> Finding | None:
    """One more run of a line further down the loop would have made a count or a total right."""
    for step, word in _jumps(history):
        loops = history.around(step.node, *LOOPS) if word != "continue" else []
        for below in [it for loop in loops[:1] for it in loop.body if it.lineno > step.line]:
            name, total = _sum_made_by(below, step) or ("", None)
            is_result = name in history.evidence.subject.names or any(
                name in it.changed for it in history.contributing
            )
            if is_result and history.is_wanted(total):
                text = say(
                    "The `{word}` on line {line} left the loop at once, so line {below} did not "
                    "add to `{name}` in that last turn.",
                    word=word,
                    line=step.line,
                    below=below.lineno,
                    name=name,
                )
                return Finding(text, step.line)
    return None


def _sum_made_by(statement: ast.stmt, step: Step) -> tuple[str, float] | None:
    """The variable that a plain addition changes, and what it would become at this step."""
    match statement:
        case ast.AugAssign(ast.Name(name) as left, ast.Add(), right) | ast.Assign(
            [ast.Name(name)], ast.BinOp(left, ast.Add(), right)
        ):
            sides = [
                step.before.get(it.id) if isinstance(it, ast.Name) else getattr(it, "value", None)
                for it in (left, right)
            ]
            numbers = [it for it in sides if isinstance(it, int | float)]
            return (name, sum(numbers)) if len(numbers) == 2 else None
    return None
