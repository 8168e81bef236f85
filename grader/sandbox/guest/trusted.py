"""A child for `--trust`: an ordinary Python process that compiles, or carries out one job."""

from __future__ import annotations

import marshal
import os
import signal
import sys
from os import _exit  # Programs get another `os._exit`.
from time import process_time

from grader.sandbox.guest import allowed_modules, library
from grader.sandbox.guest.protocol import messages
from grader.sandbox.guest.protocol.records import Job
from grader.sandbox.guest.runtime import polling_clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

#: Processor seconds past its limit after which a program that is stuck ends, grader or no grader.
_GRACE_SECONDS = 1
_LIMIT_PROCESS_MEMORY, _EXTENDED_LIMITS = 0x100, 9


def main(folder: str, *packages: str) -> None:
    sys.path.insert(0, library.FOLDER)
    child = _Child(*messages.take_pipes())
    try:
        for package in packages:
            for name in (package, *allowed_modules.PRELOADED_WITH.get(package, ())):
                __import__(name)
        child.tell(messages.READY)
        while (order := child.hear())[0] == messages.COMPILE:
            child.compile(order[1])
    except Exception as error:  # Whatever the cause, the grader must hear it.
        child.tell(messages.FAULT, f"{type(error).__name__}: {error}".encode())
        _exit(1)
    try:
        child.carry_out(order[1], folder)
    finally:
        _exit(0)


class _Child:
    def __init__(self, orders: IO[bytes], answers: IO[bytes]) -> None:
        self.orders, self.answers = orders, answers

    def tell(self, tag: bytes, body: bytes = b"") -> None:
        try:
            self.answers.write(messages.packed(tag, body))
            self.answers.flush()
        except OSError:
            _exit(0)

    def hear(self) -> tuple[bytes, bytes]:
        return messages.read(self.orders) or _exit(0)

    def compile(self, request: bytes) -> None:
        from grader.sandbox.guest.compile import compiler

        compiler.prepare()
        for piece in messages.pieces(compiler.answer(marshal.loads(request))):
            self.tell(messages.DATA, piece)
        self.tell(messages.DONE)

    def carry_out(self, order: bytes, folder: str) -> None:
        fields, look = marshal.loads(order)
        job, started = Job(fields), process_time()

        def clock() -> float:
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_PROF, job.seconds + _GRACE_SECONDS)
            self.tell(messages.CLOCK, b"%f" % (used := process_time() - started))
            return used

        def receive() -> Any:
            return marshal.loads(self.hear()[1])

        os.environ.clear()
        sys.dont_write_bytecode = True
        _limit_process(job)
        clock()
        polling_clock.carry_out(job, look, folder, self.tell, receive, clock)


def _limit_process(job: Job) -> None:
    if sys.platform == "win32":
        import ctypes
        import struct

        from grader.sandbox.guest.runtime.memory import peak_bytes

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        group = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: LimitFlags, and then ProcessMemoryLimit.
        basic = struct.pack("qqINNINII0q", 0, 0, _LIMIT_PROCESS_MEMORY, *[0] * 6)
        limits = basic + struct.pack("6Q4N", *[0] * 6, peak_bytes() + job.memory, 0, 0, 0)
        kernel.SetInformationJobObject(group, _EXTENDED_LIMITS, limits, len(limits))
        kernel.AssignProcessToJobObject(group, ctypes.c_void_p(-1))
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (job.folder + 1, job.folder + 1))
    if sys.platform == "linux":  # macOS does not hold a process to this one.
        with open("/proc/self/statm") as sizes:
            memory = int(sizes.read().split()[0]) * resource.getpagesize() + job.memory
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
