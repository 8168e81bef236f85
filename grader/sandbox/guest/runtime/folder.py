"""The program's working folder: filling it, measuring it and emptying it."""

from __future__ import annotations

import errno
import os
from os import listdir, rename, rmdir, scandir, unlink, urandom  # Programs get others.

MAX_ENTRIES = 2000
_BLOCK = 4096
_open = open
#: The program is still at work, or whoever is measuring is short of something.
_NO_PROOF = errno.ENOENT, errno.ENOTDIR, errno.EMFILE, errno.ENFILE, errno.ENOMEM


def fill(folder: str, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        path = os.path.join(folder, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with _open(path, "wb") as file:
            file.write(content)


def overflows(folder: str, limit: int) -> bool:
    """Whether it holds more than `limit` bytes, too many entries, or paths too long to follow."""
    size = entries = 0
    pending = [folder]
    while pending:
        try:
            with scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    size += max(entry.stat(follow_symlinks=False).st_size, _BLOCK)
                    if size > limit or entries > MAX_ENTRIES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except OSError as error:
            if error.errno not in _NO_PROOF:
                return True
    return False


def empty(folder: str) -> None:
    """Delete everything inside, however deep: nested folders are moved to the top first."""
    while names := listdir(folder):
        for name in names:
            path = os.path.join(folder, name)
            if os.path.islink(path) or not os.path.isdir(path):
                unlink(path)
                continue
            for inner in listdir(path):
                rename(os.path.join(path, inner), os.path.join(folder, urandom(12).hex()))
            rmdir(path)
