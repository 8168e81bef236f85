"""The right numbers and signs, worked out in another order than the pupil meant."""

import ast
import operator
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from grader.feedback.causes.history import History, is_telling, shown, written
from grader.rules import Finding, rule
from grader.text import say

_SIGNS = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Pow: operator.pow,
    ast.Div: operator.truediv, ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
}  # fmt: skip
_MAX_NUMBERS = 6


@rule()
def order_of_operations(history: History) -> Finding | None:
    for step, whole in history.evaluated(ast.BinOp):
        if step not in history.contributing or isinstance(history.parents[whole], ast.BinOp):
            continue
        operands, signs = _in_order(whole)[::2], _in_order(whole)[1::2]
        numbers = [it for node in operands for it in step.value_of(node)[:1] if _is_number(it)]
        if not 2 < len(numbers) == len(operands) <= _MAX_NUMBERS:
            continue
        if any(map(history.is_wanted, step.value_of(whole))):
            continue
        for result, groups in _groupings(numbers, signs, 0, len(signs)):
            for part in reversed([it for it in signs if it is not whole]):
                ends = [operands.index(_in_order(part)[n]) for n in (0, -1)]
                if is_telling(result) and history.is_wanted(result) and ends not in groups:
                    text = say(
                        "On line {line}, Python works out `{code}` by itself, which gives "
                        "`{value}`, and only then the rest. Which part did you mean to come first?",
                        line=step.line,
                        code=written(part),
                        value=shown(step.value_of(part)[0]),
                    )
                    return Finding(text, step.line)
    return None


def _is_number(it: Any) -> bool:
    return type(it) in (int, float) and abs(it) < 1e15


def _in_order(node: Any) -> list[Any]:
    """The operands from left to right, with the operations between them. Brackets make one."""
    if not isinstance(node, ast.BinOp) or type(node.op) not in _SIGNS:
        return [node]
    left, right = node.left, node.right
    return [
        *(_in_order(left) if left.col_offset == node.col_offset else [left]),
        node,
        *(_in_order(right) if right.end_col_offset == node.end_col_offset else [right]),
    ]


def _groupings(
    numbers: list[float], signs: list[ast.BinOp], first: int, last: int
) -> Iterator[tuple[float, list[list[int]]]]:
    """The value for each way of putting brackets in, with the ends of each pair of brackets."""
    if first == last:
        yield float(numbers[first]), []
    for n in range(first, last):
        for left, before in _groupings(numbers, signs, first, n):
            for right, after in _groupings(numbers, signs, n + 1, last):
                with suppress(ArithmeticError, TypeError):
                    yield _SIGNS[type(signs[n].op)](left, right), [[first, last], *before, *after]
