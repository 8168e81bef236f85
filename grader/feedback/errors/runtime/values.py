"""Look up what an expression held, from the variables that the sandbox reported.

Nothing of the program is run: only names, literals, indexes, `len` and small sums are followed.
"""

import ast
import builtins
import operator
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from grader.code_search import IN_PLACE
from grader.sandbox.observation import Instance, Opaque, parts

UNSEEN = Opaque("unseen")

_MAX_DEPTH = 8
_SUMS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_RESULTS = {"input": "str", "len": "int", "print": "NoneType", "sorted": "list"} | {
    it: it for it in ("dict", "float", "int", "list", "range", "set", "str", "tuple")
}
_DISPLAYS = {
    ast.Dict: "dict",
    ast.JoinedStr: "str",
    ast.List: "list",
    ast.ListComp: "list",
    ast.Set: "set",
    ast.Tuple: "tuple",
}


class Value(Struct, frozen=True):
    """What is known of a value. Its type is "" when nothing is."""

    type: str = ""
    data: Any = UNSEEN
    length: int | None = None

    @classmethod
    def of(cls, data: Any) -> "Value":
        if isinstance(data, Opaque):
            return cls()
        if isinstance(data, Instance):
            return cls(parts(data)[0], data)
        sized = isinstance(data, str | list | tuple | dict | set)
        return cls(type(data).__name__, data, len(data) if sized else None)

    @property
    def is_plain(self) -> bool:
        return not isinstance(self.data, Opaque | Instance)

    @property
    def number(self) -> int | float | None:
        return self.data if type(self.data) in (int, float) and abs(self.data) < 1e15 else None


def look_up(node: ast.AST, variable: Callable[[str], Value | None], depth: int = 0) -> Value:
    """`variable` gives what a name held, or None if the program has no such variable."""

    def inner(part: ast.AST) -> Value:
        return look_up(part, variable, depth + 1) if depth < _MAX_DEPTH else Value()

    match node:
        case ast.Constant(data):
            return Value.of(data)
        case ast.Name(name) if held := variable(name):
            return held
        case ast.Name(name) if name in vars(builtins):
            return Value(type(vars(builtins)[name]).__name__)
        case ast.UnaryOp(ast.USub(), operand) if (number := inner(operand).number) is not None:
            return Value.of(-number)
        case ast.BinOp(left, op, right) if type(op) in _SUMS:
            a, b = inner(left).number, inner(right).number
            if a is not None and b is not None and (b or type(op) in (ast.Add, ast.Sub, ast.Mult)):
                return Value.of(_SUMS[type(op)](a, b))
        case ast.Subscript(whole, ast.Slice()):
            sliced = inner(whole).type
            return Value(sliced if sliced in ("list", "tuple", "str") else "")
        case ast.Subscript(whole, index):
            return _item(inner(whole), inner(index).data)
        case ast.Attribute(owner, name) if isinstance(data := inner(owner).data, Instance):
            return Value.of(parts(data)[1].get(name, UNSEEN))
        case ast.Call(ast.Name(name), arguments) if name in _RESULTS and not variable(name):
            if name == "len" and arguments and (length := inner(arguments[0]).length) is not None:
                return Value.of(length)
            return Value(_RESULTS[name])
        case ast.Call(ast.Attribute(owner, name)) if name in IN_PLACE:
            return Value("NoneType" if inner(owner).type in ("list", "set", "dict") else "")
    return Value(_DISPLAYS.get(type(node), ""))


def _item(whole: Value, index: Any) -> Value:
    data = whole.data
    if whole.type == "dict" and isinstance(data, dict) and isinstance(index, str | int):
        return Value.of(data.get(index, UNSEEN))
    indexed = whole.type in ("str", "list", "tuple") and isinstance(data, str | list | tuple)
    if indexed and type(index) is int and -len(data) <= index < len(data):
        return Value.of(data[index])
    return Value()
