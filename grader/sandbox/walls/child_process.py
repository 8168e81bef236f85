"""A Python process of the grader's own, reached through pipes. This works on every system."""

import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from grader.sandbox.guest.protocol import messages
from grader.sandbox.walls.interface import OUTSIDE_SIGNALS, WorkerBrokenError

Message = tuple[bytes, bytes]

#: What `hear` gives when nothing came in time, and once the process has ended.
SILENCE, GONE = b"", b"gone"

_PATIENCE_SECONDS = 120
# Python's own handler would make SIGINT pass for the program's exception.
_BOOT = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); "
    "sys.path.append(sys.argv[1]); from {} import main; main(*sys.argv[2:])"
)
#: These say where Python's modules are. Its other variables would change what programs do.
_KEPT = ("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PYTHONDONTWRITEBYTECODE")


class Child:
    """Runs `main(*arguments)` of a module."""

    def __init__(self, module: str, *arguments: str, **variables: str) -> None:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name in _KEPT or not name.startswith(("PYTHON", "ERYX_"))
        }
        root = str(Path(__file__).parents[3])
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-c", _BOOT.format(module), root, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=inherited | {"PYTHONHASHSEED": "0"} | variables,
                # Ctrl+C is for the grader, which ends its children itself.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise WorkerBrokenError(str(error)) from error
        self._is_ready = self._is_gone = False
        self._heard: queue.Queue[Message] = queue.Queue(maxsize=64)
        # Windows cannot wait on a pipe for a limited time, so a thread does the waiting.
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as pipe, suppress(OSError):
            while message := messages.read(pipe):
                self._heard.put(message)
        self._heard.put((GONE, b""))

    def hear(self, seconds: float) -> Message:
        if self._is_gone:
            return GONE, b""
        try:
            tag, body = self._heard.get(timeout=seconds)
        except queue.Empty:
            return SILENCE, b""
        if tag == messages.FAULT:
            raise WorkerBrokenError(body.decode(errors="replace"))
        self._is_gone = tag == GONE
        return tag, body

    def await_ready(self, seconds: float = _PATIENCE_SECONDS) -> None:
        for _ in range(round(seconds)):  # On Windows, Ctrl+C cannot break into one long wait.
            if self._is_ready or self._is_gone:
                break
            self._is_ready = self.hear(1)[0] == messages.READY
        if not self._is_ready:
            raise WorkerBrokenError("a child could not start")

    def tell(self, tag: bytes, body: bytes) -> None:
        self.await_ready()
        assert self._process.stdin is not None
        try:
            self._process.stdin.write(messages.packed(tag, body))
            self._process.stdin.flush()
        except OSError as error:
            raise WorkerBrokenError(str(error)) from error

    def compile(self, request: bytes) -> bytes | None:
        """The compiler's answer, or None if the process ended over it."""
        self.tell(messages.COMPILE, request)
        pieces = []
        while (message := self.hear(_PATIENCE_SECONDS))[0] == messages.DATA:
            pieces.append(message[1])
        if message[0] == SILENCE:
            raise WorkerBrokenError("the compiler stopped")
        return b"".join(pieces) if message[0] == messages.DONE else None

    def status(self) -> int:
        """How a process that is gone ended. A kill from outside is never a program's fault."""
        with suppress(subprocess.TimeoutExpired):
            status = self._process.wait(5)
            # Windows' Task Manager leaves 1.
            if status == 1 if sys.platform == "win32" else -status in OUTSIDE_SIGNALS:
                raise WorkerBrokenError("a child was killed from outside")
        return self._process.returncode or 0

    def end(self) -> None:
        assert self._process.stdin is not None
        self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        self._process.wait()
        with suppress(WorkerBrokenError):
            while self.hear(1)[0] not in (GONE, SILENCE):
                continue
