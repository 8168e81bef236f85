"""Say where in `exercise.toml` a fault lies."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from grader.errors import ExerciseError
from grader.text import Text, say

#: A path through the file's tables, such as ("todo", 1, "check", 0, "equals").
Place = Sequence[str | int]

_HEADER = re.compile(r"\s*(\[\[?)([\w. ]+)\]\]?\s*(#.*)?$")
_KEY = re.compile(r"""((?:[\w. \t-]|"[^"]*"|'[^']*')++)=""")
_LONG_TEXT = re.compile("(\"\"\"|''').*?\\1", re.DOTALL)
_MAX_DEPTH = 8


def fault(file: Path, line: int | None, cause: Text) -> ExerciseError:
    if line is None:
        return ExerciseError(say("{file}: {cause}", file=file, cause=cause))
    return ExerciseError(say("{file}, line {line}: {cause}", file=file, line=line, cause=cause))


def fault_at(folder: Path, toml: str, place: Place, cause: Text) -> ExerciseError:
    return fault(folder / "exercise.toml", line_of(toml, place), cause)


def line_of(toml: str, place: Place) -> int | None:
    """The first line that spells out as much of the place as any line does."""
    lines = _first_lines(toml)
    starts = (tuple(place[:depth]) for depth in range(len(place), 0, -1))
    return next((lines[start] for start in starts if start in lines), None)


@lru_cache(maxsize=4)
def _first_lines(toml: str) -> dict[Place, int]:
    lines: dict[Place, int] = {}
    counts: dict[Place, int] = {}

    def next_in(array: tuple[str | int, ...]) -> tuple[str | int, ...]:
        counts[array] = counts.get(array, -1) + 1
        return *array, counts[array]

    table: tuple[str | int, ...] = ()
    key = table
    # What stands inside a long text is no key, whatever it looks like.
    plain = _LONG_TEXT.sub(lambda text: '""' + "\n" * text[0].count("\n"), toml)
    for number, line in enumerate(plain.split("\n"), 1):
        if header := _HEADER.match(line):
            *parents, name = _names(header[2])
            table = ()
            for parent in parents:
                table += (parent,)
                table += (counts[table],) if table in counts else ()
            here = table = next_in((*table, name)) if header[1] == "[[" else (*table, name)
        elif assigned := _KEY.match(line):
            here = key = (*table, *_names(assigned[1]))
        elif line.lstrip().startswith(("{", '"', "'")):
            here = next_in(key)
        else:
            continue
        for depth in range(len(here)):
            lines.setdefault(here[: depth + 1], number)
    return lines


def _names(dotted: str) -> list[str]:
    return [name.strip(" \t\"'") for name in dotted.split(".")[:_MAX_DEPTH]]
