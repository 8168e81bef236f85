"""The web node's side: choose a worker for each job, and another if that one fails it."""

import random
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec.structs import replace

from grader.classroom.cluster import messages
from grader.classroom.cluster.broker import BEAT_SECONDS, VERSION, Broker, WorkerInfo
from grader.classroom.cluster.messages import (
    Done,
    ExerciseMissing,
    Failed,
    JobMessage,
    PackedExercise,
)
from grader.errors import MissingPackageError, SandboxError
from grader.text import Text, say

#: A job that silences this many workers may be what is killing them.
_TRIES = 3


class Workers:
    """All the workers behind one broker. `on_cores` is kept told of how many cores they have."""

    def __init__(self, url: str, on_cores: Callable[[int], None]) -> None:
        self._broker, self._on_cores = Broker(url), on_cores
        self._running: list[WorkerInfo] = []
        self._sent: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._look()
        threading.Thread(target=self._follow, name="workers", daemon=True).start()

    def carry_out(self, job: Any) -> Any:
        """What `job.do()` gives or raises on a worker. Jobs change nothing, so they may repeat."""
        message, packed = messages.message_for(secrets.token_hex(16), job)
        packages = tuple(name for it in packed.values() for name in it.exercise.packages)
        tried: list[str] = []
        for _ in range(_TRIES):
            with self._chosen(packages, tried) as name:
                reply = self._ask(name, message, packed)
            if isinstance(reply, Done):
                return messages.decode(reply.result, messages.result_type(job.__class__))
            tried.append(name)
            if reply is None:
                self._broker.abandon(name)
                self._look()
            elif not isinstance(reply.error(), SandboxError):
                break  # Any worker would say the same.
        if isinstance(reply, Failed):
            raise reply.error()
        raise SandboxError(say("The job was sent {n} times, and no worker finished it.", n=_TRIES))

    def unavailable(self, packages: tuple[str, ...]) -> Text | None:
        """While no worker is running nothing is known, and attempts are taken and kept."""
        workers = self._running
        if not workers or any(it.packages.issuperset(packages) for it in workers):
            return None
        return _lacking(packages)

    def _ask(
        self, name: str, message: JobMessage, packed: dict[str, PackedExercise]
    ) -> Done | Failed | None:
        self._broker.send(name, message)
        while reply := self._broker.next_reply(message.id):
            if isinstance(reply, Done | Failed):
                return reply
            if isinstance(reply, ExerciseMissing):
                self._broker.send(name, replace(message, packed=packed))
        return None

    @contextmanager
    def _chosen(self, packages: tuple[str, ...], tried: list[str]) -> Iterator[str]:
        """The least busy worker, by lot among equals so that web nodes do not all pick one."""
        able = self._able(packages)
        with self._lock:
            name = min(
                random.sample(able, len(able)),
                key=lambda it: (it.name in tried, self._sent[it.name] / it.cores),
            ).name
            self._sent[name] += 1
        try:
            yield name
        finally:
            with self._lock:
                self._sent -= Counter([name])

    def _able(self, packages: tuple[str, ...]) -> list[WorkerInfo]:
        workers = self._running or self._look()
        if not workers:
            raise SandboxError(
                say("No `grader worker` of version {version} is running.", version=VERSION)
            )
        if able := [it for it in workers if it.packages.issuperset(packages)]:
            return able
        raise MissingPackageError(_lacking(packages))

    def _look(self) -> list[WorkerInfo]:
        self._running = workers = self._broker.workers()
        self._on_cores(max(1, sum(it.cores for it in workers)))
        return workers

    def _follow(self) -> None:
        while True:
            time.sleep(BEAT_SECONDS)
            with suppress(SandboxError):  # The next job meets the same fault, and reports it.
                self._look()


def _lacking(packages: tuple[str, ...]) -> Text:
    return say("This needs `{names}`, which no worker has.", names="`, `".join(packages))
