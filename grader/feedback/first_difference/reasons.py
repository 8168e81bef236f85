"""Say which part of the pupil's line is at fault, and what that part does. Never say the edit."""

import ast
from collections.abc import Iterator
from typing import Any

from grader.checks.core.quoting import code, value
from grader.code_search import is_call, is_literal, statements
from grader.feedback.first_difference.parting import Parting, head_of
from grader.feedback.trace import Step
from grader.text import Text, say

_STRICT, _LOOSE = (ast.Lt, ast.Gt), (ast.LtE, ast.GtE)
_COMPARE_ITEMS = ("max", "min", "sorted", ".sort")


def reason_for(parting: Parting, mended: ast.Module) -> Text | None:
    step, instead = parting.step, parting.instead
    if parting.gap:
        return None
    if instead is None:
        return _misplaced(step, mended)
    ours, theirs = _smallest_edited(head_of(step.node), head_of(instead.node))
    found = (
        *_of_a_statement(step, instead),
        *_of_a_call(step, instead, ours, theirs),
        *_of_an_operator(step, ours, theirs),
        *_of_an_operand(step, ours, theirs),
    )
    return found[0] if found else None


def _code(node: ast.AST) -> str:
    return code(ast.unparse(node))


def _smallest_edited(one: Any, other: Any) -> tuple[Any, Any]:
    while type(one) is type(other) and getattr(one, "attr", 0) == getattr(other, "attr", 0):
        inner = [*ast.iter_child_nodes(one)], [*ast.iter_child_nodes(other)]
        edited = [it for it in zip(*inner, strict=False) if ast.dump(it[0]) != ast.dump(it[1])]
        if (
            len(inner[0]) != len(inner[1])
            or len(edited) != 1
            or not hasattr(edited[0][0], "lineno")
        ):
            break
        one, other = edited[0]
    return one, other


def _misplaced(step: Step, mended: ast.Module) -> Text | None:
    text = ast.dump(step.node)
    twins = [it for it in statements(mended.body, inner=True) if ast.dump(it) == text]
    if len(twins) != 1:
        return None
    if step.turn and twins[0].col_offset <= step.turn[0].col_offset:
        return say("That line is inside the loop, so it can run on any turn.")
    if twins[0].col_offset > step.node.col_offset:
        return say("That line runs every time, whatever the values are.")
    return None


def _of_a_statement(step: Step, instead: Step) -> Iterator[Text]:
    node, head = step.node, head_of(step.node)
    if isinstance(node, ast.Assign) and isinstance(instead.node, ast.AugAssign):
        yield say("`=` throws away what `{name}` held before.", name=_code(node.targets[0]))
    if isinstance(node, ast.For) and is_call(head, "range") and is_call(instead.node.iter, "range"):
        yield say(
            "`{code}` starts at `{start}`, and stops just before it reaches `{end}`.",
            code=_code(head),
            start=_held(step, head.args[0]) if head.args[1:] else "0",
            end=_held(step, head.args[:2][-1]),
        )
    if isinstance(node, ast.If | ast.While):
        for part in head.values if isinstance(head, ast.BoolOp) else [head]:
            for held in step.value_of(part) if isinstance(part, ast.Name | ast.Subscript) else ():
                if type(held) in (int, float, str) and not held:
                    yield say("On its own in a test, `{value}` counts as false.", value=value(held))


def _held(step: Step, node: ast.AST) -> str:
    """What a part of a loop's head gave. It is worked out only before the first turn."""
    earlier: Step | None = step
    while earlier and not earlier.value_of(node):
        earlier = earlier.previous
    return value(earlier.value_of(node)[0]) if earlier else _code(node)


def _of_a_call(step: Step, instead: Step, ours: Any, theirs: Any) -> Iterator[Text]:
    def options(node: ast.AST) -> set[str | None]:
        return {it.arg for it in ast.walk(head_of(node)) if isinstance(it, ast.keyword)}

    lacking = options(instead.node) - options(step.node)
    for call in ast.walk(head_of(step.node)):
        if "key" in lacking and is_call(call, *_COMPARE_ITEMS):
            name, items = _code(call.func), [*call.args, getattr(call.func, "value", None)][0]
            if any(isinstance(it, dict) for it in step.value_of(items)):
                yield say("`{name}` compares a dictionary's keys, and not its values.", name=name)
            yield say("`{name}` compares whole items, by their first part first.", name=name)
        elif is_call(call, "round") and any(it is ours for it in (call, call.func)):
            yield say("`round` gives the nearest number, which may be above the one it was given.")
    if "axis" in lacking:
        yield say("As it stands, that works on the whole array at once, not on each row or column.")
    calls = (it for it in ast.walk(step.node) if isinstance(it, ast.Call))
    if any(it.func is ours for it in calls) and type(ours) is type(theirs):
        name = getattr(ours, "attr", None) or _code(ours)
        yield say("`{name}` does another job than the one that is needed here.", name=name)


