"""Say what a `satisfies` check wants. Its expression is never quoted, since it is written for the
judge and often holds the answer.
"""

import ast
from typing import Any

from grader.checks.core.quoting import listed, value
from grader.checks.core.showing import show, with_values
from grader.checks.core.trial import Trial
from grader.checks.core.values import opaque_part
from grader.code_search import is_literal
from grader.source import parse
from grader.text import Text, say

#: Each result is looked for among the possible ones, so both are bounded.
_MAX_RESULTS, _MAX_POSSIBLE = 10_000, 200


def wanted(condition: str, trial: Trial) -> Text:
    """A simple condition that the result breaks, in words, or else one result that would do."""
    for part in _parts(condition, trial):
        actual = trial.value
        if text := _bounds(part, actual) or _choices(part, actual) or _outcomes(part, actual):
            return text
    example = value(trial.expected.value)
    if opaque_part(trial.expected.value) or example == value(trial.value):
        return say("Read the task again to see what it should be like.")
    return say("One right answer is `{example}`.", example=example)


def _parts(condition: str, trial: Trial) -> list[ast.expr]:
    """The conditions that `and` joins, with the example's draws written in."""
    code = with_values(condition, trial.expected.example.draw)
    try:
        statements = parse(code).body
    except SyntaxError:  # A long drawn value is written cut short.
        return []
    match statements:
        case [ast.Expr(ast.BoolOp(ast.And(), parts))]:
            return parts
        case [ast.Expr(whole)]:
            return [whole]
    return []


def _plain(node: ast.expr) -> Any:
    return ast.literal_eval(node) if is_literal(node) else None


def _are_numbers(*values: Any) -> bool:
    return all(type(it) in (int, float) for it in values)


def _bounds(part: ast.expr, actual: Any) -> Text | None:
    match part:
        case ast.Compare(first, [ast.LtE(), ast.LtE()], [ast.Name("result"), last]):
            low, high = _plain(first), _plain(last)
            if _are_numbers(low, high) and not (_are_numbers(actual) and low <= actual <= high):
                return say("It should be a number from {low} to {high}.", low=low, high=high)
        case ast.Compare(ast.Name("result"), [sign], [end]) if _are_numbers(actual, _plain(end)):
            return _one_bound(sign, _plain(end), actual)
    return None


def _one_bound(sign: ast.cmpop, limit: float, actual: float) -> Text | None:
    match sign:
        case ast.Gt() if actual <= limit:
            return say("It should be more than {limit}.", limit=limit)
        case ast.GtE() if actual < limit:
            return say("It should be at least {limit}.", limit=limit)
        case ast.Lt() if actual >= limit:
            return say("It should be less than {limit}.", limit=limit)
        case ast.LtE() if actual > limit:
            return say("It should be at most {limit}.", limit=limit)
    return None


def _choices(part: ast.expr, actual: Any) -> Text | None:
    match part:
        case ast.Compare(ast.Name("result"), [ast.In()], [ast.List(items) | ast.Tuple(items)]):
            if all(map(is_literal, items)) and actual not in (choices := [*map(_plain, items)]):
                shown = listed([show(it) for it in choices])
                return say("It should be one of these: {choices}.", choices=shown)
    return None


def _outcomes(part: ast.expr, actual: Any) -> Text | None:
    """The checks that `grader new` writes for a function that draws random numbers."""
    possible = _possible(part)
    if not possible or not isinstance(actual, list) or len(actual) > _MAX_RESULTS:
        return None
    for item in actual:
        if item not in possible:
            return say("`{item}` should never come up.", item=value(item))
    for item in possible:
        if item not in actual:
            return say("`{item}` should come up too, but never does.", item=value(item))
    return None


def _possible(part: ast.expr) -> list[Any]:
    match part:
        case ast.Compare(left, [ast.Eq()], [right]):
            if ast.unparse(left) not in ("set(result)", "sorted(set(result))"):
                return []
        case _:
            return []
    match right:
        case ast.List(items) | ast.Set(items) if is_literal(right):
            return [*map(_plain, items)]
        case ast.Call(ast.Name("set"), [ast.Call(ast.Name("range"), [first, last])]):
            start, stop = _plain(first), _plain(last)
            if type(start) is type(stop) is int and stop - start <= _MAX_POSSIBLE:
                return [*range(start, stop)]
    return []
