"""A program's text: reading it as Python would, and parsing it outside the sandbox."""

import ast
import threading
import warnings
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path, PurePosixPath
from typing import Any

from grader.code_languages import PYTHON, CodeLanguage
from grader.errors import GraderError
from grader.text import Text, say

MAX_BYTES = 256 * 1024

_PARSING = threading.Lock()
warnings.filterwarnings("ignore", module="<parsed>")


class UnreadableError(GraderError):
    """These bytes are no program. `kind` is the id of the hint that says so."""

    def __init__(self, kind: str, text: Text) -> None:
        super().__init__(text)
        self.kind = kind


def read(path: Path) -> bytes:
    """A program's bytes, or just enough of them to show that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GraderError(cannot_read(path, error)) from error


def cannot_read(path: Path, error: OSError) -> Text:
    if isinstance(error, FileNotFoundError):
        return say("There is no file named {path}.", path=path)
    return say("{path} cannot be read: {cause}", path=path, cause=error.strerror)


def decode(source: str | bytes) -> str:
    """The program as text with plain line ends."""
    if len(source) > MAX_BYTES:
        raise UnreadableError(
            "file-too-large",
            say(
                "This file is larger than {size} KB, which is too much for a program. "
                "Check that it is the right file.",
                size=MAX_BYTES // 1024,
            ),
        )
    if ("\0" if isinstance(source, str) else b"\0") in source:  # type: ignore[operator]
        raise UnreadableError(
            "file-not-text",
            say(
                "This is not a plain text file, so Python cannot read it. "
                "Save your program as a .py file, with the encoding UTF-8."
            ),
        )
    try:
        text = source if isinstance(source, str) else decode_source(source)
        text.encode()
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise UnreadableError(
            "file-not-utf8",
            say(
                "Python cannot read some letters in this file. "
                "Save it again, with the encoding UTF-8."
            ),
        ) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse(source: str) -> ast.Module:
    """The syntax tree. Parse a pupil's program here only once the sandbox has compiled it."""
    # Before Python 3.11.8, two threads that build trees at once corrupt each other's depth count.
    with _PARSING:
        return ast.parse(source, "<parsed>")


class Program:
    """A program's text. Its tree is built only if something asks for it."""

    def __init__(self, source: str, code: CodeLanguage = PYTHON) -> None:
        self.source, self.code = source, code

    @cached_property
    def tree(self) -> ast.Module:
        return parse(self.code.to_check(self.source))


def statements_of(code: str) -> list[ast.stmt] | None:
    """None if a teacher's piece of code is not valid Python."""
    try:
        tree = parse(code.strip())
        compile(tree, "<parsed>", "exec")  # Only this finds a `return` outside a function.
        return tree.body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_expression(code: str) -> bool:
    return [type(statement) for statement in statements_of(code) or []] == [ast.Expr]


def literal(code: str) -> Any:
    """The value of a Python literal."""
    match parse(code.strip()).body:
        case [ast.Expr(value)]:
            return ast.literal_eval(value)
    raise ValueError(code)


def is_literal_text(code: str) -> bool:
    try:
        literal(code)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return False
    return True


def is_inside_folder(name: str) -> bool:
    """Whether a program's file of this name stays in the program's folder."""
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts
