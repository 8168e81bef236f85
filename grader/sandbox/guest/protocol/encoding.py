"""Turn any value into bounded plain data that JSON can carry.

None, bools, small ints, finite floats, text and lists stand for themselves. Anything else is an
object with one key, its tag. `decoding.py` reads the result.
"""

from __future__ import annotations

import sys
from _json import encode_basestring, make_encoder  # `json` would bring `re` into every fork.
from itertools import chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

MAX_DEPTH = 100
MAX_SIZE = 500_000
MAX_INT_BITS = 200_000
TOO_LARGE = "too large"

_INFINITY = float("inf")
_SHOWN_BY_REPR = ("datetime", "pathlib", "pathlib._local", "uuid", "time")
_LISTED = ("deque", "array", "dict_keys", "dict_values", "dict_items")


class _TooLargeError(Exception):
    pass


_to_json = make_encoder(None, repr, encode_basestring, None, ":", ",", False, False, False)


def json_line(data: object) -> bytes:
    return ("".join(_to_json(data, 0)) + "\n").encode("utf-8", "replace")


def encode(value: object, size: int = MAX_SIZE) -> Any:
    """Plain data for a value of at most `size` items; 16 letters of text count as one item."""
    kind = type(value)
    if value is None or kind is bool or (kind is float and -_INFINITY < value < _INFINITY):  # type: ignore[operator]
        return value
    if kind is int and -(2**63) < value < 2**63:  # type: ignore[operator]
        return value
    try:
        return _Encoder(size).encode(value)
    except (_TooLargeError, MemoryError, RecursionError):
        return {"opaque": TOO_LARGE}
    except Exception:  # A value's own class may raise anything while it is read.
        return {"opaque": kind.__name__}


class _Encoder:
    """Reads values through their base types, so that a subclass's own methods have no say."""

    def __init__(self, size: int) -> None:
        self.room = size
        self.path: list[int] = []

    def spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise _TooLargeError

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind is bool:
            return value
        if issubclass(kind, int):
            return self.integer(int.__index__(value))
        if issubclass(kind, str):
            self.spend(str.__len__(value) >> 4)
            return str.__str__(value)
        if issubclass(kind, float):
            number = float.__float__(value)
            return number if -_INFINITY < number < _INFINITY else {"float": repr(number)}
        if id(value) in self.path:
            return {"object": ["...", "levels_up", len(self.path) - self.path.index(id(value))]}
        if len(self.path) >= MAX_DEPTH:
            raise _TooLargeError
        self.path.append(id(value))
        encoded = self.items(list.__iter__(value)) if issubclass(kind, list) else self.tagged(value)
        self.path.pop()
        return encoded

    def integer(self, number: int) -> Any:
        bits = number.bit_length()
        if bits < 64:
            return number
        if bits > MAX_INT_BITS:
            raise _TooLargeError
        self.spend(bits >> 6)
        return {"int": hex(number)}

    def items(self, values: Iterable[Any]) -> list[Any]:
        encoded = []
        for value in values:
            self.room -= 1
            if self.room < 0:
                raise _TooLargeError
            kind = type(value)
            simple = (kind is int and -(2**29) < value < 2**29) or (kind is str and len(value) < 16)
            encoded.append(value if simple or value is None else self.encode(value))
        return encoded

    def tagged(self, value: Any) -> Any:
        kind = type(value)
        for base in tuple, set, frozenset:
            if issubclass(kind, base):
                return {base.__name__: self.items(base.__iter__(value))}
        if issubclass(kind, dict):
            # An OrderedDict keeps its order apart from the dictionary beneath it.
            pairs = value.items() if kind.__module__ == "collections" else dict.items(value)
            return {"dict": self.items(chain.from_iterable(pairs))}
        if issubclass(kind, (bytes, bytearray)):
            self.spend(len(value) >> 3)
            return {"bytes": memoryview(value).hex()}
        if issubclass(kind, complex):
            return {"complex": self.items((value.real, value.imag))}
        library = kind.__module__.partition(".")[0]
        if library == "decimal" and kind.__name__ == "Decimal":
            return {"decimal": self.encode(str(value))}
        if library == "fractions":
            return {"fraction": self.items((value.numerator, value.denominator))}
        if library == "numpy" and hasattr(value, "tolist"):
            self.spend(value.size >> 1)
            contents = self.encode(value.tolist())
            return {"array": contents} if value.ndim else contents
        if library == "pandas":
            return self.pandas(value)
        return self.instance(value)

    def pandas(self, value: Any) -> Any:
        pandas = sys.modules["pandas"]
        if isinstance(value, pandas.DataFrame):
            self.spend(value.size >> 1)
            rows = [list(row) for row in value.itertuples(index=False, name=None)]
            index, columns = value.index.tolist(), value.columns.tolist()
            return self.named("DataFrame", {"columns": columns, "index": index, "rows": rows})
        if isinstance(value, pandas.Series):
            return self.named("Series", {"index": value.index.tolist(), "values": value.tolist()})
        if value is pandas.NA or value is pandas.NaT:
            return {"float": "nan"}
        if hasattr(value, "tolist"):
            return {"array": self.encode(value.tolist())}
        if pandas.api.types.is_scalar(value):
            return self.named(type(value).__name__, {"": repr(value)})
        return {"opaque": type(value).__name__}

    def instance(self, value: Any) -> Any:
        kind = type(value)
        name = kind.__name__
        if kind is range or kind.__module__ in _SHOWN_BY_REPR:
            return self.named(name, {"": repr(value)})
        if name in _LISTED and kind.__module__ in ("builtins", "collections", "array"):
            return self.named(name, {"items": list(value)})
        if isinstance(value, type):
            return self.named("type", {"": repr(value)})
        if "enum" in sys.modules and isinstance(value, sys.modules["enum"].Enum):
            return self.named(name, {"": f"{name}.{value.name}"})
        attributes = {"args": value.args} if isinstance(value, BaseException) else {}
        if not attributes and (kind.__module__ == "builtins" or hasattr(kind, "__next__")):
            return {"opaque": name}
        state = object.__getstate__(value)
        for table in state if isinstance(state, tuple) else (state,):
            attributes.update(table or {})
        return self.named(name, attributes)

    def named(self, name: str, attributes: dict[str, Any]) -> Any:
        return {"object": [name, *self.items(chain.from_iterable(sorted(attributes.items())))]}
