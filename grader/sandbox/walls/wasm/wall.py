"""A worker of WebAssembly instances, in a host that is started anew whenever a program ends it."""

import marshal
import shutil
import tempfile
from collections.abc import Callable
from typing import Any

from grader.sandbox.guest.protocol.encoding import json_line
from grader.sandbox.walls.child_process import Child
from grader.sandbox.walls.interface import WorkerBrokenError
from grader.sandbox.walls.piped import PipedWorker
from grader.sandbox.walls.wasm import host, snapshot
from grader.text import Text


class WasmWorker(PipedWorker):
    kind = "wasm"
    slowness = host.SLOWNESS

    def __init__(self, announce: Callable[[Text], None], packages: tuple[str, ...] = ()) -> None:
        self._announce, self._packages = announce, packages
        self._host: Child | None = None

    def child_for_job(self) -> Child:
        if self._host is not None:
            return self._host
        home = snapshot.built(self._announce, self._packages)
        self._mail = tempfile.mkdtemp(prefix="grader-")
        self._host = snapshot.start_host(home, self._mail)
        try:
            self._host.await_ready()
        except WorkerBrokenError as error:
            self.close()
            # The snapshot may be damaged, or have been built for another processor.
            if str(error).startswith("InitializationError") and snapshot.discard_once(home):
                return self.child_for_job()
            raise
        return self._host

    def compile_one(self, request: dict[str, Any]) -> bytes:
        compiler = self.child_for_job()
        if (answer := compiler.compile(marshal.dumps(request))) is not None:
            return answer
        compiler.status()
        self.close()
        # The parser has used up the native stack.
        return json_line({"stop": {"type": "NestingLimit"}}) + marshal.dumps(None)

    def job_is_over(self, *, cleanly: bool) -> None:
        if not cleanly:
            self.close()

    def ending(self, status: int) -> str:
        return "MemoryError" if status == host.OUT_OF_MEMORY else "Crashed"

    def close(self) -> None:
        if self._host is not None:
            self._host.end()
            self._host = None
            shutil.rmtree(self._mail, ignore_errors=True)
