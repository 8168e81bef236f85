"""Jupyter and Colab notebooks: their code cells as one program, and hints that name the cell."""

import json
import re
from bisect import bisect_right
from itertools import accumulate

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from grader.errors import GraderError
from grader.exchange.importers.ipython_syntax import as_python
from grader.exchange.importers.programs import MAX_NOTEBOOK_MB, Cell, Program
from grader.report import Hint, Report
from grader.source import MAX_BYTES
from grader.text import Text, joined, say

# Quoted code, and lines of the output or of a data file, are not places in the program.
_LINE_NAMED = re.compile(r"`[^`]*`|(?<!की )(?<!output )\b([Ll])ine( \d+|s \d+(?:, \d+)*)\b(?! of )")


class _StoredCell(Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(Struct):
    cells: list[_StoredCell]


class CellHint(Hint, frozen=True, kw_only=True):
    """`line` counts through all the code cells, and `cell_line` within this one."""

    cell: int
    cell_line: int


def read_notebook(name: str, content: bytes) -> Program:
    """The code cells in order, in format 4, which Jupyter has written since 2015."""
    if len(content) > MAX_NOTEBOOK_MB << 20:
        text = say(
            "{name} is larger than {size} MB. Clear its outputs, and save it again.",
            name=name,
            size=MAX_NOTEBOOK_MB,
        )
        raise GraderError(text)
    try:
        notebook = msgspec.convert(json.loads(content), _Notebook)
    except (ValueError, RecursionError) as error:
        text = say(
            "{name} cannot be read as a notebook ({cause}). Download it again as an .ipynb file.",
            name=name,
            cause=error,
        )
        raise GraderError(text) from error
    codes = ["".join(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    if len(whole := "\n".join(codes)) > MAX_BYTES:
        return Program(whole)  # Grading will say that it is too large.
    preamble, pieces = as_python(codes)
    starts = accumulate((it.count("\n") for it in pieces), initial=1 + preamble.count("\n"))
    cells = tuple(map(Cell, range(1, len(pieces) + 1), starts))
    return Program(preamble + "".join(pieces), cells)


def naming_cells(report: Report, cells: tuple[Cell, ...]) -> Report:
    return replace(report, hints=tuple(_naming_cell(hint, cells) for hint in report.hints))


def _naming_cell(hint: Hint, cells: tuple[Cell, ...]) -> Hint:
    if hint.line is None:
        return hint

    def place_of(line: int) -> tuple[int, int]:
        cell = cells[max(bisect_right(cells, line, key=lambda it: it.start) - 1, 0)]
        return cell.number, line - cell.start + 1

    def reworded(language: str) -> str:
        def place(match: re.Match[str]) -> str:
            if match[2] is None:
                return match[0]
            wording = ", ".join(
                say("line {line} of code cell {cell}", cell=cell, line=line)[language]
                for cell, line in map(place_of, map(int, re.findall(r"\d+", match[2])))
            )
            return wording.capitalize() if match[1] == "L" else wording

        return _LINE_NAMED.sub(place, hint.text[language])

    cell, line = place_of(hint.line)
    text = Text.of(reworded)
    if f" {hint.line}" not in (number for _, number in _LINE_NAMED.findall(hint.text.en)):
        text = joined(text, say("Look at line {line} of code cell {cell}.", cell=cell, line=line))
    return CellHint(**asdict(replace(hint, text=text)), cell=cell, cell_line=line)
