"""A folder and a zip as the same thing: a tree of files that are read only when asked for."""

import io
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from msgspec import Struct

from grader.errors import GraderError
from grader.exchange.importers.ignored_files import is_generated
from grader.exchange.importers.programs import legible, read_file
from grader.source import cannot_read
from grader.text import Text, say

MAX_DEPTH = 32
#: A pupil's own zip is opened in memory.
MAX_INNER_ZIP_MB = 32


class File(Struct, frozen=True):
    name: str
    #: Where it is, starting with the path that the user gave.
    place: str
    #: Gives the bytes, up to one past a limit, or raises `GraderError`.
    read: Callable[[int], bytes]
    #: A link, or a folder that could not be listed. Anything may be behind it.
    blocked: bool = False


class Folder(Struct, frozen=True):
    name: str
    place: str
    files: tuple[File, ...]
    folders: tuple["Folder", ...]

    def all_files(self) -> Iterator[File]:
        yield from self.files
        for folder in self.folders:
            yield from folder.all_files()


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def tree_at(path: str, zips: ExitStack) -> File | Folder:
    """What the user named. A zip is a folder for as long as `zips` stays open."""
    name = legible(os.path.basename(os.path.abspath(path)))
    try:
        os.stat(path)
    except OSError as error:
        raise GraderError(cannot_read(Path(path), error)) from error
    if os.path.isdir(path):
        return _on_disk(name, path, MAX_DEPTH)
    if not is_zip(name):
        return File(name, legible(path), partial(read_file, path))
    try:
        return _in_zip(name, legible(path), Path(path), zips)
    except GraderError as error:
        return _blocked(name, path, error.text)


def unzipped(file: File, zips: ExitStack) -> Folder:
    content = file.read(MAX_INNER_ZIP_MB << 20)
    if len(content) > MAX_INNER_ZIP_MB << 20:
        text = say(
            "{name} is larger than {size} MB, which is the limit for one pupil's zip.",
            name=file.place,
            size=MAX_INNER_ZIP_MB,
        )
        raise GraderError(text)
    return _in_zip(file.name, file.place, io.BytesIO(content), zips)


def _blocked(name: str, path: str, cause: Text) -> File:
    def refuse(limit: int) -> bytes:
        raise GraderError(Text.of(lambda language: legible(cause[language])))

    return File(name, legible(path), refuse, blocked=True)


def _on_disk(name: str, path: str, depth: int) -> File | Folder:
    if not depth:
        return _blocked(name, path, say("{name} is inside too many folders.", name=path))
    try:
        with os.scandir(path) as listing:
            entries = [entry for entry in listing if not is_generated(entry.name)]
    except OSError as error:
        return _blocked(name, path, cannot_read(Path(path), error))
    nodes: list[File | Folder] = []
    for entry in entries:
        inner = legible(entry.name)
        if entry.is_file(follow_symlinks=False):
            nodes.append(File(inner, legible(entry.path), partial(read_file, entry.path)))
        elif entry.is_dir(follow_symlinks=False):
            nodes.append(_on_disk(inner, entry.path, depth - 1))
        else:
            # A link could hand in the solution, or print a teacher's own file in the report.
            cause = say("{name} is a link or a device, not a real file.", name=entry.path)
            nodes.append(_blocked(inner, entry.path, cause))
    files = tuple(it for it in nodes if isinstance(it, File))
    return Folder(name, legible(path), files, tuple(it for it in nodes if isinstance(it, Folder)))


def _in_zip(name: str, place: str, content: Path | io.BytesIO, zips: ExitStack) -> Folder:
    from grader.exchange.importers.zips import Zip

    archive = zips.enter_context(Zip(content, place, skip=is_generated))
    files: dict[tuple[str, ...], list[File]] = defaultdict(list)
    for member in archive.members:
        file = File(member.parts[-1], f"{place}/{member.path}", partial(archive.read, member))
        files[member.parts[:-1][:MAX_DEPTH]].append(file)
    subfolders: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for parts in [*files, *archive.folders]:
        for depth, part in enumerate(parts[:MAX_DEPTH]):
            subfolders[parts[:depth]].add(part)

    def folder_at(*parts: str) -> Folder:
        inner = tuple(folder_at(*parts, it) for it in sorted(subfolders[parts]))
        own_name = parts[-1] if parts else name[: -len(".zip")]
        return Folder(own_name, "/".join([place, *parts]), tuple(files[parts]), inner)

    return folder_at()
