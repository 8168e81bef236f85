"""Rebuild a value from plain data, which may be hostile. The judge uses this outside the wall."""

from __future__ import annotations

from collections import Counter

from grader.sandbox.guest.protocol.encoding import MAX_DEPTH, MAX_INT_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

UNREADABLE = "unreadable"
# Keys that share a hash make building a set quadratic. Real data has a few, such as -1 and -2.
_MAX_COLLISIONS = 1 << 12


class Array(list["Any"]):
    """A NumPy array or a pandas index, by its contents."""


class Instance:
    """An object, by its class's name and its attributes. The attribute "" holds its repr."""

    def __init__(self, name: str, attributes: dict[str, Any]) -> None:
        self.__dict__["<class>"] = name, attributes

    def __getattr__(self, name: str) -> Any:
        """Lets a `satisfies` expression say `result.size`."""
        if name.startswith("__") or name not in parts(self)[1]:
            raise AttributeError(name)
        return parts(self)[1][name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Instance) and parts(self) == parts(other)

    def __hash__(self) -> int:
        name, attributes = parts(self)
        return hash((name, *(it for _, it in sorted(attributes.items()) if isinstance(it, str))))


def parts(instance: Instance) -> tuple[str, dict[str, Any]]:
    """An instance's class name and attributes. They are no members, so no attribute hides them."""
    found: tuple[str, dict[str, Any]] = instance.__dict__["<class>"]
    return found


class Opaque:
    """A value with no plain form, such as a function or a generator. It equals nothing."""

    def __init__(self, kind: str) -> None:
        self.kind = kind


def decode(data: object) -> Any:
    """The value that `encode` saw. Malformed data gives an `Opaque`, never an exception."""
    try:
        return _decode(data, 0)
    except (ValueError, TypeError, KeyError, IndexError, ArithmeticError, RecursionError):
        return Opaque(UNREADABLE)


def _decode(data: Any, depth: int) -> Any:
    if depth > 2 * MAX_DEPTH:
        raise ValueError("too deep")
    if type(data) is list:
        return [_decode(item, depth + 1) for item in data]
    if type(data) is not dict:
        return data
    ((tag, content),) = data.items()
    expected, build = _TAGS[tag]
    if type(content) is not expected:
        raise TypeError(tag)
    return build(_decode(content, depth + 1))


def _keys(keys: list[Any]) -> list[Any]:
    if len(keys) > 64:
        collisions = sum(n * (n - 1) for n in Counter(map(hash, keys)).values())
        if collisions > max(_MAX_COLLISIONS, 8 * len(keys)):
            raise ValueError("too many keys share a hash")
    return keys


def _dictionary(items: list[Any]) -> dict[Any, Any]:
    return dict(zip(_keys(items[::2]), items[1::2], strict=True))


def _integer(digits: str) -> int:
    if len(digits) > MAX_INT_BITS // 4 + 4:
        raise ValueError("too long")
    return int(digits, 16)


def _decimal(digits: str) -> Any:
    from decimal import Decimal

    number = Decimal(digits)
    if number.is_snan() or len(digits) > 20_000 or abs(number.adjusted()) > 20_000:
        raise ValueError("out of range")
    return number


def _fraction(terms: list[Any]) -> Any:
    from fractions import Fraction

    numerator, denominator = terms
    return Fraction(int.__index__(numerator), int.__index__(denominator))


def _instance(items: list[Any]) -> Instance:
    if not all(type(name) is str for name in (items[0], *items[1::2])):
        raise TypeError("a name is not text")
    return Instance(items[0], _dictionary(items[1:]))


_TAGS: dict[str, tuple[type, Callable[[Any], Any]]] = {
    "tuple": (list, tuple),
    "set": (list, lambda items: set(_keys(items))),
    "frozenset": (list, lambda items: frozenset(_keys(items))),
    "dict": (list, _dictionary),
    "array": (list, Array),
    "object": (list, _instance),
    "complex": (list, lambda items: complex(float(items[0]), float(items[1]))),
    "fraction": (list, _fraction),
    "decimal": (str, _decimal),
    "int": (str, _integer),
    "float": (str, float),
    "bytes": (str, bytes.fromhex),
    "opaque": (str, Opaque),
}
