"""Keep workers warm, and lend each to one thread at a time."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from grader.sandbox.walls.interface import Worker

#: How many workers are kept warm, beyond those that may run at once.
_SPARE = 2
#: The workers that a burst has added are closed once they have been idle for this long.
_SPARE_SECONDS = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Idle(NamedTuple):
    worker: Worker
    packages: tuple[str, ...]
    #: Its fork server has imported modules for some plan, which makes each fork a third slower.
    has_modules: bool
    thread: int
    since: float


class Pool:
    def __init__(self, open_worker: Callable[[tuple[str, ...]], Worker]) -> None:
        self.open_worker = open_worker
        self.forget()

    def forget(self) -> None:
        """Start anew, leaving the workers alone: after a fork they belong to the parent."""
        self.turn = threading.Condition()
        self.size = self.cores = cores()
        self.lent = 0
        self.idle: list[_Idle] = []

    def take(self, packages: tuple[str, ...], with_modules: bool) -> _Idle | None:
        with self.turn:
            self.turn.wait_for(lambda: self.lent < self.size)
            self.lent += 1
            fitting = [it for it in reversed(self.idle) if it.packages == packages]
            if not fitting:
                return None
            # The worker that this thread used last is the one that is warm on its core.
            thread = threading.get_ident()
            best = max(
                fitting, key=lambda it: (it.has_modules == with_modules, it.thread == thread)
            )
            self.idle.remove(best)
            return best

    def give_back(self, returned: _Idle | None) -> None:
        with self.turn:
            self.lent -= 1
            if returned is not None:
                self.idle.append(returned)
            if surplus := self._surplus():
                self.idle.remove(surplus)
            self.turn.notify()
        if surplus:
            surplus.worker.close()

    def _surplus(self) -> _Idle | None:
        # A worker with pandas in it is large, so only the most recently used are kept.
        if len(self.idle) > self.size + _SPARE:
            return self.idle[0]
        # Only these are quick to start again.
        plain = [it for it in self.idle if it.worker.kind == "linux" and not it.packages]
        if len(plain) > self.cores + _SPARE and plain[0].since < time.monotonic() - _SPARE_SECONDS:
            return plain[0]
        return None

    @contextmanager
    def worker(self, packages: tuple[str, ...], *, with_modules: bool = False) -> Iterator[Worker]:
        """Wait for a free worker that has these packages. One that fails in use is thrown away."""
        taken = self.take(packages, with_modules)
        lent = taken.worker if taken else None
        try:
            lent = lent or self.open_worker(packages)
            yield lent
        except BaseException:
            if lent is not None:
                lent.close()
            self.give_back(None)
            raise
        with_modules |= taken is not None and taken.has_modules
        self.give_back(_Idle(lent, packages, with_modules, threading.get_ident(), time.monotonic()))

    def allow(self, programs: int) -> None:
        with self.turn:
            self.size = max(self.size, programs)
            self.turn.notify_all()

    def close_idle(self) -> None:
        with self.turn:
            idle, self.idle = self.idle, []
        for unused in idle:
            unused.worker.close()
