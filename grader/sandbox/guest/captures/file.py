"""Read a file that a program has written, as a value that can be compared."""

from __future__ import annotations

import gc
import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.sandbox.guest.runtime.runner import Runner

_STREAM = io.IOBase.__mro__[1]  # The class in C, which is far quicker to test for.
_PICKLE_NAMES = (".dat", ".pkl", ".pickle", ".bin")


def capture(runner: Runner, name: str) -> str | bytes | list[object] | None:
    """Text, the list of values pickled in it, or bytes. None when there is no such file."""
    from contextlib import suppress

    path = os.path.join(runner.folder, name)
    for thing in gc.get_objects():
        if issubclass(type(thing), _STREAM):
            with suppress(OSError, ValueError):
                thing.flush()
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError:
        return None
    if data.startswith(b"\x80") or (data and path.endswith(_PICKLE_NAMES)):
        with suppress(Exception):  # Unpickling what is not a pickle may raise anything.
            return _pickled(data)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data


def _pickled(data: bytes) -> list[object]:
    import pickle

    stream = io.BytesIO(data)
    values = []
    while stream.tell() < len(data):
        values.append(pickle.load(stream))
    return values
