"""The snapshot that instances start from: built once for each user, and kept in their cache."""

import hashlib
import os
import shutil
import sys
import sysconfig
import tempfile
import threading
import time
from collections.abc import Callable
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from grader.errors import SandboxError
from grader.sandbox.walls.child_process import Child
from grader.sandbox.walls.wasm import host
from grader.text import Text, say

_BUILD_SECONDS = 1800
_RENAME_TRIES = 40
#: Snapshots of other versions of the grader are kept, in case it is installed more than once.
_KEPT = 4
_building = threading.Lock()
_discarded: set[Path] = set()


def cache_folder() -> Path:
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    else:
        usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
        base = os.environ.get("XDG_CACHE_HOME") or usual
    return Path(os.path.abspath(os.path.expanduser(base)), "grader", "wasm")


def start_host(home: Path, *arguments: str) -> Child:
    # pyeryx unpacks Python's library under a fixed name among the temporary files, where another
    # user could have put their own.
    temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(home))
    return Child(host.__name__, str(home), *arguments, **temporary, ERYX_POOL_INSTANCES="8")


def built(announce: Callable[[Text], None], packages: tuple[str, ...] = ()) -> Path:
    """The folder that holds the snapshot for this version of the guest, with these packages."""
    home = _private(cache_folder()) / _key(packages)
    with _building:
        if not (home / host.SNAPSHOT).exists():
            announce(
                say(
                    "Preparing the sandbox on this computer. This is done only once, and can "
                    "take a few minutes."
                )
            )
            _discard(home)
            _build(home, packages)
    return home


def discard_once(home: Path) -> bool:
    """Have it built anew, unless this process has tried that already."""
    with _building:
        if home in _discarded:
            return False
        _discarded.add(home)
        _discard(home)
        return True


def _discard(home: Path) -> None:
    shutil.rmtree(home, ignore_errors=True)


def _private(folder: Path) -> Path:
    """A snapshot is machine code that runs with the user's rights, so only they may write it."""
    for it in folder.parent, folder:
        it.mkdir(0o700, parents=True, exist_ok=True)
        # On Windows, the user's own profile keeps others out.
        if sys.platform != "win32" and (
            it.stat().st_uid != os.geteuid() or it.stat().st_mode & 0o022
        ):
            raise SandboxError(
                say(
                    "Other users can change `{path}`, so the sandbox cannot be kept there. "
                    "Delete that folder and try again.",
                    path=it,
                )
            )
    return folder


def _build(home: Path, packages: tuple[str, ...]) -> None:
    """Build it aside and then rename it, since another grader may be doing the same."""
    draft = Path(tempfile.mkdtemp(prefix="draft-", dir=home.parent))
    try:
        for name, source in _library(packages).items():
            path = draft / host.LIBRARY / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source)
        builder = start_host(draft)
        try:
            builder.await_ready(_BUILD_SECONDS)
        finally:
            builder.end()
        _rename(draft, home)
    finally:
        _discard(draft)
    for old in sorted(home.parent.iterdir(), key=os.path.getmtime)[:-_KEPT]:
        if not old.name.startswith("draft-") or _is_abandoned(old, home):
            _discard(old)


def _rename(draft: Path, home: Path) -> None:
    for tries_left in range(_RENAME_TRIES, -1, -1):
        try:
            draft.rename(home)
            return
        except OSError:
            if (home / host.SNAPSHOT).exists():
                return
            if not tries_left:
                raise
            time.sleep(0.25)  # Windows refuses while a virus scanner has a file in it open.


def _is_abandoned(draft: Path, newest: Path) -> bool:
    return os.path.getmtime(newest) - os.path.getmtime(draft) > _BUILD_SECONDS


def _package(name: str) -> Path:
    spec = find_spec(name)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent


@cache
def _library(packages: tuple[str, ...] = ()) -> dict[str, bytes]:
    """All that an instance can import besides Python's own library. It holds no solution."""
    sources = {"grader/__init__.py": b"", "grader/sandbox/__init__.py": b""}
    for name in "grader.sandbox.guest", "RestrictedPython", *packages:
        folder = _package(name)
        for path in sorted(folder.rglob("*.py")):
            inside = path.relative_to(folder).as_posix()
            sources[f"{name.replace('.', '/')}/{inside}"] = path.read_bytes()
    return sources


@cache
def _key(packages: tuple[str, ...] = ()) -> str:
    ingredients = _library(packages), metadata.version("pyeryx"), sysconfig.get_platform()
    return hashlib.sha256(repr(ingredients).encode()).hexdigest()[:16]
