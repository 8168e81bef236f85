"""Read a table as schools save it: CSV in any dialect, or an Excel or LibreOffice workbook."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime, time
from itertools import islice

from grader.errors import GraderError
from grader.exchange.importers.zips import Zip
from grader.text import say

MAX_MB = 10
MAX_ROWS = 50_000
MAX_COLUMNS = 200
#: How text starts if a spreadsheet would run it. A sign alone is harmless.
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠].", re.DOTALL)

_UNPACKED_MB = 64
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# What Excel, LibreOffice and Notepad save. Among more, a few names are too little to choose by.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = ",;\t|"

warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_table(content: bytes | str, name: str, *, verbatim: bool = False) -> list[list[str]]:
    """The rows of a file or of pasted text, all of one width, each cell as trimmed text.

    Empty rows are kept, so that `rows[n]` is the row that a spreadsheet numbers `n + 1`. Of a
    workbook, this is the first visible sheet that is not empty. `verbatim` keeps text exactly as it
    is stored, to be written back. Raises `GraderError`.
    """
    return next((rows for _, rows in read_sheets(content, name, verbatim=verbatim) if rows), [])


def read_sheets(
    content: bytes | str, name: str, *, verbatim: bool = False
) -> Iterator[tuple[str, list[list[str]]]]:
    """The title and the rows of each visible sheet. Text is one sheet, with no title."""
    if len(content) > MAX_MB << 20:
        raise _too_large(name)
    if isinstance(content, bytes) and content.startswith((_ZIP, _OLD_EXCEL)):
        yield from _workbook(content, name)
        return
    try:
        rows = _separated(_text_of(content, name))
        yield "", _rectangle(rows if verbatim else (map(_as_typed, row) for row in rows), name)
    except csv.Error as error:
        raise _not_a_table(name, error) from error


def _too_large(name: str) -> GraderError:
    return GraderError(
        say(
            "{name} is too large. A table can have {rows} rows, {columns} columns and {size} MB.",
            name=name,
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
            size=MAX_MB,
        )
    )


def _not_a_table(name: str, cause: object) -> GraderError:
    text = say(
        "{name} cannot be read as a table ({cause}). Save it again as .xlsx or as CSV UTF-8.",
        name=name,
        cause=cause,
    )
    return GraderError(text)


def _rectangle(rows: Iterable[Iterable[str]], name: str) -> list[list[str]]:
    tidy: list[list[str]] = []
    for number, row in enumerate(rows):
        cells = list(row)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            if number >= MAX_ROWS or len(cells) > MAX_COLUMNS:
                raise _too_large(name)
            tidy += [*([] for _ in range(number - len(tidy))), cells]
    width = max(map(len, tidy), default=0)
    return [cells + [""] * (width - len(cells)) for cells in tidy]


def _text_of(content: bytes | str, name: str) -> str:
    if isinstance(content, bytes):
        from charset_normalizer import from_bytes

        matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=float("inf"))
        # Bytes are valid UTF-8 hardly ever by chance, however odd the names in them look.
        match = min(matches, key=lambda it: "\0" in str(it) or it.encoding != "utf_8", default=None)
        content = "\0" if match is None else str(match)
    if "\0" in content:
        raise _not_a_table(name, say("it is not text"))
    return content.lstrip("\ufeff")


def _separated(text: str) -> Iterator[list[str]]:
    if declared := re.match(r'"?sep=(.)"?(\r\n?|\n)', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda it: _fit(text, it))
    return _split(text, separator)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    # Strict, or one quote left open would silently swallow every row after it.
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator cuts into the same number of cells, and that."""
    widths = Counter[int]()
    with suppress(csv.Error):
        widths.update(map(len, islice(_split(text[:100_000], separator), 100)))
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))


def _as_typed(cell: str) -> str:
    """Undo the two ways in which a CSV tells a spreadsheet that a cell is text."""
    if cell.startswith("'") and FORMULA.match(cell, 1):
        return _trimmed(cell[1:])
    quoted = re.fullmatch(r'="([^"]*)"', cell)
    return _trimmed(quoted[1] if quoted else cell)


def _trimmed(cell: str) -> str:
    return cell.replace("\xa0", " ").strip()


def _workbook(content: bytes, name: str) -> Iterator[tuple[str, list[list[str]]]]:
    sheets = _other_sheets
    if content.startswith(_ZIP):
        with Zip(io.BytesIO(content), name, max_files=2000, max_mb=_UNPACKED_MB) as archive:
            if any(member.path == "xl/workbook.xml" for member in archive.members):
                sheets = _xlsx_sheets
    try:
        yield from ((title, _rectangle(rows, name)) for title, rows in sheets(content))
    except GraderError:
        raise
    except Exception as error:  # A damaged workbook makes these libraries raise anything at all.
        raise _not_a_table(name, error) from error


def _xlsx_sheets(content: bytes) -> Iterator[tuple[str, Iterable[Iterable[str]]]]:
    # Unlike calamine, openpyxl streams, and tells the format that shows a 7 as 007.
    from openpyxl import load_workbook

    with closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = (
                    [_shown(it.value, it.number_format) for it in row[: MAX_COLUMNS + 1]]
                    for row in islice(sheet.iter_rows(), 1 << 20)
                )
                yield sheet.title, rows


def _other_sheets(content: bytes) -> Iterator[tuple[str, Iterable[Iterable[str]]]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            rows = book.get_sheet_by_name(sheet.name).to_python(False, nrows=MAX_ROWS + 1)
            yield sheet.name, (map(_shown, row) for row in rows)


def _shown(value: object, number_format: str | None = None) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, int) and number_format and not number_format.strip("0"):
        return str(value).zfill(len(number_format))
    return "" if value is None else _trimmed(str(value))
