"""Read a zip from a stranger. Nothing is ever unpacked to disk, so no name can lead anywhere."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from msgspec import Struct

from grader.errors import GraderError
from grader.exchange.importers.ignored_files import is_ignored
from grader.text import say

MAX_FILES = 100_000
MAX_MB = 4096

_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
# zipfile can bound what one read unpacks only for these, and every archiver defaults to them.
_BOUNDED = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError


class Member(Struct, frozen=True):
    """A file in a zip. Its `parts` are never empty, `.` or `..`."""

    parts: tuple[str, ...]
    info: zipfile.ZipInfo

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def size(self) -> int:
        return self.info.file_size


class Zip:
    """An open zip. Raises `GraderError` if it is damaged, or past the limits when unpacked."""

    def __init__(
        self,
        file: Path | IO[bytes],
        name: str,
        *,
        max_files: int = MAX_FILES,
        max_mb: int = MAX_MB,
        skip: Callable[[str], bool] = is_ignored,
    ) -> None:
        self.name = name
        with _undamaged(name):
            self._archive = zipfile.ZipFile(file)
        entries = self._archive.infolist()
        if len(entries) > max_files or sum(it.file_size for it in entries) > max_mb << 20:
            self.close()
            raise GraderError(
                say(
                    "{name} holds more than {count} files or {size} MB, which is the limit.",
                    name=name,
                    count=max_files,
                    size=max_mb,
                )
            )
        named = [(_name_of(info), info) for info in entries]
        members = [(name, Member(_parts(name), info)) for name, info in named]
        members = [(name, it) for name, it in members if it.parts and not any(map(skip, it.parts))]
        #: The files, in the zip's order, but for those with a name to skip on their path.
        self.members = [it for name, it in members if not name.endswith("/")]
        #: The folders that the zip lists, which is the only sign of an empty one.
        self.folders = [it.parts for name, it in members if name.endswith("/")]

    def read(self, member: Member, limit: int | None = None) -> bytes:
        """The file's bytes. Past `limit`, only one more, to show that there are too many."""
        name = f"{self.name}/{member.path}"
        if member.info.flag_bits & _ENCRYPTED:
            raise GraderError(say("{name} is locked with a password.", name=name))
        if member.info.compress_type not in _BOUNDED:
            raise GraderError(
                say("{name} is packed in an unusual way. Zip it again with Deflate.", name=name)
            )
        with _undamaged(name), self._archive.open(member.info) as file:
            return file.read((member.size if limit is None else limit) + 1)

    def close(self) -> None:
        self._archive.close()

    def __enter__(self) -> "Zip":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@contextmanager
def _undamaged(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        text = say("{name} is damaged, or is not a zip file ({cause}).", name=name, cause=error)
        raise GraderError(text) from error


def _name_of(info: zipfile.ZipInfo) -> str:
    name = info.filename
    # macOS and Linux write UTF-8 names without the flag that says so.
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _parts(name: str) -> tuple[str, ...]:
    return tuple(part for part in name.split("/") if part not in ("", ".", ".."))
