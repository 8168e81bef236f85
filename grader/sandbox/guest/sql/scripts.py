"""A file of SQL: its tokens, its statements, and the TODO that each stands under."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<comment>--(?=\s|$)[^\n]*|\#[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|(?m:^)[ \t]*--[^\n]*)
    |(?P<text>'(?:[^'\\]|\\(?s:.)|'')*+'|"(?:[^"\\]|\\(?s:.)|"")*+")
    |(?P<name>`[^`\n]+`)
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?!\w))
    |(?P<word>[\w$\u0900-\u097f]+)
    |(?P<sign><=>|<>|<=|>=|!=|\|\||&&|<<|>>|:=|\S)""",
    re.VERBOSE,
)
_MARK = re.compile(r"^[ \t]*(?:--|#)[ \t]*TODO\b[ \t]*([0-9]{1,4})?.*", re.MULTILINE | re.I)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "b": "\b", "%": "\\%", "_": "\\_"}


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    #: A word in capitals, or a sign. Empty for anything else.
    key: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def unquoted(self) -> str:
        if self.kind != "text":
            return self.text.strip("`")
        escape = rf"\\(.)|{self.text[0] * 2}"
        return re.sub(escape, lambda it: _ESCAPES.get(it[1], it[1] or it[0][0]), self.text[1:-1])


class Statement(NamedTuple):
    text: str
    line: int
    #: The number of the last TODO mark above it. Before any mark, it is 0.
    todo: int


def tokens_of(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        if (kind := found.lastgroup or "") != "comment":
            key = found[0].upper() if kind in ("word", "sign") else ""
            yield Token(kind, found[0], found.start(), key)


def marks_of(script: str) -> dict[int, int]:
    """The line of each TODO's mark."""
    return {todo: line for todo, line, _ in _sections(script) if todo}


@lru_cache(maxsize=8)
def statements_of(script: str) -> list[Statement]:
    """A mark ends a statement too, so that a missing `;` or quote spoils only its own TODO."""
    found = []
    for todo, line, section in _sections(script):
        start, end, counted = None, 0, 0
        for token in [*tokens_of(section), Token("sign", ";", len(section), ";")]:
            if token.key != ";":
                start, end = token.start if start is None else start, token.end
            elif start is not None:
                line, counted = line + section.count("\n", counted, start), start
                found.append(Statement(section[start:end], line, todo))
                start = None
    return found


def answer_to(todo: int, statements: list[Statement], todos: int) -> list[Statement]:
    """The statements for one of so many TODOs. TODO 0 is the whole file."""
    if todo == 0 or todos <= 1:
        return statements
    if any(it.todo for it in statements):
        return [it for it in statements if it.todo == todo]
    return [it for it in statements if not is_preamble(it)][todo - 1 : todo]


def is_preamble(statement: Statement) -> bool:
    return statement.text[:4].upper() == "USE "


def _sections(script: str) -> Iterator[tuple[int, int, str]]:
    todo, line, start = 0, 1, 0
    for mark in _MARK.finditer(script):
        yield todo, line, script[start : mark.start()]
        line += script.count("\n", start, mark.end())
        todo, start = int(mark[1] or todo + 1), mark.end()
    yield todo, line, script[start:]
