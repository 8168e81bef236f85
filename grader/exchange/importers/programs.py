"""A file that a pupil handed in, as the program to grade: Python, a notebook or SQL."""

import re
from pathlib import Path

from msgspec import Struct

from grader import source
from grader.code_languages import DATABASE, CodeLanguage, of_file
from grader.errors import GraderError
from grader.report import Report

#: Pictures in its outputs make a notebook far larger than its code.
MAX_NOTEBOOK_MB = 32

# Notepad and phones' browsers add an ending of their own.
_ENDING = re.compile(r"(\.(py[w3]?|ipynb|sql))+(\.(txt|json))*\s*$", re.IGNORECASE)


class Cell(Struct, frozen=True):
    """A notebook's code cell: its number among those, and its first line in the program."""

    number: int
    start: int


class Program(Struct, frozen=True):
    source: str | bytes
    cells: tuple[Cell, ...] = ()

    @property
    def text(self) -> str:
        """The program as it was graded, or nothing if it could not be."""
        try:
            return source.decode(self.source)
        except source.UnreadableError:
            return ""

    def placed(self, report: Report) -> Report:
        """The report on this program, with each hint about a notebook naming its cell."""
        if not self.cells:
            return report
        from grader.exchange.importers.notebooks import naming_cells

        return naming_cells(report, self.cells)


def is_program(name: str) -> bool:
    return _ENDING.search(name) is not None and name.lower() != DATABASE


def is_in_other_language(name: str, code: CodeLanguage) -> bool:
    """Whether its name says that it cannot be an attempt at an exercise in this language."""
    ending = _ENDING.search(name)
    return ending is not None and of_file(f"a{ending[1]}") is not code


def legible(path: str) -> str:
    """A name on disk can hold bytes that are no text at all."""
    return path.encode(errors="backslashreplace").decode()


def stem(name: str) -> str:
    return _ENDING.sub("", name)


def limit_for(name: str) -> int:
    """The most bytes that a file of this name can have."""
    ending = _ENDING.search(name)
    return MAX_NOTEBOOK_MB << 20 if ending and "ipynb" in ending[0].lower() else source.MAX_BYTES


def program_of(name: str, content: bytes) -> Program:
    """Raises `GraderError` for a notebook that cannot be read."""
    renamed = content[:8].lstrip().startswith(b"{") and b'"nbformat_minor"' in content
    if content.strip() and (renamed or limit_for(name) > source.MAX_BYTES):
        from grader.exchange.importers.notebooks import read_notebook

        return read_notebook(name, content)
    return Program(content)


def read_file(path: str | Path, limit: int) -> bytes:
    """The file's bytes. Past `limit`, only one more, to show that there are too many."""
    try:
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise GraderError(source.cannot_read(Path(legible(str(path))), error)) from error


def read_program(path: Path) -> Program:
    return program_of(str(path), read_file(path, limit_for(path.name)))
