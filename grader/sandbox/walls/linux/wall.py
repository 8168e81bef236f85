"""The Linux wall, seen from outside: hand jobs to a fork server, and watch each child."""

import marshal
import os
import re
import select
import socket
from contextlib import suppress
from typing import Any

from grader.errors import SandboxError
from grader.sandbox.guest.protocol import framing, records
from grader.sandbox.guest.protocol.names import PROGRAM_FILE
from grader.sandbox.guest.runtime import folder
from grader.sandbox.walls.interface import (
    MAX_RESULT_BYTES,
    OUTSIDE_SIGNALS,
    Listener,
    Outcome,
    WorkerBrokenError,
)
from grader.sandbox.walls.linux.launch import Launch
from grader.text import say

_TICK_MS = 10
#: A child has nothing to wait for, so one that is found asleep this often is holding us up.
_MAX_SLEEPING_TICKS = 200
#: Where children give way, one that has used this many seconds becomes this much nicer.
_NICER_AFTER = {0.03: 7, 0.3: 19}
_CHUNK = 1 << 16
_PATIENCE_SECONDS = 120
_SIGKILL = 9
_STACK = b"Stack (most recent call first):\n"
_FRAME = re.compile(rb'File "%s", line (\d{1,7}) in (\S+)' % PROGRAM_FILE.encode())


class LinuxWorker:
    kind = "linux"

    def __init__(self, packages: tuple[str, ...], early: Launch | None, *, gives_way: bool) -> None:
        self._nicer_after = _NICER_AFTER if gives_way else {}
        try:
            self._server = early or Launch(packages)
        except OSError as error:
            raise _no_wall(str(error)) from error
        self._modules: set[str] = set()
        try:
            if not (word := self._hear()).isdigit():
                raise _no_wall(word.decode(errors="replace"))
            self._child = 0
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._server.end()

    def compile(self, requests: list[dict[str, Any]]) -> list[bytes]:
        compiler = self._server.compiler
        try:
            _send(compiler, marshal.dumps(requests))
            return framing.unframed(framing.receive(compiler.fileno()))
        except (OSError, EOFError) as error:
            raise WorkerBrokenError("the compiler stopped") from error

    def _preload(self, modules: frozenset[str]) -> None:
        if not modules <= self._modules:
            self._modules |= modules
            self._server.control.send(" ".join(sorted(modules)).encode(), socket.MSG_NOSIGNAL)
            self._child = int(self._hear())

    def run(self, job: dict[str, Any], listener: Listener | None) -> Outcome:
        server = self._server
        try:
            self._child = self._child or int(self._hear())
            self._preload(job["modules"])
            watch = _Watch(self._child, server, job, self._nicer_after)
            ending = watch.follow(listener)
            if not watch.ended:
                os.kill(self._child, _SIGKILL)
            self._child = int(self._hear(waiting=not watch.ended))
            # The last child is gone, so its channel and its folder will stay as we leave them.
            if not watch.ended:
                _discard(server.channel)
            if listener:
                _discard(server.far_channel)
            folder.empty(server.folder)
        except OSError as error:
            raise WorkerBrokenError(str(error)) from error
        results, _, stack = bytes(watch.data).partition(_STACK)
        *lines, _ = results[1:].split(b"\n")
        if not results:
            raise WorkerBrokenError("a child could not start")
        frames = [
            (name.decode(errors="replace"), int(line)) for line, name in _FRAME.findall(stack)
        ]
        return Outcome(lines, ending, tuple(frames[::-1]))

    def _hear(self, *, waiting: bool = True) -> bytes:
        control = self._server.control
        if waiting:
            (poll := select.poll()).register(control, select.POLLIN)
            poll.poll(1000 * _PATIENCE_SECONDS)
        try:
            if word := control.recv(4096, socket.MSG_DONTWAIT):
                return word
        except OSError as error:
            raise WorkerBrokenError(str(error)) from error
        raise WorkerBrokenError("the fork server stopped")


def _send(channel: socket.socket, message: bytes) -> None:
    channel.sendall(framing.framed(message), socket.MSG_NOSIGNAL)


def _discard(channel: socket.socket) -> None:
    with suppress(BlockingIOError):
        while channel.recv(_CHUNK, socket.MSG_DONTWAIT):
            continue


def _no_wall(cause: str) -> SandboxError:
    return SandboxError(say("The sandbox could not start on this computer: {cause}", cause=cause))


