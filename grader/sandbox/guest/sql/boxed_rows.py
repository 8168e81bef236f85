"""Rows as MySQL's own client draws them."""

import re
import unicodedata
from collections.abc import Sequence

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(unicodedata.category(it) != "Mn" for it in text)


def boxed(columns: Sequence[str], rows: Sequence[Sequence[str | None]]) -> str:
    cells = [["NULL" if it is None else it.replace("\n", " ") for it in row] for row in rows]
    columns = [" ".join(it.split()) for it in columns]
    widths = [max(map(_width, column)) for column in zip(columns, *cells, strict=False)]

    def line(row: Sequence[str]) -> str:
        padded = (
            " " * (width - _width(it)) + it
            if _NUMBER.fullmatch(it)
            else it + " " * (width - _width(it))
            for it, width in zip(row, widths, strict=False)
        )
        return f"| {' | '.join(padded)} |"

    rule = "+" + "".join("-" * (it + 2) + "+" for it in widths)
    return "\n".join([rule, line(columns), rule, *map(line, cells), *[rule] * bool(cells)])
