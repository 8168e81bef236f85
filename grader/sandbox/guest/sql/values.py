"""MySQL's values: their types, how one is taken for another, and how they compare and print.

A value is None, an int, a float, a Decimal, a str, a date or a datetime.
"""

import re
import unicodedata
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any, NamedTuple

Value = Any
Row = tuple[Value, ...]

EXACT = Context(prec=100, rounding=ROUND_HALF_UP)
NUMBER = re.compile(r"\s*[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_DELIMITED = re.compile(
    r"\s*(\d{1,4})[^\w\s](\d\d?)[^\w\s](\d\d?)(?:[ T](\d\d?)(?::(\d\d?)(?::(\d\d?))?)?)?\s*", re.A
)
_PACKED = re.compile(r"(\d{4}|\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d))?", re.A)
#: Signs sort before digits and letters, in this order.
_SIGNS = {ord(it): n for n, it in enumerate("\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$", 1)}


class Type(NamedTuple):
    #: int, decimal, double, float, text, date, datetime or null.
    kind: str
    #: A decimal's digits after the point.
    scale: int = 0

    @property
    def is_exact(self) -> bool:
        return self.kind in ("int", "decimal")

    @property
    def is_number(self) -> bool:
        return self.kind in ("int", "decimal", "double", "float")


INT, DOUBLE, TEXT, NULL = Type("int"), Type("double"), Type("text"), Type("null")
DATE, DATETIME = Type("date"), Type("datetime")


def rounded(number: Decimal, places: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    found = number.quantize(Decimal(1).scaleb(-places), rounding, EXACT)
    return found if found else abs(found)


def as_number(value: Value) -> Any:
    """Text counts for the number that it starts with, and a date for its digits."""
    if isinstance(value, str):
        return float(found[0]) if (found := NUMBER.match(value)) else 0.0
    return int(re.sub(r"\D", "", str(value))) if isinstance(value, date) else value


def as_decimal(value: Value) -> Decimal:
    return Decimal(str(as_number(value)))


def as_int(value: Value) -> int:
    if isinstance(value, str):
        return int(as_number(value))
    return round(value) if isinstance(value, int | float) else int(rounded(as_decimal(value), 0))


def as_text(value: Value) -> str:
    if isinstance(value, float):
        exact = Decimal(repr(value))
        if not value or -15 <= exact.adjusted() < 15:
            return f"{exact:f}".removesuffix(".0")
        return f"{exact.normalize():e}".replace("e+", "e")
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


def as_date(value: Value) -> date | None:
    """A date, or a datetime if it has a time of day. None for what is neither."""
    if isinstance(value, date):
        return value
    text = as_text(value)
    if isinstance(value, int) and value > 100:
        text = text.zfill(6)
    if not (found := _DELIMITED.fullmatch(text) or _PACKED.fullmatch(text)):
        return None
    year, month, day, hour, minute, second = (int(it or 0) for it in found.groups())
    if len(found[1]) == 2:
        year += 2000 if year < 70 else 1900
    try:
        moment = datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
    return moment if found[4] else moment.date()


def as_moment(day: date) -> datetime:
    return day if isinstance(day, datetime) else datetime(day.year, day.month, day.day)


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Text as MySQL compares it: blind to case and accents."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return text.casefold()


@lru_cache(maxsize=4096)
def _text_key(text: str) -> str:
    return folded(text).translate(_SIGNS)


def sort_key(value: Value) -> Any:
    """Equal for two values of one type just when MySQL holds them equal."""
    return _text_key(value) if isinstance(value, str) else value


def compare_text(left: str, right: str) -> int:
    left, right = _text_key(left), _text_key(right)
    return (left > right) - (left < right)


def compare(left: Value, right: Value) -> int | None:
    """Negative, zero or positive, for values of any two types."""
    if left is None or right is None:
        return None
    if isinstance(left, str) and isinstance(right, str):
        return compare_text(left, right)
    days = isinstance(left, date) or isinstance(right, date)
    if days and (first := as_date(left)) and (second := as_date(right)):
        left, right = as_moment(first), as_moment(second)
    elif days and (isinstance(left, str) or isinstance(right, str)):
        return compare_text(as_text(left), as_text(right))
    else:
        left, right = as_number(left), as_number(right)
        if isinstance(left, float) or isinstance(right, float):
            left, right = float(left), float(right)
    return int(left > right) - int(left < right)


def common_type(types: list[Type]) -> Type:
    """The type of a result that may be any of these."""
    kinds = {it.kind for it in types} - {"null"}
    if len(kinds) <= 1 or kinds == {"int", "decimal"}:
        return Type(min(kinds, default="null"), max(it.scale for it in types))
    if kinds == {"date", "datetime"}:
        return DATETIME
    return DOUBLE if kinds <= {"int", "decimal", "double", "float"} else TEXT


def converted(value: Value, to: Type) -> Value:
    """A value as one of a wider type."""
    if value is None:
        return None
    if to.kind == "datetime":
        return as_moment(value)
    return as_text(value) if to.kind == "text" else float(value) if to.kind == "double" else value


def to_sqlite(value: Value) -> Any:
    if isinstance(value, Decimal):
        return float(value)
    return str(value) if isinstance(value, date) else value


def from_sqlite(stored: Any, of: Type) -> Value:
    """Any digits beyond a decimal's scale are kept, until it is `shown`."""
    if stored is None or of.kind in ("int", "text"):
        return stored
    if of.kind == "decimal":
        exact = Decimal(repr(stored))
        return short if (short := rounded(exact, of.scale)) == exact else exact
    if of.kind == "date":
        return date.fromisoformat(stored)
    return datetime.fromisoformat(stored) if of.kind == "datetime" else float(stored)


def shown(value: Value, of: Type) -> Value:
    """A value as a client gets it."""
    if value is None:
        return None
    if of.kind == "float":
        return round(value, of.scale) if of.scale else float(f"{value:.6g}")
    return rounded(Decimal(value), of.scale) if of.kind == "decimal" else value