class _Watch:
    """Collects one child's results, and holds it to the limits that it could switch off."""

    def __init__(
        self, pid: int, server: Launch, job: dict[str, Any], nicer_after: dict[float, int]
    ) -> None:
        self.pid, self.server, self.job, self.nicer_after = pid, server, job, nicer_after
        # A run is the program and then its calls, and each has the job's seconds.
        self.seconds = 2 * job["seconds"] + 1
        self.data = bytearray()
        self.received = self.line_breaks = self.sleeping_ticks = 0
        self.deadline = self.seconds
        self.used = 0.0
        self.ended = False

    def follow(self, listener: Listener | None) -> str:
        """Wait until the child is done, and give the limit to blame for any missing result."""
        message = marshal.dumps((self.pid, records.pack(records.Job, **self.job)))
        _send(self.server.jobs, message)
        control, waiting = self.server.control.fileno(), select.poll()
        waiting.register(control, select.POLLIN)
        # Waking for each run's line would cost more than the run, so wait for the end or a tick.
        if listener:
            waiting.register(self.server.channel, select.POLLIN)
        while True:
            self.ended = ended = control in dict(waiting.poll(_TICK_MS))
            before = self.received
            self._drain()
            progressed = self._relay(listener) if listener else self._count_lines()
            if _STACK in self.data and self.received == before:
                return "TimeLimit"
            if self.received > MAX_RESULT_BYTES + 8 * self.job["output"]:
                return "OutputLimit"
            complete = self.line_breaks > self.job["lines"]  # A child begins with one.
            if ended and not complete and self._was_killed():
                raise WorkerBrokenError("a child was killed from outside")
            if ended or complete:
                return "Crashed"
            if limit := self._limit_passed(progressed, busy=self.received - before >= _CHUNK):
                return limit

    def _drain(self) -> None:
        """Take what has arrived. Once the child has ended, that is all that there will be."""
        with suppress(BlockingIOError):
            for _ in range(64):
                chunk = self.server.channel.recv(_CHUNK, socket.MSG_DONTWAIT)
                self.data += chunk
                self.received += len(chunk)
                if len(chunk) < _CHUNK:
                    return

    def _count_lines(self) -> bool:
        before, self.line_breaks = self.line_breaks, self.data.partition(_STACK)[0].count(b"\n")
        return self.line_breaks > before

    def _relay(self, listener: Listener) -> bool:
        """Hand over each part of the transcript. A part is a list; a run's result is an object."""
        replied = False
        while self.data.startswith(b"\n[") and (end := self.data.find(b"\n", 1)) > 0:
            reply = listener(bytes(self.data[1:end]))
            del self.data[:end]
            if reply is not None:
                _send(self.server.channel, reply)
                replied = True
        return replied

    def _status(self) -> list[bytes]:
        """The fields of proc_pid_stat(5), from the third on."""
        with open(f"/proc/{self.pid}/stat", "rb") as status:
            return status.read().rpartition(b")")[2].split()

    def _was_killed(self) -> bool:
        # The exit status is set before a dying process closes its files.
        return os.WTERMSIG(int(self._status()[49])) in OUTSIDE_SIGNALS

    def _limit_passed(self, progressed: bool, *, busy: bool) -> str | None:
        status = self._status()
        used = (int(status[11]) + int(status[12])) / os.sysconf("SC_CLK_TCK")
        for seconds, nicer in self.nicer_after.items():
            if self.used <= seconds < used:
                os.setpriority(os.PRIO_PROCESS, self.pid, os.nice(0) + nicer)
        self.used = used
        if progressed:
            self.deadline = used + self.seconds
        elif status[0] == b"S" and not busy:
            self.sleeping_ticks += 1
        if used > self.deadline:
            return "TimeLimit"
        if self.sleeping_ticks > _MAX_SLEEPING_TICKS:
            return "SleepLimit"
        room = self.job["folder"] - self._deleted_bytes()
        return "FolderLimit" if room < 0 or folder.overflows(self.server.folder, room) else None

    def _deleted_bytes(self) -> int:
        """A file that is deleted while it is open still takes room on the disk."""
        sizes = {}
        with suppress(OSError), os.scandir(f"/proc/{self.pid}/fd") as descriptors:
            for descriptor in descriptors:
                with suppress(OSError):
                    if not (file := descriptor.stat()).st_nlink:
                        sizes[file.st_ino] = file.st_size
        return sum(sizes.values())
