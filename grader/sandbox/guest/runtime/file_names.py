"""Find a file in the program's folder as Windows would, since that is where most pupils write.

`STORY.TXT` and `data\\story.txt` lead to `story.txt` and `data/story.txt`, if only one file fits.
"""

from __future__ import annotations

import builtins
import io
import os
from os import getcwd, listdir, lstat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_TAKING_A_PATH = "access chdir listdir lstat mkdir open remove rmdir scandir stat unlink"
_STANDARD_STREAMS = {0: 0, 1: 1, 2: 2, "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}


def install(folder: str, open_stream: Callable[..., Any]) -> None:
    """`open_stream` stands in for `open` on a standard stream's number."""
    vars(io)["open"] = vars(builtins)["open"] = _Lenient(open, folder, open_stream).open
    for name in _TAKING_A_PATH.split():
        vars(os)[name] = _Lenient(vars(os)[name], folder).call
    for name in "rename", "replace":
        vars(os)[name] = _Lenient(vars(os)[name], folder).move


class _Lenient:
    def __init__(self, real: Any, folder: str, open_stream: Any = None) -> None:
        self.real, self.folder, self.open_stream = real, folder, open_stream

    def call(self, *arguments: Any, **options: Any) -> Any:
        if arguments and "dir_fd" not in options:
            arguments = (_fitting(arguments[0], self.folder), *arguments[1:])
        return self.real(*arguments, **options)

    def open(self, *arguments: Any, **options: Any) -> Any:
        if not arguments and "file" in options:
            arguments = (options.pop("file"),)
        if arguments and type(arguments[0]) in (int, str) and arguments[0] in _STANDARD_STREAMS:
            return self.open_stream(_STANDARD_STREAMS[arguments[0]], *arguments[1:], **options)
        return self.call(*arguments, **options)

    def move(self, *paths: Any, **options: Any) -> Any:
        found = [_fitting(it, self.folder) for it in paths]
        if len(paths) == 2 and found[0] == found[1]:  # Only the name's case is to change.
            found[1] = paths[1]
        return self.real(*found, **options)


def _fitting(path: Any, folder: str) -> Any:
    """The path as it is spelt on the disk, as far as it exists. Any other is left as it is."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if type(name) is not str or os.name == "nt":
        return path
    top = folder + "/" if name.startswith((folder + "/", folder + "\\")) else ""
    if (name.startswith("/") and not top) or _exists(name):
        return path
    found = top
    *folders, last = name[len(top) :].replace("\\", "/").split("/")
    try:
        is_inside = (top or getcwd() + "/").startswith(folder + "/")
        if not is_inside or ".." in folders or name.startswith("\\"):
            return path
        for part in folders:
            found += _entry(found, part) + "/"
        found += _entry(found, last)
    except (OSError, ValueError):
        return path
    return path if found == name else found


def _entry(parent: str, name: str) -> str:
    alike = [it for it in listdir(parent or ".") if it.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else name


def _exists(path: str) -> bool:
    try:
        lstat(path)
    except (OSError, ValueError):
        return False
    return True
