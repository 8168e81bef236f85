"""Two values that an operator cannot put together."""

import ast

from grader.feedback.errors.phrases import kind
from grader.feedback.errors.runtime.crash_site import Scene, called
from grader.feedback.errors.runtime.operands import blamed, operands
from grader.rules import Found, rule
from grader.text import Text, joined, say

_UNSUPPORTED = r"unsupported operand type\(s\) for (\S+?)(?: or pow\(\))?: '(.+?)' and '(.+?)'"
_NUMBERS = ("int", "float")


def _sides(scene: Scene) -> tuple[ast.expr, ast.expr] | None:
    sides = operands(scene.node)
    if isinstance(scene.node, ast.Call) or len(sides) != 2:
        return None
    return sides[0], sides[1]


def _both(scene: Scene, sides: tuple[ast.expr, ast.expr], left: str, right: str) -> Text:
    return say(
        "Here `{left}` is {left_kind}, and `{right}` is {right_kind}.",
        left=scene.code(sides[0]),
        right=scene.code(sides[1]),
        left_kind=kind(left),
        right_kind=kind(right),
    )


@rule("TypeError", r"unsupported operand type\(s\) for \^")
def caret_for_power(scene: Scene) -> Found:
    return say("`^` does not mean a power in Python. Powers are written with `**`.")


@rule("TypeError", r"unsupported operand type\(s\) for ([&|]):")
def sign_joins_conditions(scene: Scene, sign: str) -> Found:
    if not scene.around(ast.Compare):
        return None
    return say(
        "`{sign}` is worked out before the comparisons around it. To join two conditions, "
        "write `{word}`.",
        sign=sign,
        word="and" if sign == "&" else "or",
    )


@rule(
    "TypeError", r"""concatenate (str) \(not "(int|float)"\)|for \+=?: '(int|float)' and '(str)'"""
)
def text_plus_number(scene: Scene, left: str, right: str) -> Found:
    if not (sides := _sides(scene)):
        return None
    text = scene.value(sides[0] if left == "str" else sides[1]).data
    if isinstance(text, str) and any(map(str.isalpha, text)):
        advice = say("`+` joins text only to text. `str(...)` turns a number into text.")
    else:
        advice = say(
            "`+` needs two of a kind: use `str(...)` to join them as text, or `{convert}(...)` to "
            "add them as numbers.",
            convert="float" if isinstance(text, str) and "." in text else "int",
        )
    return joined(_both(scene, sides, left, right), advice)


@rule(
    "TypeError",
    r"""concatenate (list|tuple) \(not "(.+?)"\)|for \+=?: '(int|float)' and '(list|tuple)'""",
)
def list_plus_item(scene: Scene, left: str, right: str) -> Found:
    if not (sides := _sides(scene)):
        return None
    if left in _NUMBERS and isinstance(scene.node, ast.AugAssign):
        return None  # `total += row` is a sum, so making `total` a list is no cure.
    if right == "set" or {left, right} == {"list", "tuple"}:
        advice = say(
            "`+` joins a list only to a list, and a tuple only to a tuple. Decide which of the "
            "two you need here."
        )
    elif "list" in (left, right):
        advice = say("`+` joins a list only to another list; one item becomes a list inside `[ ]`.")
    else:
        advice = say(
            "`+` joins a tuple only to another tuple; a tuple of one item needs a comma, as "
            "in `(5,)`."
        )
    return joined(_both(scene, sides, left, right), advice)


@rule("TypeError", r"^'(int|float|bool)' object is not iterable")
def item_added_to_list(scene: Scene, type_name: str) -> Found:
    node = scene.node
    if not (isinstance(node, ast.AugAssign) or called(node) == "extend") or not (
        item := blamed(scene, type_name)
    ):
        return None
    advice = say(
        "`{how}` adds all the items of another list; a single item is added with `append`.",
        how=called(node) or "+=",
    )
    return joined(scene.describe(item, type_name), advice)


