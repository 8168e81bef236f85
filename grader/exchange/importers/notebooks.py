"""Jupyter and Colab notebooks: their code cells as one program, and hints that name the cell."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from grader.errors import GraderError
from grader.exchange.importers.programs import MAX_NOTEBOOK_MB, Cell, Program
from grader.report import Hint, Report
from grader.source import MAX_BYTES
from grader.text import Text, joined, say

# These cell magics run the rest of their cell as ordinary Python.
_RUNS_ITS_CELL = re.compile(r"\s*%%(time|capture|prun)\b")
_TIMED = re.compile(r"([ \t]*)%time +")
_MAGIC = re.compile(
    r"""([ \t]*)(?:
        (?:[\w.]+(?:[ ]*,[ ]*[\w.]+)*[ ]*=[ ]*)? (?:!(?!=)|%+[A-Za-z]) (?:\\\n|.)*  # !ls, x = %pwd
        | \?\??[\w.]+ | [\w.]+\?\??                                                # len?
        | (?:pip|conda)[ ]+install[ ].*                                            # the % left out
    )[ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
_TOKEN = re.compile(
    r"""(\"{3}|'{3})(?:\\.|.)*?(?:\1|\Z) | (["'])(?:\\.|[^\n])*?(?:\2|$)
        | \#[^\n]* | \\\n | [][(){}\n]""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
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
    if sum(map(len, codes)) > MAX_BYTES:
        return Program("".join(codes))  # Grading will say that it is too large.
    cells, pieces, start = [], [], 1
    for number, code in enumerate(codes, 1):
        cells.append(Cell(number, start))
        pieces.append(_python_of(re.sub(r"\r\n?", "\n", code).removesuffix("\n") + "\n"))
        start += pieces[-1].count("\n")
    return Program("".join(pieces), tuple(cells))


def _python_of(code: str) -> str:
    """The cell without what only IPython understands. Every line keeps its number."""
    if code.lstrip().startswith("%%") and not _RUNS_ITS_CELL.match(code):
        return "\n" * code.count("\n")
    # IPython forgives a cell that is indented as a whole.
    if indent := re.match(r"\n*([ \t]+)[^\s#]", code):
        code = re.sub(f"(?m)^{indent[1]}", "", code)
    return "".join(_statements(code))


def _statements(code: str) -> Iterator[str]:
    at = 0
    while at < len(code):
        if timed := _TIMED.match(code, at):
            yield timed[1]
            at = timed.end()
        if magic := _MAGIC.match(code, at):
            yield (magic[1] and magic[1] + "pass") + "\n" * magic[0].count("\n")
            at = magic.end()
        start, at = at, _end_of_statement(code, at)
        yield code[start:at]


def _end_of_statement(code: str, start: int) -> int:
    """Inside brackets or a string, a line that starts with `%` or `!` is no magic."""
    depth = 0
    for token in _TOKEN.finditer(code, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and depth <= 0:
            return token.end()
    return len(code)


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
