"""Keep lanes warm, and lend each to one thread at a time."""

import atexit
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from grader.sandbox import choosing, sharing
from grader.sandbox.wall import Lane


def cores() -> int:
    return len(sharing.usable_cores())


class _Pool:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.turn = threading.Condition()
        self.size = cores()
        self.lent = 0
        self.idle: list[tuple[tuple[str, ...], Lane, int]] = []

    def take(self, packages: tuple[str, ...]) -> Lane | None:
        with self.turn:
            self.turn.wait_for(lambda: self.lent < self.size)
            self.lent += 1
            fitting = [entry for entry in reversed(self.idle) if entry[0] == packages]
            if not fitting:
                return None
            # The lane that this thread used last is the one that is warm on its core.
            entry = max(fitting, key=lambda entry: entry[2] == threading.get_ident())
            self.idle.remove(entry)
            return entry[1]

    def give_back(self, packages: tuple[str, ...], lane: Lane | None) -> None:
        with self.turn:
            self.lent -= 1
            if lane is not None:
                self.idle.append((packages, lane, threading.get_ident()))
            # A lane with pandas in it is large, so only the most recently used are kept.
            surplus = self.idle.pop(0)[1] if len(self.idle) > self.size + 2 else None
            self.turn.notify()
        if surplus is not None:
            surplus.close()


_pool = _Pool()


@contextmanager
def lane(packages: tuple[str, ...]) -> Iterator[Lane]:
    """Wait for a free lane that has these packages. One that fails in use is thrown away."""
    lent = _pool.take(packages)
    try:
        lent = lent or choosing.open_lane(packages)
        yield lent
    except BaseException:
        if lent is not None:
            lent.close()
        _pool.give_back(packages, None)
        raise
    _pool.give_back(packages, lent)


def allow(programs: int) -> None:
    """Let at least this many programs run at once. The default is one for each core."""
    with _pool.turn:
        _pool.size = max(_pool.size, programs)
        _pool.turn.notify_all()


@atexit.register
def close_idle() -> None:
    with _pool.turn:
        idle, _pool.idle = _pool.idle, []
    for _, unused, _ in idle:
        unused.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.forget)
