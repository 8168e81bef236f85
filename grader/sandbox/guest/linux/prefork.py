"""Make a fork cheap, by doing beforehand what every child would otherwise do for itself.

A child's time goes mostly on copying the pages that it writes to. Python writes as it fills its
caches and specialises its bytecode. So before it forks, the server runs a sample job, and packs its
memory so that a child's new objects lie on few pages.
"""

from __future__ import annotations

import gc
import marshal
import sys

from grader.sandbox.guest.protocol import names
from grader.sandbox.guest.protocol.records import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from grader.sandbox.guest.runtime.runner import Runner

_SAMPLE_JOBS = 10
#: The sizes in CPython's `obmalloc.c`. Other values there would cost only speed.
_GRAIN, _LARGEST_POOLED, _POOL, _POOL_HEAD = 16, 512, 16384, 64
_MAX_GAPS = 2000
_kept: list[object] = []
_PROGRAM = """
import math
rows = __builtins__.__dict__["<given>"]("rows", [[1, "a", None], (2.5, True)])
def f(n):
    rows.append(n)
    return sorted([abs(n), math.sqrt(4), len(rows), rows.count(0)], key=lambda x: x ** 2)
print("n", min(f(1)), rows, f"{1}")
"""


def _sample_job() -> bytes:
    """A job that takes the paths through the runner that most jobs take."""
    limits = dict.fromkeys(("steps", "seconds", "sleep", "output"), 999)
    given = {"rows": compile("[]", names.CHECK_FILE, "eval")}
    run: dict[str, Any] = {"given": given, "draws": [{}], "limits": limits}
    values = [compile(it, names.CHECK_FILE, "eval") for it in ("(f(2), 'a')", "f(0)[0]", "f('')")]
    job: dict[str, Any] = {
        "program": marshal.dumps({"code": compile(_PROGRAM, names.PROGRAM_FILE, "exec")}),
        "runs": [marshal.dumps(it) for it in (run, *(run | {"value": it} for it in values))],
        "started": 0.0,
    }
    return marshal.dumps(job)


def warm(runner: Runner) -> None:
    job, send = _sample_job(), runner.send
    runner.send = len
    for _ in range(_SAMPLE_JOBS):
        runner.carry_out(Job(marshal.loads(job)))
    runner.send = send
    _pack_memory()


def preload(runner: Runner, modules: list[str], library: list[str]) -> None:
    """Import these from the standard library, and never from the folder that programs write in."""
    path, sys.path = sys.path, library
    for name in modules:
        __import__(name)
    sys.path = path
    runner.clock.adopt_datetime()
    _pack_memory()


def _pack_memory() -> None:
    """Keep all that is alive, since a child must copy what it frees, and fill the gaps between.

    Python hands out small objects from pools of one size each. With the old pools full, a child's
    objects of each size lie together in a new one.
    """
    gc.collect()
    _kept.append(gc.get_objects())
    gc.freeze()
    for length in range(_GRAIN - 1, _LARGEST_POOLED - sys.getsizeof(b"") + 1, _GRAIN):
        for _ in range(_MAX_GAPS):
            _kept.append(filler := bytes(length))
            if id(filler) % _POOL < _POOL_HEAD:
                break
