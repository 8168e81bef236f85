"""More examples like a check's own, to tell a true fix from one that only suits those."""

import ast
import random
import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.checks.core.kind import Kind
from grader.judge.key import Key
from grader.sandbox.plan import Run
from grader.source import parse

_MAX_VARIATIONS = 30
_MAX_LENGTH = 300


class Variation(Struct, frozen=True):
    #: The position of the check that it is modelled on.
    position: int
    run: Run
    kinds: list[Kind]


def variations(key: Key) -> list[Variation]:
    """They keep the order and the kinds of a check's items, since the task may depend on those."""
    chance = random.Random(0)
    found: dict[object, Variation] = {}
    for position, keyed in enumerate(key.checks[:_MAX_VARIATIONS]):
        check, run = keyed.check, key.plan.runs[keyed.runs[0]]
        kinds = [kind for it in check.kinds if (kind := it.generalised(keyed.examples[0]))]
        if check.for_any or len(kinds) < len(check.kinds):
            continue
        for value in _varied_calls(check.value or ""):
            found[value, run.setup] = Variation(position, replace(run, value=value), kinds)
        for lines in _varied_input(run.input):
            found[lines, run.value] = Variation(position, replace(run, input=lines), kinds)
    return chance.sample(list(found.values()), min(len(found), _MAX_VARIATIONS))


def _varied_input(lines: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for n, line in enumerate(lines[:5]):
        if re.fullmatch(r"-?[0-9]{1,6}", line):
            for other in _near(int(line)):
                yield (*lines[:n], str(other), *lines[n + 1 :])


def _varied_calls(code: str) -> Iterator[str]:
    if not 0 < len(code) < _MAX_LENGTH:
        return
    tree = parse(code.strip())
    constants = (it.value for it in ast.walk(tree) if type(it) is ast.Constant)
    numbers = [it for it in constants if type(it) is int]
    for call in [it for it in ast.walk(tree) if isinstance(it, ast.Call)]:
        for n, argument in enumerate(call.args):
            try:
                value = ast.literal_eval(argument)
            except (ValueError, TypeError):
                continue
            for other in _like(value, numbers):
                call.args[n] = ast.Name(repr(other))
                yield ast.unparse(tree)
            call.args[n] = argument


def _near(number: int) -> list[int]:
    """Its neighbours, short of making it zero or changing its sign."""
    return [it for it in (number - 1, number + 1) if it * number > 0 or it == 1]


def _like(value: Any, numbers: list[int]) -> list[Any]:
    if type(value) is int:
        return [*_near(value), *(it for it in numbers[-6:] if it * value > 0)]
    if type(value) not in (list, tuple, str) or len(value) < 2:
        return []
    shorter = [value[:n] + value[n + 1 :] for n in range(min(len(value), 6))]
    # A repeated item is a fair test only where the teacher's own example has one.
    repeats = any(value.count(it) > 1 for it in value)
    return [*shorter, value[:1], value[:2], *[value + value[-1:], value[::-1], value * 2] * repeats]
