"""MySQL's operators and functions, on Python's values."""

import calendar
import math
import operator
import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

from grader.sandbox.guest.sql import values
from grader.sandbox.guest.sql.errors import TOO_MUCH, SqlError, unsupported
from grader.sandbox.guest.sql.values import (
    DATE,
    DOUBLE,
    EXACT,
    INT,
    TEXT,
    Type,
    Value,
    as_decimal,
    as_int,
    as_number,
    as_text,
    folded,
    rounded,
)

MAX_TEXT = 10_000
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_SECONDS = {"SECOND": 1, "MINUTE": 60, "HOUR": 3600, "DAY": 86400, "WEEK": 604800}
_IN_MONTHS = {"MONTH": 1, "QUARTER": 3, "YEAR": 12}
UNITS = _SECONDS | _IN_MONTHS
_EXACTLY = {"+": EXACT.add, "-": EXACT.subtract, "*": EXACT.multiply, "%": EXACT.remainder}
_ROUGHLY: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
}


def number_type(of: Type) -> Type:
    """What a value of this type is, once it is taken for a number."""
    return of if of.is_exact else INT if of.kind in ("date", "datetime") else DOUBLE


def arithmetic_type(sign: str, left: Type, right: Type) -> Type:
    left, right = number_type(left), number_type(right)
    if sign == "DIV" or (left == right == INT and sign != "/"):
        return INT
    if DOUBLE in (left, right):
        return DOUBLE
    scales = {"*": left.scale + right.scale, "/": left.scale + 4}
    return Type("decimal", min(scales.get(sign, max(left.scale, right.scale)), 30))


def arithmetic(sign: str, left: Value, right: Value) -> Value:
    """Raises ZeroDivisionError, which a query shows as NULL and a change refuses."""
    left, right = as_number(left), as_number(right)
    if sign in ("/", "%", "DIV") and not right:
        raise ZeroDivisionError
    if sign == "DIV":
        return int(EXACT.divide_int(as_decimal(left), as_decimal(right)))
    if isinstance(left, float) or isinstance(right, float):
        return _ROUGHLY[sign](float(left), float(right))
    if sign != "/":
        exact = _EXACTLY[sign](left, right)
        return int(exact) if isinstance(left, int) and isinstance(right, int) else exact
    # MySQL works in words of nine digits. An average keeps the whole of its last word.
    scales = [max(-int(Decimal(it).as_tuple().exponent), 0) for it in (left, right)]
    words = max(sum(math.ceil(it / 9) for it in scales), math.ceil((sum(scales) + 4) / 9))
    return rounded(EXACT.divide(left, right), min(9 * words, 36), ROUND_DOWN)


def round_number(value: Value, places: Value = 0, rounding: str = ROUND_HALF_UP) -> Value:
    number, places = as_number(value), max(min(as_int(places), 30), -30)
    if isinstance(number, float):
        cut = round if rounding == ROUND_HALF_UP else math.trunc
        power = 10.0 ** abs(places)
        found = cut(number * power) / power if places >= 0 else cut(number / power) * power
        return math.copysign(found, number)
    exact = rounded(Decimal(number), places, rounding)
    return int(exact) if isinstance(number, int) else exact


def like(text: str, pattern: str) -> bool:
    """Matches piece by piece, since one expression with many `%` could take for ever."""
    pieces = [""]
    for part in re.findall(r"\\.|.", folded(pattern), re.DOTALL):
        if part == "%":
            pieces.append("")
        else:
            pieces[-1] += "." if part == "_" else re.escape(part[-1])
    pieces[0], text, position = r"\A" + pieces[0], folded(text), 0
    pieces[-1] += r"\Z"
    for piece in pieces:
        if not (found := re.compile(piece, re.DOTALL).search(text, position)):
            return False
        position = found.end()
    return True


def substring(text: str, start: int, length: int = MAX_TEXT) -> str:
    if start == 0 or -start > len(text):
        return ""
    return text[start - 1 if start > 0 else start :][: max(length, 0)]


