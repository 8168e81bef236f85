from contextlib import ExitStack

import pytest

from grader.sandbox import pool
from grader.sandbox.walls import selection

pytestmark = pytest.mark.skipif(selection.chosen() != "linux", reason="needs the Linux wall")


@pytest.fixture(autouse=True)
def no_lanes_yet():
    pool.close_idle()


def test_a_plan_without_modules_keeps_off_the_lane_that_has_imported_some():
    pool.allow(2)
    with pool.lane((), laden=True) as laden, pool.lane(()) as lean:
        assert lean is not laden
    for wanted, expected in (False, lean), (True, laden), (False, lean):
        with pool.lane((), laden=wanted) as lane:
            assert lane is expected


def burst(count):
    with ExitStack() as lent:
        return {lent.enter_context(pool.lane(())) for _ in range(count)}


def test_the_lanes_that_a_burst_added_last_only_a_while(monkeypatch):
    usual = pool.cores() + 2
    pool.allow(usual + 2)
    lanes = burst(usual + 2)
    assert burst(usual + 2) == lanes
    monkeypatch.setattr(pool, "_SPARE_SECONDS", 0)
    for _ in range(5):
        burst(1)
    assert len(burst(usual + 2) & lanes) == usual
