"""Find the expression whose type Python complained of."""

import ast

from grader.feedback.errors.runtime.crash_site import Scene, called

#: Functions that go through their argument.
_WALKERS = ("enumerate", "list", "reversed", "set", "sorted", "tuple", "zip", "map", "filter")


def operands(node: ast.AST | None) -> list[ast.expr]:
    """The values that this node works on."""
    match node:
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            return [left, right]
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.UnaryOp(_, value) | ast.Attribute(value) | ast.Starred(value):
            return [value]
        case ast.Subscript(value):
            return [value]
        case ast.Call(_, arguments):
            return arguments
    return []


def blamed(scene: Scene, type_name: str) -> ast.expr | None:
    """The expression that had the type named in Python's message."""
    node, message = scene.node, scene.stop.message
    match node:
        case ast.Call(function) if "not callable" in message:
            # Otherwise it was called further in, as a `key` is.
            return function if scene.value(function).type in ("", type_name) else None
        case ast.Subscript(_, index) if "indices" in message:
            return scene.culprit(type_name, [index])
        case ast.Compare(_, _, [container]) if message.startswith("argument of type"):
            return container
    if "iterable" in message and (walked := _walked(scene)) is not None:
        return scene.culprit(type_name, walked)
    return scene.culprit(type_name, operands(node))


def _walked(scene: Scene) -> list[ast.expr] | None:
    """What a loop went through. Python names the loop up to 3.12, and later that expression."""
    node = scene.node
    match node:
        case ast.For(_, walked):
            return [walked]
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return [loop.iter for loop in node.generators]
        case ast.Tuple(_, ast.Store()) | ast.List(_, ast.Store()):
            parent = scene.parents[node]
            return [parent.value] if isinstance(parent, ast.Assign) else []
        case ast.expr() if is_looped_over(scene, node):
            return None if called(node) in _WALKERS else [node]
    return None


def is_looped_over(scene: Scene, node: ast.expr) -> bool:
    loop = scene.parents.get(node)
    return isinstance(loop, ast.For | ast.comprehension) and loop.iter is node


def is_called(scene: Scene) -> bool:
    call = scene.around(ast.Call)
    return call is not None and call.func is scene.node


def has_dot(scene: Scene) -> bool:
    dotted = scene.around(ast.Attribute)
    return dotted is not None and dotted.value is scene.node
