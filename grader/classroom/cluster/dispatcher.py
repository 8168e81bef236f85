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
from grader.classroom.cluster.broker import BEAT_SECONDS, VERSION, Broker, Offer
from grader.classroom.cluster.messages import Done, Failed, Lacking, Order, Parcel
from grader.errors import MissingPackageError, SandboxError
from grader.text import Text, say

#: A job that silences this many workers may be what is killing them.
_TRIES = 3


class Workers:
    """All the workers behind one broker. `on_cores` is kept told of how many cores they have."""

    def __init__(self, url: str, on_cores: Callable[[int], None]) -> None:
        self._broker, self._on_cores = Broker(url), on_cores
        self._offers: list[Offer] = []
        self._sent: Counter[str] = Counter()
        self._lock = threading.Lock()
        self._look()
        threading.Thread(target=self._follow, name="workers", daemon=True).start()

    def carry_out(self, job: Any) -> Any:
        """What `job.do()` gives or raises on a worker. Jobs change nothing, so they may repeat."""
        order, parcels = messages.order_for(secrets.token_hex(16), job)
        packages = tuple(name for it in parcels.values() for name in it.exercise.packages)
        tried: list[str] = []
        for _ in range(_TRIES):
            with self._chosen(packages, tried) as name:
                reply = self._ask(name, order, parcels)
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
        offers = self._offers
        if not offers or any(it.packages.issuperset(packages) for it in offers):
            return None
        return _lacking(packages)

    def _ask(self, name: str, order: Order, parcels: dict[str, Parcel]) -> Done | Failed | None:
        self._broker.send(name, order)
        while reply := self._broker.next_reply(order.id):
            if isinstance(reply, Done | Failed):
                return reply
            if isinstance(reply, Lacking):
                self._broker.send(name, replace(order, parcels=parcels))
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

    def _able(self, packages: tuple[str, ...]) -> list[Offer]:
        offers = self._offers or self._look()
        if not offers:
            raise SandboxError(
                say("No `grader worker` of version {version} is running.", version=VERSION)
            )
        if able := [it for it in offers if it.packages.issuperset(packages)]:
            return able
        raise MissingPackageError(_lacking(packages))

    def _look(self) -> list[Offer]:
        self._offers = offers = self._broker.offers()
        self._on_cores(max(1, sum(it.cores for it in offers)))
        return offers

    def _follow(self) -> None:
        while True:
            time.sleep(BEAT_SECONDS)
            with suppress(SandboxError):  # The next job meets the same fault, and reports it.
                self._look()


def _lacking(packages: tuple[str, ...]) -> Text:
    return say("This needs `{names}`, which no worker has.", names="`, `".join(packages))
