"""The process that holds the WebAssembly instances. A program can make it abort, so it is a child.

One instance compiles and never runs a program. Each job gets a fresh one, which sees Python's
library, a folder in memory and the read-only mail, and has no network and no callbacks.
"""

import marshal
import os
import queue
import shutil
import threading
import time
from base64 import b64encode
from pathlib import Path
from typing import IO, Any, NoReturn

from grader.sandbox.guest.protocol import messages
from grader.sandbox.guest.protocol.records import Job
from grader.sandbox.guest.runtime.memory import peak_bytes

#: The exit status when a program has made the host itself take too much memory.
OUT_OF_MEMORY = 77
#: Python is several times slower in WebAssembly, so a second of any limit lasts this many.
SLOWNESS = 6
SNAPSHOT, LIBRARY = "snapshot.bin", "library"

_GUEST = "__import__('sys').modules['grader.sandbox.guest.wasm']"
_TICK_SECONDS = 0.02
_COMPILER_MEMORY = 1 << 30
_RUNNER_MEMORY = 12 << 20
#: What the host may take, beyond twice what the instance and its folder may.
_OWN_MEMORY = 512 << 20


def main(home: str, mail: str = "") -> None:
    """Serve from the snapshot in `home`. Without a folder for `mail`, build that snapshot."""
    host = _Host(*messages.take_pipes(), mail)
    try:
        import eryx

        library, snapshot = Path(home, LIBRARY), Path(home, SNAPSHOT)
        if mail:
            host.serve(eryx, eryx.SandboxFactory.load(snapshot, site_packages=library))
        setup = "from grader.sandbox.guest.wasm import prepare as _; _(); del _"
        eryx.SandboxFactory(site_packages=library, setup_code=setup, cache=False).save(snapshot)
        host.tell(messages.READY)
    except BaseException as error:  # A panic in pyeryx is no Exception.
        host.tell(
            messages.FAULT, f"{type(error).__name__}: {error}"[:1000].encode(errors="replace")
        )
    host.leave(0)


class _Host:
    def __init__(self, orders: IO[bytes], answers: IO[bytes], mail: str) -> None:
        self.answers, self.mail = answers, mail
        self.timing = threading.Lock()
        self.orders: queue.SimpleQueue[tuple[bytes, bytes]] = queue.SimpleQueue()
        self.running = threading.Event()
        self.is_live = self.is_asking = False
        self.replies = self.ceiling = 0
        self.used = self.read_at = 0.0
        threading.Thread(target=self.listen, args=[orders], daemon=True).start()

    def leave(self, status: int) -> NoReturn:
        if self.mail and not status:
            shutil.rmtree(self.mail, ignore_errors=True)
        os._exit(status)

    def tell(self, tag: bytes, body: bytes = b"") -> None:
        try:
            self.answers.write(messages.packed(tag, body))
            self.answers.flush()
        except OSError:
            self.leave(0)

    def listen(self, orders: IO[bytes]) -> None:
        """Whatever an instance is doing, the host ends when the grader does."""
        while order := messages.read(orders):
            if order[0] == messages.REPLY:
                self.replies += 1
                draft = Path(self.mail, "draft")
                draft.write_bytes(order[1])
                draft.replace(Path(self.mail, str(self.replies)))
                self.is_asking = False
            else:
                self.orders.put(order)
        self.leave(0)

    def serve(self, eryx: Any, factory: Any) -> NoReturn:
        self.eryx, self.factory = eryx, factory
        limits = self.limits(max_memory_bytes=_COMPILER_MEMORY)
        compiler = factory.create_session(resource_limits=limits, on_stdout=self.pass_on)
        self.snapshot_bytes = compiler.execute("").peak_memory_bytes
        self.clock = open(Path(self.mail, "clock"), "wb", buffering=0)  # noqa: SIM115
        for duty in self.keep_time, self.guard_memory:
            threading.Thread(target=duty, daemon=True).start()
        self.tell(messages.READY)
        while True:
            tag, order = self.orders.get()
            if tag == messages.COMPILE:
                compiler.execute(f"{_GUEST}.answer('{b64encode(order).decode()}')")
                self.tell(messages.DONE)
            else:
                self.tell(messages.DONE, self.carry_out(order).encode(errors="replace"))

    def limits(self, **limits: int) -> Any:
        """These limits and no others. The grader keeps the time, by the processor's clock."""
        chosen = self.eryx.ResourceLimits.unlimited()
        for name, limit in limits.items():
            setattr(chosen, name, limit)
        return chosen

    def pass_on(self, message: bytes) -> None:
        """An instance may say anything, but never in the host's name."""
        tag, body = message[:1], message[1 : messages.MAX_BODY + 1]
        if tag in (messages.DATA, messages.BEAT, messages.STACK):
            self.is_asking = self.is_live and body.startswith((b'["ask"', b'["sleep"'))
            self.tell(tag, body)

    def carry_out(self, order: bytes) -> str:
        """Run a job, and give the last words of an instance that failed."""
        job = Job(marshal.loads(order)[0])
        # The order is in the instance's memory several times over while it is being unpacked.
        memory = self.snapshot_bytes + _RUNNER_MEMORY + job.memory + 8 * len(order)
        # The runner reports a folder that is past its limit, so it must be able to get there.
        limits = self.limits(max_memory_bytes=memory, max_vfs_bytes=2 * job.folder)
        self.ceiling = max(self.ceiling, peak_bytes(), _OWN_MEMORY + 2 * (memory + job.folder))
        instance = self.factory.create_sandbox(
            resource_limits=limits, volumes=[(self.mail, "/mail", True)], on_stdout=self.pass_on
        )
        self.is_live, self.used, self.read_at = job.live, 0.0, time.process_time()
        self.running.set()
        self.read_clock()
        failure = ""
        try:
            instance.execute(f"{_GUEST}.carry_out('{b64encode(order).decode()}', {SLOWNESS})")
        except self.eryx.InitializationError:
            raise
        except self.eryx.EryxError as error:
            failure = str(error)[-1000:]
        with self.timing:
            self.running.clear()
        self.is_live = self.is_asking = False
        while self.replies:
            Path(self.mail, str(self.replies)).unlink()
            self.replies -= 1
        return failure

    def read_clock(self) -> None:
        """Tell the instance and the grader how much processor time this job has had."""
        with self.timing:
            last, self.read_at = self.read_at, time.process_time()
            # Looking for a person's answer takes some time, which is not the program's.
            if self.running.is_set() and not self.is_asking:
                self.used += self.read_at - last
                self.clock.seek(0)
                self.clock.write(b"%016.6f" % self.used)
                self.tell(messages.CLOCK, b"%f" % self.used)

    def keep_time(self) -> None:
        while self.running.wait():
            time.sleep(_TICK_SECONDS)
            self.read_clock()

    def guard_memory(self) -> None:
        """File names and unsent messages are in the host's memory, and pyeryx counts neither."""
        while self.running.wait():
            if peak_bytes() > self.ceiling:
                self.leave(OUT_OF_MEMORY)
            time.sleep(_TICK_SECONDS)
