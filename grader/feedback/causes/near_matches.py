"""Two texts were unequal only in something that the solution takes care to ignore."""

import ast
from collections.abc import Callable
from typing import Any

from grader.code_search import is_call
from grader.feedback.causes.history import History, shown
from grader.rules import Finding, rule
from grader.text import say


def _near_match(
    history: History, plain: Callable[[str], str], *methods: str
) -> dict[str, Any] | None:
    """A comparison that would have found a match between the `plain` texts, and found none."""
    if not any(
        is_call(it, *methods) for it in ast.walk(ast.parse(history.evidence.solution.source))
    ):
        return None
    for step, node in history.evaluated(ast.Compare):
        sides = step.value_of(node.left), step.value_of(node.comparators[0])
        # A side that is written out has one value, however often it is compared.
        rights = sides[1] * len(sides[0]) if len(sides[1]) == 1 else sides[1]
        for one, right in zip(sides[0], rights, strict=False):
            others = _compared_with(node.ops[0], right)
            if not isinstance(one, str) or one in others or _is_tried_too(step.node, one, others):
                continue
            for other in others:
                if plain(one) == plain(other):
                    return {"line": step.line, "one": shown(one), "other": shown(other)}
    return None


def _compared_with(sign: ast.cmpop, right: Any) -> list[str]:
    if isinstance(sign, ast.Eq | ast.NotEq):
        return [right] if isinstance(right, str) else []
    if isinstance(sign, ast.In | ast.NotIn) and isinstance(right, list | tuple | dict):
        return [it for it in right if isinstance(it, str)]
    return []


def _is_tried_too(statement: ast.stmt, one: str, others: list[str]) -> bool:
    """As in `reply == "y" or reply == "Y"`."""
    spelled = {it.value for it in ast.walk(statement) if isinstance(it, ast.Constant)}
    return one in spelled and not spelled.isdisjoint(others)


@rule()
def compared_in_another_case(history: History) -> Finding | None:
    if not (said := _near_match(history, str.lower, ".lower", ".upper", ".casefold")):
        return None
    text = say(
        "Line {line} compared `{one}` with `{other}`. To Python they are not equal, "
        "because a capital letter is not the same as a small one.",
        **said,
    )
    return Finding(text, said["line"])


@rule()
def compared_with_spaces(history: History) -> Finding | None:
    if not (said := _near_match(history, str.strip, ".strip", ".rstrip", ".splitlines")):
        return None
    text = say(
        "Line {line} compared `{one}` with `{other}`. To Python they are not equal, "
        "because a space or a line break at either end counts too.",
        **said,
    )
    return Finding(text, said["line"])
