"""A queue in which nobody's slow programs hold up anybody else's."""

import math
import threading
import time
from bisect import bisect_left, insort
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar

T = TypeVar("T")

#: Each second that an owner's job takes puts their next job this many seconds back in the queue.
_PENALTY = 4
_MAX_PENALTY = 30
#: An owner who is this many seconds back has been running slow programs.
_SLOW_OWNER = 1
#: A job that has run for this many seconds is no longer waited for: the next starts beside it.
_OVERDUE = 0.1
#: Workers beyond one for each core, which take the place of those with overdue jobs.
OVERDUE_JOBS = 6
#: There may be more, but only in the place of jobs that have run for this many seconds. A rush
#: makes every job overdue, and starting a sandbox for each would only slow it further.
_LONG = 0.5
#: The queue is busy when quick jobs have kept half the cores at work for about this many seconds.
_BUSY_SECONDS = 5
#: A job counts as at least this many seconds, for the requests and the writes that go with it.
_LEAST_WORK = 0.025
#: It is also busy when this many jobs are waiting for each core.
_BUSY_LINE = 40
#: A class's searches. With more, the requests that wait for them would crowd out the Checks'.
_MAX_SPARE = 40

_numbers = count()


@dataclass(order=True)
class _Job:
    place: float
    number: int
    owner: Hashable = field(compare=False)
    work: Callable[[], Any] = field(compare=False)
    spare: bool = field(compare=False)
    slow: bool = field(compare=False)
    future: Future[Any] = field(compare=False, default_factory=Future)
    started: float = field(compare=False, default=0)
    #: Its owner has been running slow programs.
    put_back: bool = field(compare=False, default=False)


class FairQueue:
    """Runs one job of an owner at a time, and first those of owners who have used least."""

    def __init__(self, cores: int, overdue_jobs: int = OVERDUE_JOBS) -> None:
        self._overdue_jobs = overdue_jobs
        self._changed = threading.Condition()
        #: Each owner's jobs. The first is running, or else is in the line.
        self._owned: dict[Hashable, list[_Job]] = {}
        self._line: list[_Job] = []
        self._spare: list[_Job] = []
        self._running: list[_Job] = []
        self._jobs: dict[Future[Any], _Job] = {}
        self._put_back_to: dict[Hashable, float] = {}
        self._worked = self._worked_at = 0.0
        self._is_watched = False
        self._threads = self.cores = self.workers = 0
        self.resize(cores)

    def resize(self, cores: int) -> None:
        """Jobs that are running go on, even if there are now too many."""
        with self._changed:
            self.cores, self.workers = cores, cores + self._overdue_jobs
            self._keep_a_thread_free()
            self._changed.notify()

    def submit(
        self, owner: Hashable, work: Callable[[], T], *, spare: bool = False, slow: bool = False
    ) -> Future[T]:
        """`spare` work waits for all other work, and is cancelled when the queue is busy.

        Work that is known to be `slow` or large never has more workers than there are cores.
        """
        job = _Job(time.monotonic(), next(_numbers), owner, work, spare, slow)
        with self._changed:
            self._jobs[job.future] = job
            if spare:
                self._spare.append(job)
            else:
                self._owned.setdefault(owner, []).append(job)
                if len(self._owned[owner]) == 1:
                    self._line_up(job)
            room = 0 if self.is_busy() else _MAX_SPARE
            while len(self._spare) > room:
                del self._jobs[(dropped := self._spare.pop()).future]
                dropped.future.cancel()
            self._changed.notify()
        return job.future

    def is_busy(self) -> bool:
        with self._changed:
            at_work = self._recent_work(time.monotonic()) / _BUSY_SECONDS
            return at_work > max(1, self.cores / 2) or len(self._owned) > _BUSY_LINE * self.cores

    def ahead_of(self, future: Future[Any]) -> int:
        """How many jobs are before this one. 0 once it has started."""
        with self._changed:
            job = self._jobs.get(future)
            if job is None or job.started:
                return 0
            if job.spare:
                return len(self._owned) + self._spare.index(job)
            return max(bisect_left(self._line, job), self._owned[job.owner].index(job))

    def pending(self, owner: Hashable) -> int:
        with self._changed:
            return sum(not job.future.done() for job in self._owned.get(owner, ()))

    def _line_up(self, job: _Job) -> None:
        job.place = max(job.place, self._put_back_to.get(job.owner, 0))
        job.put_back = job.place > time.monotonic() + _SLOW_OWNER
        insort(self._line, job)

    def _take(self) -> _Job | None:
        """The job to start now, if there is room for one."""
        now, running = time.monotonic(), self._running
        fresh = sum(now < job.started + _OVERDUE and not job.spare for job in running)
        recent = sum(now < job.started + _LONG for job in running)
        # More at once would only make each of them slower.
        if (
            fresh > self.cores
            or recent >= self.cores + OVERDUE_JOBS
            or len(running) >= self.workers
        ):
            return None
        slow_room = sum(job.slow for job in running) < self.cores
        # A program that was endless may have been mended, so these may have half the workers.
        put_back_room = sum(job.put_back for job in running) < max(self.cores, self.workers // 2)
        for position, job in enumerate(self._line):
            if (slow_room or not job.slow) and (put_back_room or not job.put_back):
                return self._line.pop(position)
        spare_room = sum(job.spare for job in running) < max(1, self.cores // 2)
        idle_core = not fresh and len(running) < self.cores
        return self._spare.pop(0) if self._spare and spare_room and idle_core else None

    def _keep_a_thread_free(self) -> None:
        """No more are started than are needed, since each opens the database for itself."""
        if self._threads == len(self._running) < self.workers:
            threading.Thread(target=self._serve, name="grading", daemon=True).start()
            self._threads += 1

    def _serve(self) -> None:
        job = None
        while True:
            with self._changed:
                if job is not None:
                    self._finish(job)
                while (job := self._take()) is None:
                    self._wait_for_room()
                job.started = time.monotonic()
                self._running.append(job)
                self._keep_a_thread_free()
                if self._any_waiting():
                    self._changed.notify()
            if job.future.set_running_or_notify_cancel():
                try:
                    job.future.set_result(job.work())
                except Exception as error:
                    job.future.set_exception(error)

    def _wait_for_room(self) -> None:
        """It comes without notice when a running job falls overdue, so one thread keeps looking."""
        if self._is_watched or not self._any_waiting():
            self._changed.wait()
            return
        self._is_watched = True
        self._changed.wait(_OVERDUE / 4)
        self._is_watched = False

    def _any_waiting(self) -> bool:
        return len(self._jobs) > len(self._running)

    def _finish(self, job: _Job) -> None:
        now = time.monotonic()
        seconds = now - job.started
        self._running.remove(job)
        del self._jobs[job.future]
        if job.spare:
            return
        work = min(max(seconds, _LEAST_WORK), _OVERDUE)
        self._worked, self._worked_at = self._recent_work(now) + work, now
        self._put_back_to = {who: to for who, to in self._put_back_to.items() if to > now}
        back_to = self._put_back_to.get(job.owner, now) + seconds * _PENALTY
        self._put_back_to[job.owner] = min(back_to, now + _MAX_PENALTY)
        if rest := self._owned.pop(job.owner)[1:]:
            self._owned[job.owner] = rest
            self._line_up(rest[0])

    def _recent_work(self, now: float) -> float:
        return self._worked * math.exp((self._worked_at - now) / _BUSY_SECONDS)
