"""Write a table for a spreadsheet. Text stays text: no cell can become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import IO

from grader.exchange.importers.tables import FORMULA

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_767


def storable(text: str) -> str:
    """The text with each character that XML cannot hold spelled out instead."""
    return _NOT_XML.sub(lambda match: ascii(match[0])[1:-1], text)


def write_csv(file: IO[bytes], rows: Rows) -> None:
    """UTF-8 with the mark that Excel needs. Text that looks like a formula gets a `'` first."""
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    try:
        # Text is always quoted, so that an Excel set to split at `;` cannot start a cell in it.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([_csv_cell(cell) for cell in row] for row in rows)
    finally:
        text.detach()


def _csv_cell(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    return "'" * bool(FORMULA.match(cell)) + storable(cell)


def write_xlsx(
    file: IO[bytes], rows: Rows, *, title: str = "Marks", widths: Sequence[float] = ()
) -> None:
    """One sheet, whose first row is its header. `widths` are the columns', in characters."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]']", " ", storable(title))[:31].strip() or None)
    sheet.freeze_panes = "B2"
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width

    def cell_of(value: Cell, heading: bool) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, storable(value)[:_LONGEST_CELL])
        cell.data_type = "s"
        if heading:
            cell.font = Font(bold=True)
        return cell

    for number, row in enumerate(rows):
        sheet.append([cell_of(value, number == 0) for value in row])
    book.save(file)
