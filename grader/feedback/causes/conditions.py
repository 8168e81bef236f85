"""A condition cannot tell one value from another, so a branch always runs or never can."""

import ast
import operator
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from grader.code_search import is_literal, print_in
from grader.feedback.causes.history import History, shown, written
from grader.feedback.trace import identical
from grader.rules import Finding, rule
from grader.sandbox.observation import Opaque
from grader.text import say

_SIGNS = {
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.Eq: operator.eq, ast.NotEq: operator.ne,
}  # fmt: skip
_CALLABLE = ("function", "method", "builtin_function_or_method")


@rule()
def or_without_comparison(history: History) -> Finding | None:
    """`x == 1 or 2`."""
    for step, node in history.evaluated(ast.BoolOp):
        match node.values:
            case [ast.Compare(left, [ast.Eq() | ast.NotEq()]), other, *_] if is_literal(other):
                # A false one does harm only when it is the very value that was meant.
                alone = ast.literal_eval(other)
                if not alone and not any(identical(alone, it) for it in step.value_of(left)):
                    continue
                text = say(
                    "On line {line}, `{other}` stands alone, and is not compared with `{left}`. "
                    "Each side of `{word}` must be a whole comparison.",
                    line=step.line,
                    other=written(other),
                    left=written(left),
                    word="or" if isinstance(node.op, ast.Or) else "and",
                )
                return Finding(text, step.line)
    return None


@rule()
def not_called(history: History) -> Finding | None:
    """A function stands where its answer should, and is not being handed to another."""
    for step in history.steps:
        for node, held in step.values:
            parent = history.parents[node]
            is_passed = isinstance(parent, ast.Call | ast.keyword | ast.Dict | ast.List | ast.Tuple)
            is_shown = print_in(step.node) is parent
            is_function = isinstance(held, Opaque) and held.kind in _CALLABLE
            if is_function and (is_shown or not is_passed) and type(node) is not ast.Subscript:
                text = say(
                    "`{code}` on line {line} has no `()` after it, so it is never run. "
                    "It stands for the function itself, not for its answer.",
                    code=written(node),
                    line=step.line,
                )
                return Finding(text, step.line)
    return None


@rule()
def subtraction_for_range(history: History) -> Finding | None:
    for step, node in history.evaluated(ast.Compare):
        match node.comparators[0]:
            case ast.BinOp(ast.Constant(int(low)), ast.Sub(), ast.Constant(int(high))) as span:
                held = [it for it in step.value_of(node.left) if type(it) in (int, float)]
                if any(low <= it <= high for it in held):
                    text = say(
                        "On line {line}, `{code}` does not mean from {low} to {high}. "
                        "Python subtracts, and compares `{left}` with `{result}`.",
                        line=step.line,
                        code=written(span),
                        low=low,
                        high=high,
                        left=written(node.left),
                        result=shown(low - high),
                    )
                    return Finding(text, step.line)
    return None


@rule()
def condition_is_fixed(history: History) -> Finding | None:
    for step, test in history.evaluated(ast.BoolOp):
        outcomes = {it for (it,) in _outcomes([test])}
        if len(outcomes) != 1:
            continue
        said = {"code": written(test), "line": step.line, "name": _subjects(test)[0]}
        if True in outcomes:
            text = say(
                "`{code}` on line {line} is true whatever `{name}` is, because every value fits "
                "at least one side of `or`.",
                **said,
            )
        else:
            text = say(
                "`{code}` on line {line} can never be true, because no value of `{name}` fits "
                "both sides of `and` at once.",
                **said,
            )
        return Finding(text, step.line)
    return None


@rule()
def branch_never_runs(history: History) -> Finding | None:
    """An earlier test of the chain takes every value that a later one is meant for."""
    for node, steps in history.visits.items():
        if not isinstance(node, ast.If) or not any(it.entered for it in steps):
            continue
        for below in _elifs(node):
            outcomes = set(_outcomes([node.test, below.test]))
            if (True, True) in outcomes and (False, True) not in outcomes:
                text = say(
                    "The branch on line {later} can never run: every value that fits `{other}` "
                    "has already been taken by `{code}` on line {line}.",
                    later=below.lineno,
                    other=written(below.test),
                    code=written(node.test),
                    line=node.lineno,
                )
                return Finding(text, node.lineno)
    return None


def _elifs(node: ast.If) -> Iterator[ast.If]:
    while len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
        yield (node := node.orelse[0])


def _sides(test: ast.expr) -> list[ast.expr]:
    if isinstance(test, ast.BoolOp):
        return [side for it in test.values for side in _sides(it)]
    return [test.left, *test.comparators] if isinstance(test, ast.Compare) else [test]


def _subjects(test: ast.expr) -> list[str]:
    return list(dict.fromkeys(written(it) for it in _sides(test) if not is_literal(it)))


def _outcomes(tests: list[ast.expr]) -> list[tuple[bool, ...]]:
    """What these tests give at and around each constant, if they compare just one thing."""
    if len({name for it in tests for name in _subjects(it)}) != 1:
        return []
    fixed = [ast.literal_eval(side) for it in tests for side in _sides(it) if is_literal(side)]
    try:
        if all(isinstance(it, str) for it in fixed):
            tried = ["", *fixed, *(f"{it}\0" for it in fixed)]
        else:
            ends = sorted([min(fixed) - 1, *fixed, max(fixed) + 1])
            tried = [*ends, *((low + high) / 2 for low, high in pairwise(ends))]
        return [tuple(_holds(test, it) for test in tests) for it in tried]
    except (TypeError, KeyError, OverflowError):  # They are more than plain comparisons.
        return []


def _holds(test: ast.expr, subject: Any) -> bool:
    if isinstance(test, ast.BoolOp):
        parts = [_holds(it, subject) for it in test.values]
        return any(parts) if isinstance(test.op, ast.Or) else all(parts)
    sides = [ast.literal_eval(it) if is_literal(it) else subject for it in _sides(test)]
    signs = [_SIGNS[type(it)] for it in vars(test)["ops"]]
    return all(sign(*pair) for sign, pair in zip(signs, pairwise(sides), strict=True))
