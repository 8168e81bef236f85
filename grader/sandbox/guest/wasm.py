"""The WebAssembly wall, seen from inside: what the snapshot holds, and what an instance does."""

from __future__ import annotations

import builtins
import errno
import gc
import io
import marshal
import os
import sys
from binascii import a2b_base64
from time import sleep  # Programs get another.

from grader.sandbox.guest import allowed_modules, library
from grader.sandbox.guest.compile import compiler
from grader.sandbox.guest.protocol import messages
from grader.sandbox.guest.protocol.records import Job
from grader.sandbox.guest.runtime import polling_clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

#: The working folder, which lives in the host's memory, and a read-only one for the host's word.
#: WASI has no root folder, so `os.makedirs` works only from the second level down.
FOLDER, MAIL = "/data/program", "/mail"

_POLL_SECONDS = 0.002
#: What the allowed modules import on first use. An instance would have to compile it each time.
_IMPORTED_LATE = ("_strptime", "collections.abc", "encodings.utf_8_sig", "_pylong")
#: WASI numbers its errors in its own way, and programs print them. These are everyone else's.
_USUAL_ERRNO = {"EPERM": 1, "ENOENT": 2, "EACCES": 13, "EEXIST": 17, "ENOTDIR": 20, "EISDIR": 21}
_PATH_CALLS = ("chdir", "listdir", "mkdir", "remove", "rename", "replace", "rmdir", "unlink")
_open = io.FileIO


def prepare() -> None:
    """Runs once, before the snapshot is taken."""
    import functools
    from importlib import reload
    from importlib.util import find_spec

    # Recursion through the cache's C version would use up the native stack.
    sys.modules["_functools"] = None  # type: ignore[assignment]
    in_c = {name: vars(functools)[name] for name in ("reduce", "partial", "cmp_to_key")}
    vars(reload(functools)).update(in_c)
    del sys.modules["_functools"]
    sys.path.insert(0, library.FOLDER)
    for name in (*sorted(allowed_modules.ALLOWED - {"this"}), *_IMPORTED_LATE):
        __import__(name)
    for package, adapter in allowed_modules.ADAPTERS.items():
        if find_spec(package):  # Only the snapshot that is built for a package has it.
            __import__(adapter)
    usual = {getattr(errno, name): number for name, number in _USUAL_ERRNO.items()}
    vars(errno).update(_USUAL_ERRNO)
    vars(os).update({name: _renumbered(vars(os)[name], usual) for name in (*_PATH_CALLS, "stat")})
    vars(io)["open"] = vars(builtins)["open"] = _renumbered(open, usual)
    # Programs use it as "larger than any number", which 2 ** 31 is not.
    vars(sys).update(maxsize=2**63 - 1, dont_write_bytecode=True)
    os.environ.clear()
    gc.collect()
    gc.freeze()


def _renumbered(call: Callable[..., Any], usual: dict[int, int]) -> Callable[..., Any]:
    import functools

    @functools.wraps(call)
    def renumbering(*arguments: Any, **options: Any) -> Any:
        try:
            return call(*arguments, **options)
        except OSError as error:
            if error.errno in usual:
                error.errno = usual[error.errno]
                error.args = error.errno, error.strerror
            raise

    return staticmethod(renumbering)  # Like a built-in, it takes no `self` in a class.


def _tell(tag: bytes, body: bytes) -> None:
    sys.modules["_eryx"]._eryx_report_output(0, tag + body)


def answer(request: str) -> None:
    compiler.prepare()
    for piece in messages.pieces(compiler.answer(marshal.loads(a2b_base64(request)))):
        _tell(messages.DATA, piece)


def carry_out(order: str, slowness: float) -> None:
    fields, look = marshal.loads(a2b_base64(order))
    replies = 0

    def receive() -> Any:
        nonlocal replies
        replies += 1
        while True:
            try:
                return marshal.loads(_mail(str(replies)))
            except FileNotFoundError:
                sleep(_POLL_SECONDS)

    os.mkdir(FOLDER)
    polling_clock.carry_out(Job(fields), look, FOLDER, _tell, receive, lambda: _clock() / slowness)


def _clock() -> float:
    """The host's latest reading of its processor time.

    WASI has only the time of day, which would fail right answers on a busy machine.
    """
    return float(_mail("clock"))


def _mail(name: str) -> bytes:
    with _open(f"{MAIL}/{name}") as file:
        return file.readall()
