"""Compare a file that the attempt left with the solution's."""

from __future__ import annotations

import csv
import io
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from grader.checks.core.line_comparison import Difference, whole_difference
from grader.checks.core.lines import lines_of, same_line
from grader.checks.core.values import pair_off, same, same_in_any_order

if TYPE_CHECKING:
    from grader.exercise.model import Check


def same_file(path: str, check: Check, expected: Any, actual: Any) -> bool:
    """Each is text, a list of pickled values, bytes, or None for no file."""
    if not (isinstance(expected, str) and isinstance(actual, str)):
        return (same_in_any_order if check.any_order else same)(expected, actual, check.tolerance)
    if not path.lower().endswith(".csv"):
        lines = lines_of(expected), lines_of(actual)
        return whole_difference(*lines, check.tolerance, check.any_order) is None

    def same_row(one: list[str], other: list[str]) -> bool:
        cells = zip(one, other, strict=False)
        return len(one) == len(other) and all(same_line(*it, check.tolerance) for it in cells)

    try:
        wanted, got = _rows(expected), _rows(actual)
    except csv.Error:
        return expected == actual
    if check.any_order:
        return pair_off(wanted, got, same_row)
    return len(wanted) == len(got) and all(map(same_row, wanted, got))


def first_differing_line(path: str, check: Check, expected: Any, actual: Any) -> Difference | None:
    """None unless both files are text."""
    if not (isinstance(expected, str) and isinstance(actual, str)):
        return None
    wanted, got = lines_of(expected), lines_of(actual)
    if check.any_order or not path.lower().endswith(".csv"):
        return whole_difference(wanted, got, check.tolerance, check.any_order)
    rows = zip_longest(filter(None, wanted), filter(None, got))
    return next((Difference(*it) for it in rows if not same_file(path, check, *it)), None)


def _rows(text: str) -> list[list[str]]:
    return [row for row in csv.reader(io.StringIO("\n".join(lines_of(text)))) if row]
