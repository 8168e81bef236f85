"""Find the expression whose type Python complained of."""

import ast

from grader.feedback.errors.runtime.crash_site import CrashSite, called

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


def blamed(site: CrashSite, type_name: str) -> ast.expr | None:
    """The expression that had the type named in Python's message."""
    node, message = site.node, site.stop.message
    match node:
        case ast.Call(function) if "not callable" in message:
            # Otherwise it was called further in, as a `key` is.
            return function if site.value(function).type in ("", type_name) else None
        case ast.Subscript(_, index) if "indices" in message:
            return site.culprit(type_name, [index])
        case ast.Compare(_, _, [container]) if message.startswith("argument of type"):
            return container
    if "iterable" in message and (walked := _walked(site)) is not None:
        return site.culprit(type_name, walked)
    return site.culprit(type_name, operands(node))


def _walked(site: CrashSite) -> list[ast.expr] | None:
    """What a loop went through. Python names the loop up to 3.12, and later that expression."""
    node = site.node
    match node:
        case ast.For(_, walked):
            return [walked]
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return [loop.iter for loop in node.generators]
        case ast.Tuple(_, ast.Store()) | ast.List(_, ast.Store()):
            parent = site.parents[node]
            return [parent.value] if isinstance(parent, ast.Assign) else []
        case ast.expr() if is_looped_over(site, node):
            return None if called(node) in _WALKERS else [node]
    return None


def is_looped_over(site: CrashSite, node: ast.expr) -> bool:
    loop = site.parents.get(node)
    return isinstance(loop, ast.For | ast.comprehension) and loop.iter is node


def is_called(site: CrashSite) -> bool:
    call = site.around(ast.Call)
    return call is not None and call.func is site.node


def has_dot(site: CrashSite) -> bool:
    dotted = site.around(ast.Attribute)
    return dotted is not None and dotted.value is site.node
