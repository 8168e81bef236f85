"""A signal from outside, in the midst of any run, behind every kind of wall."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.school.server import children_of, status_of
from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import on_screen
from grader.sandbox.plan import Limits, Plan, Run
from grader.sandbox.walls import selection

if sys.platform != "linux":
    pytest.skip("this reads /proc", allow_module_level=True)

COUNTING = "print(sum(range(int(input()))))"
#: A count that takes some tenths of a second, and the clock ticks that show it to have begun.
LONG, TICKS = 40_000_000, 8


@pytest.fixture(params=["linux", "wasm", "trust"], scope="module")
def wall(request, use, need):
    if request.param == "linux":
        need(not selection.linux_lacks(), "there is no Linux wall")
    use(request.param)


def family(pid):
    return [it for child in children_of(pid) for it in (child, *family(child))]


def ticks(pid):
    return sum(map(int, status_of(pid)[11:13]))


@pytest.mark.parametrize(
    ("counts", "how"),
    [
        ((LONG, 3, 4), signal.SIGKILL),
        ((3, LONG, 4), signal.SIGKILL),
        ((3, 4, LONG), signal.SIGKILL),
        ((LONG,), signal.SIGKILL),
        ((LONG,), signal.SIGTERM),
        ((LONG,), signal.SIGHUP),
        ((LONG,), signal.SIGINT),
        ((LONG,), signal.SIGQUIT),
    ],
)
def test_a_signal_in_the_midst_of_a_run_is_never_the_pupils_failure(wall, counts, how):
    default_sandbox().close()
    others = set(family(os.getpid()))
    limits = Limits(steps=10 * LONG, seconds=30)
    default_sandbox().run(COUNTING, Plan((Run(input=("1",)),)))
    before = {pid: ticks(pid) for pid in family(os.getpid()) if pid not in others}
    plan = Plan(tuple(Run(input=(str(it),), limits=limits) for it in counts))
    with ThreadPoolExecutor(1) as thread:
        observing = thread.submit(default_sandbox().run, COUNTING, plan)
        while not (busy := [pid for pid in before if ticks(pid) > before[pid] + TICKS]):
            assert not observing.done(), "it was over before any process was seen at work"
            time.sleep(0.005)
        os.kill(busy[0], how)
    results = [(on_screen(it.transcript), it.stop) for it in observing.result().runs]
    assert results == [(f"{it}\n{it * (it - 1) // 2}\n", None) for it in counts]
