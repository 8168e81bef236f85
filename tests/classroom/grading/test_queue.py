import threading
import time

import pytest

from grader.classroom.grading.queue import FairQueue

PATIENCE = 20


@pytest.fixture
def gate():
    event = threading.Event()
    yield event
    event.set()


def occupy(queue, gate, owners):
    started = threading.Semaphore(0)
    for owner in owners:
        queue.submit(owner, lambda: (started.release(), gate.wait()))
    for _ in owners:
        assert started.acquire(timeout=PATIENCE)


def test_one_owners_endless_jobs_hold_one_worker(gate):
    queue = FairQueue(cores=1)
    endless = [queue.submit("looper", gate.wait) for _ in range(10)]
    assert queue.submit("other", lambda: 7).result(PATIENCE) == 7
    assert sum(it.running() for it in endless) == 1
    assert queue.pending("looper") == 10


def test_a_whole_class_of_endless_jobs_leaves_room_for_a_quick_one(gate):
    queue = FairQueue(cores=2, overdue_jobs=40)
    endless = [queue.submit(owner, gate.wait) for owner in range(40)]
    assert queue.submit("other", lambda: 7).result(PATIENCE) == 7
    assert not any(it.done() for it in endless)


def test_owners_of_slow_jobs_leave_workers_for_the_rest(gate):
    queue = FairQueue(cores=1)
    loopers = range(queue.workers)
    for slow in [queue.submit(owner, lambda: time.sleep(0.6)) for owner in loopers]:
        slow.result(PATIENCE)
    for owner in loopers:
        queue.submit(owner, gate.wait)
    assert queue.submit("other", lambda: 7).result(PATIENCE) == 7


def test_a_mended_program_does_not_wait_for_others_that_are_still_endless(gate):
    queue, owners = FairQueue(cores=1), ("still endless", "mended")
    for slow in [queue.submit(owner, lambda: time.sleep(0.6)) for owner in owners]:
        slow.result(PATIENCE)
    occupy(queue, gate, owners[:1])
    assert queue.submit("mended", lambda: 7).result(PATIENCE) == 7


def test_those_who_wait_are_told_their_place(gate):
    queue = FairQueue(cores=1)
    occupy(queue, gate, range(queue.workers))
    waiting = [queue.submit(name, name.upper) for name in "abc"]
    assert [queue.ahead_of(it) for it in waiting] == [0, 1, 2]
    gate.set()
    assert [it.result(PATIENCE) for it in waiting] == ["A", "B", "C"]


def test_spare_work_is_dropped_first_and_nothing_else_is(gate):
    queue = FairQueue(cores=1)
    occupy(queue, gate, range(queue.workers))
    spare = queue.submit("a", lambda: "line", spare=True)
    assert not spare.cancelled()
    verdicts = [queue.submit(f"pupil {n}", lambda n=n: n) for n in range(200)]
    assert spare.cancelled()
    gate.set()
    assert [it.result(PATIENCE) for it in verdicts] == list(range(200))


def test_a_job_that_fails_costs_no_worker():
    queue = FairQueue(cores=1)
    for _ in range(queue.workers + 1):
        assert isinstance(queue.submit("a", lambda: 1 / 0).exception(PATIENCE), ZeroDivisionError)


def test_work_known_to_be_slow_has_one_worker_for_each_core(gate):
    queue = FairQueue(cores=1)
    slow = [queue.submit(owner, gate.wait, slow=True) for owner in range(queue.workers)]
    assert queue.submit("other", lambda: time.sleep(0.3)).result(PATIENCE) is None
    assert sum(it.running() for it in slow) == 1


def test_steady_work_drops_spare_work_even_when_nothing_waits():
    queue = FairQueue(cores=1)
    assert not queue.is_busy()
    for turn in [queue.submit(owner, lambda: time.sleep(0.1)) for owner in range(100)]:
        turn.result(PATIENCE)
    assert queue.submit("a", lambda: "line", spare=True).cancelled()


def test_a_stream_of_very_quick_jobs_is_steady_work_too():
    queue = FairQueue(cores=1)
    for _ in range(1000):
        queue.submit("a", int).result(PATIENCE)
    assert queue.is_busy()


def test_an_owners_jobs_keep_their_order_and_a_cancelled_one_is_passed_over(gate):
    queue, done = FairQueue(cores=2), []
    occupy(queue, gate, "a")
    turns = [queue.submit("a", lambda n=n: done.append(n)) for n in range(4)]
    turns[1].cancel()
    gate.set()
    turns[-1].result(PATIENCE)
    assert (done, queue.pending("a")) == ([0, 2, 3], 0)