def trim(side: str, text: str, unwanted: str = " ") -> str:
    while unwanted and side != "TRAILING" and text.startswith(unwanted):
        text = text.removeprefix(unwanted)
    while unwanted and side != "LEADING" and text.endswith(unwanted):
        text = text.removesuffix(unwanted)
    return text


def _locate(part: str, text: str, start: int = 1) -> int:
    return folded(text).find(folded(part), start - 1) + 1 if start > 0 else 0


def _repeat(text: str, times: int) -> str:
    if len(text) * times > MAX_TEXT:
        raise SqlError(TOO_MUCH)
    return text * times


def _padding(text: str, length: int, pad: str) -> str:
    missing = max(length - len(text), 0)
    return _repeat(pad, math.ceil(missing / len(pad)))[:missing] if pad else ""


def _replace(text: str, old: str, new: str) -> str:
    _repeat(new, text.count(old) if old else 0)
    return text.replace(old, new) if old else text


def shifted(day: date, count: int, unit: str) -> date | None:
    try:
        if unit in _SECONDS:
            start = day if _SECONDS[unit] >= _SECONDS["DAY"] else values.as_moment(day)
            return start + timedelta(seconds=count * _SECONDS[unit])
        year, month = divmod(day.year * 12 + day.month - 1 + count * _IN_MONTHS[unit], 12)
        return day.replace(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
    except (OverflowError, ValueError):
        return None


def time_between(unit: str, first: date, second: date) -> int:
    start, end = sorted((values.as_moment(first), values.as_moment(second)))
    if unit in _SECONDS:
        count = int((end - start).total_seconds()) // _SECONDS[unit]
    else:
        months = (end.year - start.year) * 12 + end.month - start.month
        count = (months - ((end.day, end.time()) < (start.day, start.time()))) // _IN_MONTHS[unit]
    return count if start == values.as_moment(first) else -count


def _month_name(day: date) -> str:
    return _MONTHS.split()[day.month - 1]


def _day_name(day: date) -> str:
    return _DAYS.split()[day.weekday()]


def _date_format(day: date, pattern: str) -> str | None:
    at = values.as_moment(day)
    ending = "th" if 10 < at.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(at.day % 10, "th")
    parts = {it: at.strftime(f"%{it}") for it in "dmyHSjw"}
    parts |= {"Y": f"{at.year:04}", "e": str(at.day), "c": str(at.month), "D": f"{at.day}{ending}"}
    parts |= {"M": _month_name(at), "b": _month_name(at)[:3], "i": f"{at:%M}", "s": f"{at:%S}"}
    parts |= {"W": _day_name(at), "a": _day_name(at)[:3], "h": f"{at:%I}", "T": f"{at:%H:%M:%S}"}
    parts |= {"p": "AM" if at.hour < 12 else "PM", "%": "%"}
    if unknown := set(re.findall("%(.)", pattern)) - parts.keys():
        raise unsupported(f"%{min(unknown)}")
    return re.sub("%(.)", lambda it: parts[it[1]], pattern) or None


class Function(NamedTuple):
    """It gives NULL if any argument is NULL, or is no date where one is needed."""

    #: A letter for each argument: `t`ext, `i`nteger, `n`umber or `d`ate. Capitals are optional.
    takes: str
    #: None stands for the type of the first argument, as a number.
    gives: Type | None
    work: Callable[..., Value]


READERS: dict[str, Callable[[Value], Any]] = {
    "t": as_text,
    "i": as_int,
    "n": as_number,
    "d": values.as_date,
    "v": lambda value: value,
}

_NAMED = {
    "ABS": Function("n", None, abs),
    "CEIL CEILING": Function("n", INT, math.ceil),
    "FLOOR": Function("n", INT, math.floor),
    "SIGN": Function("n", INT, lambda n: (n > 0) - (n < 0)),
    "POW POWER": Function("nn", DOUBLE, math.pow),
    "SQRT": Function("n", DOUBLE, lambda n: math.sqrt(n) if n >= 0 else None),
    "EXP": Function("n", DOUBLE, math.exp),
    "ROUND": Function("nI", None, round_number),
    "TRUNCATE": Function("ni", None, lambda n, places: round_number(n, places, ROUND_DOWN)),
    "UPPER UCASE": Function("t", TEXT, str.upper),
    "LOWER LCASE": Function("t", TEXT, str.lower),
    "LENGTH": Function("t", INT, lambda text: len(text.encode())),
    "CHAR_LENGTH CHARACTER_LENGTH": Function("t", INT, len),
    "ASCII": Function("t", INT, lambda text: text.encode()[0] if text else 0),
    "LEFT": Function("ti", TEXT, lambda text, n: text[: max(n, 0)]),
    "RIGHT": Function("ti", TEXT, lambda text, n: text[-n:] if n > 0 else ""),
    "MID SUBSTR SUBSTRING": Function("tiI", TEXT, substring),
    "INSTR": Function("tt", INT, lambda text, part: _locate(part, text)),
    "LOCATE": Function("ttI", INT, _locate),
    "LTRIM": Function("t", TEXT, lambda text: text.lstrip(" ")),
    "RTRIM": Function("t", TEXT, lambda text: text.rstrip(" ")),
    "CONCAT": Function("t" + "T" * 50, TEXT, lambda *texts: "".join(texts)),
    "REVERSE": Function("t", TEXT, lambda text: text[::-1]),
    "REPLACE": Function("ttt", TEXT, _replace),
    "REPEAT": Function("ti", TEXT, _repeat),
    "SPACE": Function("i", TEXT, lambda n: _repeat(" ", n)),
    "LPAD": Function("tit", TEXT, lambda t, n, p: (_padding(t, n, p) + t)[:n] if n >= 0 else None),
    "RPAD": Function("tit", TEXT, lambda t, n, p: (t + _padding(t, n, p))[:n] if n >= 0 else None),
    "STRCMP": Function("tt", INT, values.compare_text),
    "DATE": Function("d", DATE, lambda day: values.as_moment(day).date()),
    "YEAR": Function("d", INT, lambda day: day.year),
    "QUARTER": Function("d", INT, lambda day: (day.month + 2) // 3),
    "MONTH": Function("d", INT, lambda day: day.month),
    "DAY DAYOFMONTH": Function("d", INT, lambda day: day.day),
    "MONTHNAME": Function("d", TEXT, _month_name),
    "DAYNAME": Function("d", TEXT, _day_name),
    "DAYOFWEEK": Function("d", INT, lambda day: day.isoweekday() % 7 + 1),
    "WEEKDAY": Function("d", INT, date.weekday),
    "DAYOFYEAR": Function("d", INT, lambda day: day.timetuple().tm_yday),
    "LAST_DAY": Function(
        "d", DATE, lambda it: date(it.year, it.month, calendar.monthrange(it.year, it.month)[1])
    ),
    "DATEDIFF": Function("dd", INT, lambda end, start: end.toordinal() - start.toordinal()),
    "DATE_FORMAT": Function("dt", TEXT, _date_format),
}
FUNCTIONS = {name: it for names, it in _NAMED.items() for name in names.split()}

#: The functions of the time at which the statement runs.
CLOCKS: dict[str, tuple[Type, Callable[[datetime], Value]]] = {
    **dict.fromkeys(("NOW", "SYSDATE", "CURRENT_TIMESTAMP"), (values.DATETIME, lambda now: now)),
    **dict.fromkeys(("CURDATE", "CURRENT_DATE"), (DATE, datetime.date)),
    **dict.fromkeys(("CURTIME", "CURRENT_TIME"), (TEXT, lambda now: f"{now:%H:%M:%S}")),
}