def _of_an_operator(step: Step, ours: Any, theirs: Any) -> Iterator[Text]:
    if type(ours) is not type(theirs):
        return
    if isinstance(ours, ast.Compare) and type(ours.ops[0]) is not type(theirs.ops[0]):
        op, sign = ours.ops[0], _sign(ours.ops[0])
        sides = [step.value_of(it)[:1] for it in (ours.left, ours.comparators[0])]
        if len(ours.ops) == 1 and sides[0] == sides[1] != [] and isinstance(op, _STRICT + _LOOSE):
            if isinstance(op, _STRICT):
                yield say("The two sides are equal, and `{sign}` leaves that out.", sign=sign)
            yield say("The two sides are equal, and `{sign}` counts that too.", sign=sign)
        yield say("`{sign}` asks the wrong question about these two values.", sign=sign)
    if not hasattr(ours, "op") or isinstance(ours, ast.UnaryOp):
        return
    same_but_for_brackets = _unbracketed(ours) == _unbracketed(theirs)
    if same_but_for_brackets and isinstance(ours, ast.BinOp):
        yield say(
            "Python works out the parts of `{code}` in another order than you meant.",
            code=_code(ours),
        )
    if type(ours.op) is type(theirs.op) or _operands(ours) != _operands(theirs):
        return
    match ours.op:
        case ast.And():
            yield say("`and` is true only when both of its sides are.")
        case ast.Or():
            yield say("`or` is true as soon as one of its sides is.")
        case ast.Div():
            yield say("`/` divides exactly, and keeps the part after the decimal point.")
        case ast.FloorDiv():
            yield say("`//` gives only the quotient, and drops what is left over.")
    yield say(
        "The values are the right ones, but `{sign}` does the wrong thing with them.",
        sign=_sign(ours.op),
    )


def _sign(op: Any) -> str:
    blank = ast.Name("")
    whole = (
        ast.Compare(blank, [op], [blank])
        if isinstance(op, ast.cmpop)
        else ast.BinOp(blank, op, blank)
    )
    return "" if isinstance(op, ast.boolop) else ast.unparse(whole).strip()


def _unbracketed(node: ast.AST) -> str:
    return ast.unparse(node).replace("(", "").replace(")", "")


def _operands(node: ast.AST) -> list[str]:
    return [ast.dump(it) for it in ast.iter_child_nodes(node) if isinstance(it, ast.expr)]


def _is_item_of(item: ast.AST, whole: ast.AST) -> bool:
    is_item = isinstance(item, ast.Subscript) and not isinstance(item.slice, ast.Slice)
    return is_item and ast.dump(getattr(item, "value", item)) == ast.dump(whole)


def _of_an_operand(step: Step, ours: Any, theirs: Any) -> Iterator[Text]:
    is_thrown_away = isinstance(step.node, ast.Expr) and ours is step.node.value
    is_copy = ast.unparse(theirs).endswith(("[:]", ".copy()"))
    if not isinstance(ours, ast.expr) or is_thrown_away or is_copy:
        return
    said, text = {"code": _code(ours)}, ast.dump(ours)
    if isinstance(ours, ast.Compare) and isinstance(theirs, ast.Compare):
        if _is_item_of(theirs.left, ours.left):
            yield say("That compares whole items, though only one part of each matters here.")
    elif _is_item_of(theirs, ours):
        yield say("`{code}` is the whole thing, and only a part of it is needed here.", **said)
    elif is_literal(ours):
        if is_literal(theirs):
            yield say("The fault is in the `{code}` that is written there.", **said)
        yield say(
            "`{code}` is always the same, but what is needed there depends on the data.", **said
        )
    elif any(ast.dump(it) == text for it in ast.walk(theirs)):
        yield say(
            "`{code}` is used just as it is, but something more must be done with it.", **said
        )
    elif any(ast.dump(it) == ast.dump(theirs) for it in ast.walk(ours)):
        yield say("`{code}` does something too much: a part of it does not belong.", **said)
    elif isinstance(ours, ast.Name) and isinstance(ours.ctx, ast.Load):
        yield say("`{code}` is the wrong variable for this place.", **said)
