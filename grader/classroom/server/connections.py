"""Serve thousands of open connections, of which only a few are speaking at any moment.

waitress's own loop asks every connection what it wants at every turn, which for a school takes
far longer than answering. This one leaves the silent ones to the operating system.
"""

import selectors
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel

#: Windows's `select` takes 512 sockets.
_ON_WINDOWS = 500
#: A browser keeps up to six connections open.
_MOST = 16_000
#: Open files that are not connections: the database's, the sandboxes' and the static ones.
_OTHER_FILES = 500
#: How often the silent are looked at too, to close those that waitress has timed out.
_SWEEP_SECONDS = 10

_answering = threading.local()


def allow_many_files() -> int:
    """Raise this process's limit on open files, and say how many connections it now allows."""
    if sys.platform == "win32":
        return _ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS names no hard limit, but refuses more than 10,240.
    for wanted in _MOST + _OTHER_FILES, 10_240, hard:
        with suppress(ValueError, OSError):
            if soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    return min(_MOST, max(soft - _OTHER_FILES, soft // 2))


class Connections(dict[int, Any]):
    """waitress's map from file descriptors to the objects that serve them."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = selectors.DefaultSelector()
        self._awaited: dict[int, int] = {}
        #: Those whose wishes may change without a word from the network.
        self._lively: set[int] = set()
        #: Those whose thread has something for the loop to do.
        self._stirred: set[int] = set()

    def __setitem__(self, fd: int, channel: Any) -> None:
        super().__setitem__(fd, channel)
        self._lively.add(fd)

    def __delitem__(self, fd: int) -> None:
        self._await(fd, 0)
        self._lively.discard(fd)
        super().__delitem__(fd)

    def hear_from_threads(self, server: Any) -> None:
        """Have a thread that wakes the loop say which connection it is answering."""
        wake = server.pull_trigger

        def pull_trigger() -> None:
            self._stirred.add(_answering.fd)
            wake()

        server.pull_trigger, server.channel_class = pull_trigger, _Channel

    def serve(self) -> None:
        """Until Ctrl+C."""
        swept = time.monotonic()
        with suppress(KeyboardInterrupt):
            while True:
                if time.monotonic() > swept + _SWEEP_SECONDS:
                    swept = time.monotonic()
                    self._lively.update(self)
                self._turn()

    def _turn(self) -> None:
        while self._stirred:
            self._lively.add(self._stirred.pop())
        for fd in self._lively.copy():
            if fd in self:
                self._attend_to(fd)
            else:
                self._lively.discard(fd)
        for key, events in self._selector.select(1):
            if key.fd in self:
                self._lively.add(key.fd)
                if events & selectors.EVENT_READ and self[key.fd].readable():
                    wasyncore.read(self[key.fd])
                elif events & selectors.EVENT_READ:
                    self._await(key.fd, 0)

    def _attend_to(self, fd: int) -> None:
        channel = self[fd]
        if _has_to_send(channel):
            wasyncore.write(channel)
        if fd not in self:
            return
        reads, writes = bool(channel.readable()), _has_to_send(channel)
        # A browser is silent until it has its answer, so the wait for its next request can stand.
        if reads or writes or self._awaited.get(fd) != selectors.EVENT_READ:
            self._await(fd, reads * selectors.EVENT_READ + writes * selectors.EVENT_WRITE)
        # waitress reads a connection only when it has no request in hand and nothing to send.
        if (reads and not channel.accepting) or (
            isinstance(channel, _Channel) and channel.requests
        ):
            self._lively.discard(fd)

    def _await(self, fd: int, events: int) -> None:
        before = self._awaited.pop(fd, 0)
        if events:
            self._awaited[fd] = events
        if events == before:
            return
        if not events:
            self._selector.unregister(fd)
        elif before:
            self._selector.modify(fd, events)
        else:
            self._selector.register(fd, events)


class _Channel(HTTPChannel):
    """One connection."""

    def service(self) -> None:
        _answering.fd = vars(self)["_fileno"]
        super().service()


def _has_to_send(channel: Any) -> bool:
    """A thread that is still answering wakes the loop when it ends, or has a great deal unsent."""
    if not channel.writable():
        return False
    unsent = channel.total_outbufs_len
    return not channel.requests or channel.will_close or unsent >= channel.adj.send_bytes
