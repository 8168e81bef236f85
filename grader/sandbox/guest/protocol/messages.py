"""Messages between the grader and a child on its standard pipes: a tag of one byte, then a body."""

from __future__ import annotations

import os
import sys

from grader.sandbox.guest.protocol import framing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

#: To a child: a request for the compiler, a job, or the answer to a live program.
COMPILE, JOB, REPLY = b"c", b"j", b"r"
#: From beside the program: the runner's output, a sign of life, and the calls that are under way.
DATA, BEAT, STACK = b"D", b"B", b"S"
#: From the child itself: it has started, it has used this much processor time, it has done what
#: was asked, or it has failed for a reason that is not the program's.
READY, CLOCK, DONE, FAULT = b"R", b"C", b"E", b"F"

MAX_BODY = 1 << 20


def read(stream: IO[bytes]) -> tuple[bytes, bytes] | None:
    """The next message, or None once the other end is gone."""
    size = int.from_bytes(stream.read(4), "little")
    message = stream.read(size)
    return (message[:1], message[1:]) if 0 < size == len(message) else None


def packed(tag: bytes, body: bytes = b"") -> bytes:
    return framing.framed(tag + body)


def pieces(data: bytes) -> list[bytes]:
    return [data[start : start + MAX_BODY] for start in range(0, len(data), MAX_BODY)]


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes aside, so that nothing written to a standard stream reaches the grader."""
    pipes = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    for fd in 0, 1, 2:
        os.dup2(nowhere, fd)
        if sys.platform == "win32":
            import ctypes
            import msvcrt

            handle = ctypes.c_void_p(msvcrt.get_osfhandle(fd))
            ctypes.windll.kernel32.SetStdHandle(-10 - fd, handle)
    os.close(nowhere)
    return pipes
