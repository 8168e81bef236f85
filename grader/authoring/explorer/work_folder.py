"""Put a case's files in the current folder, and see what the program does with them."""

import builtins
import io
import os
import pickle
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from .cases import Outcome

#: The bytes, a text, or the values to pickle.
Content = bytes | str | list[Any]

_open = open


@contextmanager
def files_in_place(files: Mapping[str, Content], outcome: Outcome) -> Iterator[None]:
    """Notes in the outcome which files are opened and written, and leaves the folder empty."""
    contents = {name: _bytes(it) for name, it in files.items()}
    for name, content in contents.items():
        if "/" in name:
            os.makedirs(os.path.dirname(name), exist_ok=True)
        with _open(name, "wb") as file:
            file.write(content)

    def noting_open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        opened = _open(file, mode, *arguments, **options)
        if isinstance(file, str | os.PathLike) and not os.path.isabs(file):
            outcome.opened.append((os.path.normpath(file), mode))
        return opened

    builtins.open = io.open = noting_open
    try:
        yield
    finally:
        builtins.open = io.open = _open
        outcome.written = {name: it for name, it in _taken() if it != contents.get(name)}


def _taken() -> Iterator[tuple[str, bytes]]:
    """Read and remove each file."""
    for folder, _, names in os.walk("."):
        for name in sorted(os.path.normpath(os.path.join(folder, it)) for it in names):
            with _open(name, "rb") as file:
                content = file.read()
            os.remove(name)
            yield name, content


def _bytes(content: Content) -> bytes:
    if isinstance(content, list):
        return b"".join(map(pickle.dumps, content))
    return content.encode() if isinstance(content, str) else content
