"""The worker for `--trust`: the policy and a process's own limits, with no wall."""

import marshal
import os
import shutil
import signal
import tempfile
from typing import Any

from grader.sandbox.guest.runtime import folder
from grader.sandbox.walls.child_process import Child
from grader.sandbox.walls.interface import WorkerBrokenError
from grader.sandbox.walls.piped import PipedWorker

_CHILD = "grader.sandbox.guest.trusted"
_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class TrustedWorker(PipedWorker):
    kind = "trust"
    # A child that is stuck inside C cannot tell its processor time, and the machine may be busy.
    silent_share = 1 / 3

    def __init__(self, packages: tuple[str, ...]) -> None:
        self._packages = packages
        self._compiler = Child(_CHILD, "")
        self._prepare()

    def _prepare(self) -> None:
        """Let the next job's process start, and import its packages, while the grader works."""
        self._folder = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        self._next = Child(_CHILD, self._folder, *self._packages, **dict.fromkeys(_THREADS, "1"))

    def _clear_up(self) -> None:
        self._next.end()
        shutil.rmtree(self._folder, ignore_errors=True)

    def compile_one(self, request: dict[str, Any]) -> bytes:
        if (answer := self._compiler.compile(marshal.dumps(request))) is None:
            raise WorkerBrokenError("the compiler stopped")
        return answer

    def child_for_job(self) -> Child:
        return self._next

    def job_is_over(self, *, cleanly: bool) -> None:
        self._clear_up()
        self._prepare()

    def ending(self, status: int) -> str:
        return "TimeLimit" if -status == getattr(signal, "SIGPROF", None) else "Crashed"

    def overflows(self, limit: int) -> bool:
        return folder.overflows(self._folder, limit)

    def close(self) -> None:
        self._compiler.end()
        self._clear_up()
