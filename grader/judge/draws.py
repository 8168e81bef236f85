"""Draw the examples of a `for_any` check. The teacher's expressions run in the sandbox."""

import marshal
from typing import Any

from grader.checks.core.showing import error_line
from grader.exercise.model import Exercise, PlacedCheck
from grader.exercise.toml_positions import fault_at
from grader.sandbox.execution import Sandbox
from grader.sandbox.observation import decode
from grader.sandbox.plan import Limits, Plan, Run
from grader.text import say

_DRAWING = """
import random
from random import *

def random(real=random):
    return real()

scope = {name: it for name, it in globals().items() if name[0] != "_"}
vars(random).update(scope)

def names_in(code):
    inner = [names_in(it) for it in code.co_consts if type(it) is type(code)]
    return set(code.co_names).union(*inner)

def copied(value):
    from copy import deepcopy
    return deepcopy(value)

def examples(expressions, count):
    seed(repr(expressions))
    codes = [(name, compile(text.strip(), name, "eval")) for name, text in expressions]
    codes = [(name, code, names_in(code)) for name, code in codes]
    seen = {}
    for turn in range(count * 40):
        if turn >= count * 5 and len(seen) >= count:
            break
        draw = {}
        for name, code, used in codes:
            earlier = {key: copied(it) for key, it in draw.items() if key in used}
            draw[name] = eval(code, scope | earlier if earlier else scope)
        seen[repr(list(draw.values()))] = draw
    ranked = [seen[text] for text in sorted(seen, key=lambda text: (len(text), text))]
    if len(ranked) <= count:
        return ranked
    smallest, rest = ranked[: count // 2], ranked[count // 2 :]
    wanted = count - len(smallest)
    return smallest + [rest[(n + 1) * len(rest) // wanted - 1] for n in range(wanted)]
"""


def draw_all(
    exercise: Exercise, checks: list[PlacedCheck], sandbox: Sandbox
) -> list[tuple[dict[str, Any], ...]]:
    """Each check's draws, the simplest first. A check without `for_any` has one empty draw.

    The seed is the check's own expressions, so no other edit of the exercise changes its draws.
    """
    drawing = [placed for placed in checks if placed.check.for_any]
    runs = tuple(
        Run(
            value=f"examples({list(placed.check.for_any.items())!r}, {placed.check.examples})",
            limits=Limits(seconds=10),
        )
        for placed in drawing
    )
    results = sandbox.run(_DRAWING, Plan(runs)).runs if runs else ()
    drawn = {}
    for placed, result in zip(drawing, results, strict=True):
        place = (*placed.place, "for_any")
        if stop := result.stop or result.calls[0].stop:
            cause = say("Drawing a value failed with {error}", error=error_line(stop))
            raise fault_at(exercise.path, exercise.toml, place, cause)
        drawn[placed.place] = decode(result.calls[0].value)
        try:
            marshal.dumps(drawn[placed.place])
        except ValueError:
            cause = say(
                "`for_any` must draw plain data of a modest size: "
                "numbers, text, lists, tuples, sets or dictionaries."
            )
            raise fault_at(exercise.path, exercise.toml, place, cause) from None
    return [tuple(drawn.get(placed.place, [{}])) for placed in checks]