@rule("TypeError", r"for [-+]: '(list|tuple|str)' and 'int'")
def sum_inside_len(scene: Scene, type_name: str) -> Found:
    sides = _sides(scene)
    if not sides or called(scene.parents.get(scene.node or scene.tree)) != "len":
        return None
    return say(
        "The calculation is inside the brackets of `len`, so it is done on `{code}` "
        "itself and not on its length. Look at where that bracket closes.",
        code=scene.code(sides[0]),
    )


@rule("TypeError", r"^'([<>]=?)' not supported between instances of '(.+?)' and '(.+?)'")
def cannot_compare(scene: Scene, sign: str, left: str, right: str) -> Found:
    sides = _sides(scene)
    # Two lists are compared item by item, and then Python names the items' types.
    if sides and all(
        scene.value(it).type in ("", had) for it, had in zip(sides, (left, right), strict=True)
    ):
        advice = say(
            "`{sign}` cannot tell which of these is bigger. Check that each side is the value "
            "you meant to compare.",
            sign=sign,
        )
        return joined(_both(scene, sides, left, right), advice)
    return say(
        "This line has to compare {left} with {right}, and Python cannot tell which is "
        "bigger. Check what kinds of value are being compared.",
        left=kind(left),
        right=kind(right),
    )


@rule("TypeError", r"can't multiply sequence by non-int of type '(.+?)'")
def text_times_non_number(scene: Scene, type_name: str) -> Found:
    for side in _sides(scene) or ():
        if (had := scene.value(side).type) in ("str", "list", "tuple"):
            advice = say(
                "`*` can only repeat it a whole number of times. To multiply, both sides must be "
                "numbers."
            )
            return joined(scene.describe(side, had), advice)
    return None


@rule("TypeError", _UNSUPPORTED)
def sum_of_non_numbers(scene: Scene, sign: str, left: str, right: str) -> Found:
    if called(scene.node) != "sum" or left not in _NUMBERS or not (items := operands(scene.node)):
        return None
    return say(
        "`sum` adds numbers, but an item of `{code}` is {kind}. Check what it holds.",
        code=scene.code(items[0]),
        kind=kind(right),
    )


@rule("TypeError", rf"""{_UNSUPPORTED}|concatenate (str) \(not "(.+?)"\)""")
def operands_do_not_fit(scene: Scene, *named: str) -> Found:
    sign, left, right = ("+", *named)[-3:]
    if not (sides := _sides(scene)):
        return None
    advice = say(
        "`{sign}` does not work on these two. Check that each side is the value you meant.",
        sign=sign,
    )
    return joined(_both(scene, sides, left, right), advice)


@rule("TypeError", r"bad operand type for unary ([-+]): '(.+?)'")
def sign_with_one_side(scene: Scene, sign: str, type_name: str) -> Found:
    if not (node := blamed(scene, type_name)):
        return None
    advice = say(
        "The `{sign}` before it has no value on its left, and so works only on a number. "
        "Look at what comes before that sign.",
        sign=sign,
    )
    return joined(scene.describe(node, type_name), advice)


@rule("TypeError", r"'in <string>' requires string as left operand, not (\w+)")
def non_text_in_text(scene: Scene, type_name: str) -> Found:
    if not (sides := _sides(scene)):
        return None
    advice = say("Inside text, `in` can only look for text.")
    return joined(_both(scene, sides, type_name, "str"), advice)


@rule(
    "TypeError IndexError",
    r"during string formatting|arguments for format string|^Replacement index",
)
def format_does_not_fit(scene: Scene) -> Found:
    if isinstance(scene.node, ast.BinOp) and "%" not in (scene.shown(scene.node.left) or ""):
        advice = say("`%` gives a remainder only for numbers.")
        return joined(scene.describe(scene.node.left, "str"), advice)
    return say(
        "This text has a different number of gaps to fill than the values given for them. "
        "Count both."
    )
