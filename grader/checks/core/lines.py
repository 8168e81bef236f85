"""Printed text as lines, words and numbers."""

import re
from bisect import bisect
from collections.abc import Iterable
from unicodedata import normalize

from grader.checks.core.values import same_number

_LETTER = r"\w\u0900-\u0963\u0966-\u097f\u200c\u200d"
# A dash or a dot that touches a word belongs to it. `\w` lacks the vowel signs that end Hindi ones.
_NUMBER = (
    r"(?:(?<![\w)\]\u0900-\u0963])-)?(?:\d+(?:\.\d+)?|(?<![\w.\u0900-\u0963])\.\d+)"
    r"(?:[eE][-+]?\d{1,3}(?!\d))?"
)
NUMBER = re.compile(f"({_NUMBER})")
_GRADE = r"[A-Z]{1,2}[-+]{1,2}(?![-+\w(])"
TOKEN = re.compile(f"{_NUMBER}|{_GRADE}|[{_LETTER}]+")
#: A printed float with this many digits is taken to show rounding error.
_LONG_FLOAT = 12
_NEIGHBOURS = 4
# Normalising is quadratic in a run of combining marks, so very long runs are broken up.
_LONG_RUN = re.compile(r"[^\x00-\x7f\w]{256}")


def lines_of(text: str) -> list[str]:
    """Under NFC, without line-end style, spaces at line ends, or blank lines at the end."""
    if not text.isascii():
        text = normalize("NFC", _LONG_RUN.sub("\\g<0>\u034f", text))
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
    return [line.rstrip() for line in text.split("\n")] if text else []


def same_line(expected: str, actual: str, tolerance: float | None) -> bool:
    if expected == actual:
        return True
    if tolerance is None and "." not in expected and "." not in actual:
        return False
    if expected[:1].isalpha() and expected[:1] != actual[:1]:
        return False
    left, right = NUMBER.split(expected), NUMBER.split(actual)
    return left[::2] == right[::2] and all(
        one == other
        or (
            (tolerance is not None or _is_long_float(one) or _is_long_float(other))
            and same_printed_number(one, other, tolerance)
        )
        for one, other in zip(left[1::2], right[1::2], strict=True)
    )


class LineSet:
    """Lines that `in` compares as `same_line` does, without trying every one."""

    def __init__(self, lines: Iterable[str], tolerance: float | None) -> None:
        self.exact = frozenset(lines)
        self.ordered = sorted(filter(NUMBER.search, self.exact), key=_place)
        self.tolerance = tolerance

    def __contains__(self, line: str) -> bool:
        if line in self.exact:
            return True
        at = bisect(self.ordered, _place(line), key=_place)
        near = self.ordered[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
        return any(same_line(it, line, self.tolerance) for it in near)


def _place(line: str) -> tuple[list[str], list[float]]:
    pieces = NUMBER.split(line)
    return pieces[::2], [float(number) for number in pieces[1::2]]


def _is_long_float(number: str) -> bool:
    return "." in number and sum(map(str.isdigit, number)) >= _LONG_FLOAT


def same_printed_number(expected: str, actual: str, tolerance: float | None) -> bool:
    left, right = _value(expected), _value(actual)
    if tolerance is None and not (_is_long_float(expected) or _is_long_float(actual)):
        return left == right
    return same_number(left, right, tolerance)


def _value(number: str) -> int | float | str:
    if len(number) > 4000:
        return number
    return int(number) if number.lstrip("-").isdigit() else float(number)


def tokens_of(line: str) -> list[str]:
    """The whole words and numbers of a line. `A+` is a word."""
    return TOKEN.findall(line)


def is_number(token: str) -> bool:
    return NUMBER.fullmatch(token) is not None


def as_number(text: str) -> int | float | str:
    """The number that the text spells, or else the text."""
    try:
        return float(text) if "." in text else int(text)
    except ValueError:
        return text
