from contextlib import ExitStack

import pytest

from grader.sandbox import pool
from grader.sandbox.execution import default_sandbox
from grader.sandbox.walls import selection

pytestmark = pytest.mark.skipif(selection.chosen() != "linux", reason="needs the Linux wall")


@pytest.fixture(autouse=True)
def no_workers_yet():
    default_sandbox().close()


def test_a_plan_without_modules_keeps_off_the_worker_that_has_imported_some():
    default_sandbox().pool.allow(2)
    with (
        default_sandbox().pool.worker((), with_modules=True) as with_modules,
        default_sandbox().pool.worker(()) as lean,
    ):
        assert lean is not with_modules
    for wanted, expected in (False, lean), (True, with_modules), (False, lean):
        with default_sandbox().pool.worker((), with_modules=wanted) as worker:
            assert worker is expected


def burst(count):
    with ExitStack() as lent:
        return {lent.enter_context(default_sandbox().pool.worker(())) for _ in range(count)}


def test_the_workers_that_a_burst_added_last_only_a_while(monkeypatch):
    usual = pool.cores() + 2
    default_sandbox().pool.allow(usual + 2)
    workers = burst(usual + 2)
    assert burst(usual + 2) == workers
    monkeypatch.setattr(pool, "_SPARE_SECONDS", 0)
    for _ in range(5):
        burst(1)
    assert len(burst(usual + 2) & workers) == usual
