"""Going through, unpacking and searching collections."""

import ast
import re

from grader.feedback.errors.phrases import kind, quoted
from grader.feedback.errors.runtime.crash_site import Scene, called
from grader.feedback.errors.runtime.operands import blamed, is_looped_over, operands
from grader.rules import Found, rule
from grader.text import joined, say


@rule("TypeError", r"^'(int|float)' object is not iterable")
def loop_over_number(scene: Scene, type_name: str) -> Found:
    node = blamed(scene, type_name)
    if node is None or not is_looped_over(scene, node):
        return None
    advice = say("`for` needs items to go through; to count up to a number, use `range(...)`.")
    return joined(scene.describe(node, type_name), advice)


@rule(
    "TypeError",
    r"^'(.+?)' object is not iterable|^argument of type '(.+?)' is not"
    r"|^object of type '(.+?)' has no len",
)
def not_a_collection(scene: Scene, type_name: str) -> Found:
    if not (node := blamed(scene, type_name)):
        return None
    advice = say("This line needs something with items in it there, such as a list or text.")
    return joined(scene.describe(node, type_name), advice)


@rule("TypeError", r"^cannot unpack non-iterable (\w+) object")
def unpacked_single_value(scene: Scene, type_name: str) -> Found:
    if not isinstance(scene.node, ast.Tuple | ast.List):
        return None
    return say(
        "`{names}` needs a value for each name, but gets only {kind}. Look at what is "
        "being shared out among them.",
        names=scene.code(scene.node),
        kind=kind(type_name),
    )


@rule("ValueError", r"^not enough values to unpack \(expected (?:at least )?(\d+), got (\d+)")
def too_few_to_unpack(scene: Scene, wanted: str, given: str) -> Found:
    if not isinstance(scene.node, ast.Tuple | ast.List):
        return None
    return say(
        "`{names}` needs {wanted} values, but gets {given}. Look at what is being shared "
        "out among them.",
        names=scene.code(scene.node),
        wanted=wanted,
        given=given,
    )


@rule("ValueError", r"^too many values to unpack \(expected (\d+)")
def too_many_to_unpack(scene: Scene, wanted: str) -> Found:
    if not isinstance(scene.node, ast.Tuple | ast.List):
        return None
    return say(
        "`{names}` has room for {wanted} values, but gets more. Look at what is being "
        "shared out among them.",
        names=scene.code(scene.node),
        wanted=wanted,
    )


@rule("ValueError KeyError")
def item_not_found(scene: Scene) -> Found:
    match scene.node:
        case ast.Call(ast.Attribute(whole, "remove" | "index" as method), [item]):
            code, items = scene.code(whole), scene.shown(whole)
            sought = scene.shown(item) or scene.code(item)
        case _:
            return None
    if not scene.stop.is_a("KeyError") and not re.search("not in|not found", scene.stop.message):
        return None
    missing = say(
        "`{method}` looks for `{item}` in `{code}`, and it is not there.",
        method=method,
        item=sought,
        code=code,
    )
    if items is None or items == code:
        return joined(missing, say("Check what it holds by this line."))
    return joined(missing, say("At that moment `{code}` is `{items}`.", code=code, items=items))


@rule(
    "ValueError IndexError",
    r"^(?:max|min)\(\) .* empty|at least one data point|for empty data|from an empty sequence",
)
def needs_at_least_one_item(scene: Scene) -> Found:
    if not called(scene.node) or not (items := operands(scene.node)):
        return None
    return say(
        "`{function}` needs at least one item, but `{code}` is empty here. What should "
        "happen when it is empty?",
        function=quoted(called(scene.node)),
        code=scene.code(items[0]),
    )


@rule("TypeError", r"^sequence item \d+: expected str instance, (\w+) found")
def join_needs_text(scene: Scene, type_name: str) -> Found:
    return say(
        "`join` can only join text, but one of these items is {kind}. Turn each item into "
        "text with `str(...)` first.",
        kind=kind(type_name),
    )


@rule("RuntimeError", r"changed (?:size )?during iteration")
def changed_while_looping(scene: Scene) -> Found:
    if not (loop := scene.around(ast.For)):
        return None
    return say(
        "Items are added or removed while this loop goes through `{code}`. Loop over a "
        "copy, such as `list({code})`.",
        code=scene.code(loop.iter),
    )


@rule("ValueError", r"^The truth value of an? (?:array|Series|DataFrame)")
def array_as_condition(scene: Scene) -> Found:
    return say(
        "This condition gives one True or False for every item, but `if`, `and` and `or` "
        "need just one. Use `.any()` or `.all()`, or join bracketed conditions with `&` "
        "or `|`."
    )


@rule("ValueError", r"could not be broadcast together with shapes (\S+) (\S+)")
def shapes_do_not_match(scene: Scene, left: str, right: str) -> Found:
    return say(
        "These arrays have the shapes `{left}` and `{right}`, so their items cannot be "
        "paired up. Print the `.shape` of each.",
        left=left,
        right=right,
    )


@rule("ValueError", r"^Expected (?:2D array|a 2-dimensional container)")
def rows_expected(scene: Scene) -> Found:
    return say(
        "The model needs a table, with one row for each example, but was given a single "
        "row or column. Even one example goes inside a list, as in `[[5, 7]]`."
    )
