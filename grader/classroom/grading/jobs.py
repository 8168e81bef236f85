"""All that the site asks of the sandbox. A job is plain data, and touches no database."""

import os
import threading
from functools import cache
from typing import Protocol, TypeVar

from msgspec import Struct

from grader.classroom import cluster
from grader.classroom.grading.queue import OVERDUE_JOBS, FairQueue
from grader.exercise.model import Exercise
from grader.grading import grade
from grader.report import Report
from grader.sandbox import pool
from grader.sandbox.execution import default_sandbox
from grader.sandbox.plan import Plan
from grader.sandbox.walls import selection
from grader.text import Text

T_co = TypeVar("T_co", covariant=True)

_A_CLASS = 40

_starting = threading.Lock()


class Job(Protocol[T_co]):
    """A Struct of this package. The types of its fields and of `do` take it to a worker."""

    def do(self) -> T_co: ...


class Grading(Struct, frozen=True):
    exercise: Exercise
    source: str
    #: Also search for the line to look at and the fix, which is far slower.
    locate: bool = False

    def do(self) -> Report:
        return grade(self.exercise, self.source, fix=self.locate, pictures=True)


class _Sandbox(Protocol):
    def carry_out(self, job: Job[T_co]) -> T_co: ...

    def unavailable(self, packages: tuple[str, ...]) -> Text | None: ...


class _Here:
    """This machine's own sandbox."""

    def carry_out(self, job: Job[T_co]) -> T_co:
        return job.do()

    def unavailable(self, packages: tuple[str, ...]) -> Text | None:
        return selection.unavailable(packages)


def carry_out(job: Job[T_co]) -> T_co:
    """The one place where the site runs anybody's code. Call it from a turn in `queue()`."""
    return _started()[1].carry_out(job)


def unavailable(packages: tuple[str, ...]) -> Text | None:
    """Why an exercise with these packages cannot run where jobs are done, if it cannot."""
    return _started()[1].unavailable(packages)


def queue() -> FairQueue:
    return _started()[0]


def _started() -> tuple[FairQueue, _Sandbox]:
    with _starting:
        return _start()


@cache
def _start() -> tuple[FairQueue, _Sandbox]:
    if url := cluster.broker_url():
        from grader.classroom.cluster.dispatcher import Workers

        waiting = FairQueue(1)
        return waiting, Workers(url, waiting.resize)
    waiting = FairQueue(pool.cores(), overdue_jobs=_long_programs_at_once())
    default_sandbox().allow(waiting.workers)
    return waiting, _Here()


def _long_programs_at_once() -> int:
    """As many as could reach their memory limit in half the machine's memory, up to a class."""
    if selection.chosen() != "linux":  # Elsewhere, a long program cannot be made to give way.
        return OVERDUE_JOBS
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return max(OVERDUE_JOBS, min(memory // 2 // Plan(()).memory, _A_CLASS))
