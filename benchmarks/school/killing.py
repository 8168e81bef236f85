"""Kill a chosen process of a server's sandboxes, and never a stranger that took over its id."""

import os
import signal
import time
from contextlib import suppress
from random import Random

from benchmarks.school.server import Server, children_of, status_of

ROLES = "child", "compiler", "fork server"
#: How long to look for one that is at work, before taking one that is idle.
_LOOKING_SECONDS = 2
#: A child is killed once it has worked for up to this many clock ticks, so that any run may be hit.
_MAX_TICKS = 14


def kill_one(server: Server, role: str, random: Random) -> bool:
    """False if there is none just now."""
    deadline, ticks = time.monotonic() + _LOOKING_SECONDS, random.randint(1, _MAX_TICKS)
    while True:
        workers = [_worker(pid) for pid in children_of(server.process.pid)]
        workers = [worker for worker in workers if role in worker]
        at_work = [worker for worker in workers if _is_at_work(worker, role, ticks)]
        if at_work or time.monotonic() > deadline:
            break
        time.sleep(0.002)
    return bool(workers) and _kill(server, random.choice(at_work or workers)[role])


def sandboxes_of(server: Server) -> list[int]:
    return [
        pid for worker in map(_worker, children_of(server.process.pid)) for pid in worker.values()
    ]


def survivors(pids: list[int], patience: float) -> list[int]:
    deadline = time.monotonic() + patience
    while pids and time.monotonic() < deadline:
        time.sleep(0.02)
        pids = [pid for pid in pids if status_of(pid)[:1] not in ([], ["Z"])]
    return pids


def _worker(pid: int) -> dict[str, int]:
    """A fork server's first child is its compiler, and its last is the one that is alive."""
    children = children_of(pid)
    roles = "fork server", "compiler", "child"
    return dict(zip(roles, [pid, *children[:1], *children[1:][-1:]], strict=False))


def _is_at_work(worker: dict[str, int], role: str, ticks: int) -> bool:
    if role == "child":
        status = status_of(worker[role])
        return status[:1] == ["R"] and int(status[11]) >= ticks
    return any(status_of(pid)[:1] == ["R"] for pid in worker.values())


def _kill(server: Server, pid: int) -> bool:
    with suppress(ProcessLookupError):
        # The handle stays with this one process, so what is checked is what is killed.
        handle = os.pidfd_open(pid)
        try:
            if pid in sandboxes_of(server):
                signal.pidfd_send_signal(handle, signal.SIGKILL)
                return True
        finally:
            os.close(handle)
    return False
