"""Write a file under another name, so that an earlier one is replaced only by a whole one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from grader.errors import GraderError
from grader.text import say


def check_writable(target: Path) -> None:
    """Find out now, and not once the work is done."""
    folder = target.resolve().parent
    if not folder.is_dir():
        raise GraderError(say("There is no folder named {path}.", path=target.parent))
    if target.is_dir() or not os.access(target if target.exists() else folder, os.W_OK):
        raise GraderError(say("{path} cannot be written to.", path=target))


def create_beside(target: Path, label: str, suffix: str | None = None) -> IO[bytes]:
    """A new file such as `marks.partial.csv`, or `marks.partial-2.csv` if that name is taken."""
    target = target.resolve() if target.is_symlink() else target
    # Marks that were kept from other users stay so.
    mode = target.stat().st_mode & 0o777 if target.exists() else 0o666
    for number in count(1):
        numbered = label if number == 1 else f"{label}-{number}"
        path = target.with_name(f"{target.stem}.{numbered}{suffix or target.suffix}")
        with suppress(FileExistsError):
            return open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))
    raise AssertionError


def publish(draft: IO[bytes], target: Path) -> None:
    with draft:
        draft.flush()
        os.fsync(draft.fileno())
    try:
        os.replace(draft.name, target.resolve())
    except OSError as error:  # Windows refuses while Excel has the file open.
        text = say(
            "{path} could not be replaced ({cause}), so the new one is {draft}.",
            path=target,
            cause=error.strerror,
            draft=draft.name,
        )
        raise GraderError(text) from error


def discard(draft: IO[bytes]) -> None:
    with suppress(OSError):
        draft.close()
    os.unlink(draft.name)


@contextmanager
def drafting(target: Path) -> Iterator[IO[bytes]]:
    """A file beside the target, which is removed if writing it fails."""
    draft = create_beside(target, "partial")
    try:
        yield draft
        draft.flush()
    except BaseException:
        discard(draft)
        raise


@contextmanager
def replacing(target: Path) -> Iterator[IO[bytes]]:
    check_writable(target)
    with drafting(target) as draft:
        yield draft
    publish(draft, target)
