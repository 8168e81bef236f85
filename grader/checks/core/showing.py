"""Write values and calls as a pupil would type them."""

import ast
from itertools import islice
from typing import Any

from grader.sandbox.observation import Instance, Opaque, Stop, parts
from grader.source import parse

MAX_SHOWN = 300
_MAX_TEXT_SHOWN = 2_000


def cut(text: str, size: int = _MAX_TEXT_SHOWN) -> str:
    return text if len(text) <= size else text[:size] + "…"


def show(value: Any, room: int = MAX_SHOWN) -> str:
    """Like `repr`, but of bounded length, and with sets in a stable order."""
    text = _written(value, room)
    return text if len(text) <= room else text[: room - 1] + "…"


def _written(value: Any, room: int) -> str:
    if room <= 0:
        return "…"
    if value is None or type(value) is float:
        return repr(value)
    if isinstance(value, Opaque):
        return f"<{value.kind[:room]}>"
    if isinstance(value, Instance):
        name, attributes = parts(value)
        if "" in attributes:
            return str(attributes[""])[: room + 1]
        return f"{name}({_listed([(f'{k}=', v) for k, v in attributes.items()], room)})"
    if isinstance(value, dict):
        pairs = [(f"{_written(k, room // 2)}: ", v) for k, v in islice(value.items(), room)]
        return f"{{{_listed(pairs, room)}}}"
    if isinstance(value, set | frozenset) and value:
        ordered = sorted((_written(item, room // 2) for item in value), key=lambda t: (len(t), t))
        return f"{{{', '.join(ordered[:room])}}}"
    if isinstance(value, list | tuple):
        inside = _listed([("", item) for item in value[:room]], room)
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    try:
        return repr(value[: room + 1] if isinstance(value, str | bytes) else value)
    except ValueError:  # Python will not write out a number of over 4,300 digits.
        return "…"


def _listed(items: list[tuple[str, Any]], room: int) -> str:
    pieces = []
    for label, item in items:
        pieces.append(label + _written(item, room - 1))
        room -= len(pieces[-1]) + 2
        if room < 0:
            break
    return ", ".join(pieces)


def with_values(code: str, draw: dict[str, Any]) -> str:
    """The code with each drawn name replaced by its value."""
    if not draw:
        return code.strip()

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.AST:
            if node.id not in draw or not isinstance(node.ctx, ast.Load):
                return node
            value = draw[node.id]
            # As an operation, a negative number gets brackets wherever it needs them.
            if isinstance(value, int | float) and value < 0:
                return ast.UnaryOp(ast.USub(), ast.Name(show(-value)))
            return ast.Name(show(value))

    return ast.unparse(Filler().visit(parse(code.strip())))


def error_line(stop: Stop) -> str:
    """The last line of Python's traceback."""
    return f"{stop.type}: {stop.message[:MAX_SHOWN]}" if stop.message else stop.type
