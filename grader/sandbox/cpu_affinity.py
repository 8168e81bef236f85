"""How a process that serves many people shares the cores with the programs that it runs."""

import os
from contextlib import suppress

#: A child that has used more than this many seconds becomes this much nicer.
_NICER_AFTER = {0.03: 7, 0.3: 19}

_is_shared = False
#: Once this process keeps to one core: all that it was given, and all but that one.
_all: set[int] = set()
_others: set[int] = set()


def begin() -> None:
    """From now on, a program that runs long gives way to the rest."""
    global _is_shared
    _is_shared = True


def keep_to_one_core() -> None:
    """Tie this thread, and those that it starts, to a core. Only for the Linux wall.

    Threads that take turns at Python's lock lose a fifth of their time in moving between cores.
    """
    cores = usable_cores()
    if len(cores) > 1:
        # By chance, so that several servers on one machine do not all choose the same.
        own = sorted(cores)[int.from_bytes(os.urandom(2)) % len(cores)]
        with suppress(OSError):
            os.sched_setaffinity(0, {own})
            _all.update(cores)
            _others.update(cores - {own})


def usable_cores() -> set[int]:
    if not hasattr(os, "sched_getaffinity"):
        return set(range(os.cpu_count() or 1))
    return _all or os.sched_getaffinity(0)


def cores_for_worker() -> set[int]:
    """Those that the server leaves free, or else the caller's own, as a batch's threads want."""
    return _others or os.sched_getaffinity(0)


def give_way(child: int, used_before: float, used: float) -> None:
    """Let a child that runs long have what is left over, on any core."""
    for seconds, nicer in _NICER_AFTER.items():
        if _is_shared and used_before <= seconds < used:
            os.setpriority(os.PRIO_PROCESS, child, os.getpriority(os.PRIO_PROCESS, 0) + nicer)
            os.sched_setaffinity(child, usable_cores())
