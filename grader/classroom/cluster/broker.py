"""What web nodes and workers keep in Redis. All of it expires, and none of it needs saving."""

import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

import redis
from celery import Celery
from kombu.entity import Queue
from kombu.exceptions import KombuError
from kombu.utils.url import parse_url
from msgspec import Struct

from grader.classroom.cluster import unreadable
from grader.classroom.cluster.messages import JobMessage, Reply, decode, encode
from grader.errors import SandboxError
from grader.text import say

TASK = "grader.job"
VERSION = version("grader")
#: A worker gives a sign of life this often, and is taken for dead after this long without one.
BEAT_SECONDS, SILENCE_SECONDS = 1, 5

#: Another version may grade differently, so versions never see each other.
_PREFIX = f"grader:{VERSION}:"
_WORKERS = f"{_PREFIX}workers"
_KEEP_SECONDS = 60
_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 3, "socket_timeout": 2 * SILENCE_SECONDS}


class WorkerInfo(Struct, frozen=True):
    """A worker, as it presents itself."""

    name: str
    cores: int
    #: Those that its sandbox can give a program.
    packages: frozenset[str]


class Broker:
    """Any number of threads may use one. It raises `SandboxError` when Redis cannot be reached."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self.place = f"{parts.hostname}:{parts.port or 6379}"
            int(parts.path.strip("/") or 0)
            # Only Celery takes `ssl_cert_reqs=CERT_REQUIRED`. Both clients take `required`.
            url = re.sub(r"(?<=[?&]ssl_cert_reqs=)CERT_(\w+)", lambda it: it[1].lower(), url)
            self._redis: Any = redis.Redis.from_url(url, max_connections=10_000, **_TIMEOUTS)
            self.celery = _celery(url)
        except (ValueError, KeyError):
            raise unreadable("GRADER_BROKER_URL") from None

    def workers(self) -> list[WorkerInfo]:
        with self._reached():
            names = sorted(it.decode() for it in self._redis.smembers(_WORKERS))
            found = self._redis.mget([_worker_key(it) for it in names]) if names else []
        for name, info in zip(names, found, strict=True):
            if info is None:
                self.unregister(name)
        return [decode(it, WorkerInfo) for it in found if it]

    def register(self, info: WorkerInfo) -> None:
        with self._reached(), self._redis.pipeline() as steps:
            steps.set(_worker_key(info.name), encode(info), ex=SILENCE_SECONDS - BEAT_SECONDS)
            steps.sadd(_WORKERS, info.name).expire(_WORKERS, _KEEP_SECONDS).execute()

    def unregister(self, name: str) -> None:
        with self._reached(), self._redis.pipeline() as steps:
            steps.srem(_WORKERS, name).delete(_worker_key(name)).execute()

    def send(self, name: str, message: JobMessage) -> None:
        with self._reached():
            # Celery would put the arguments, and so the pupil's program, into its logs.
            self.celery.send_task(TASK, [encode(message)], queue=queue_of(name), argsrepr="")

    def abandon(self, name: str) -> None:
        """Let the jobs that a dead worker never took expire."""
        with self._reached():
            self._redis.expire(queue_of(name).name, _KEEP_SECONDS)

    def reply(self, id: str, reply: Reply) -> None:
        with self._reached(), self._redis.pipeline() as steps:
            steps.rpush(_reply_key(id), encode(reply))
            steps.expire(_reply_key(id), _KEEP_SECONDS).execute()

    def next_reply(self, id: str) -> Reply | None:
        """None after a silence."""
        with self._reached():
            found = self._redis.blpop([_reply_key(id)], SILENCE_SECONDS)
        return decode(found[1], Reply) if found else None

    @contextmanager
    def _reached(self) -> Iterator[None]:
        try:
            yield
        except (redis.RedisError, KombuError, OSError) as error:
            raise SandboxError(
                say("The broker at {place} cannot be used: {cause}", place=self.place, cause=error)
            ) from error


def queue_of(name: str) -> Queue:
    """It is not declared, since that would leave a key in Redis for every worker there ever was."""
    return Queue(f"{_PREFIX}jobs:{name}", no_declare=True)  # type: ignore[no-untyped-call]


def _worker_key(name: str) -> str:
    return f"{_PREFIX}worker:{name}"


def _reply_key(id: str) -> str:
    return f"{_PREFIX}replies:{id}"


def _celery(url: str) -> Any:
    celery = Celery("grader", set_as_current=False, fixups=[])
    celery.conf.update(
        broker_read_url=url,
        broker_write_url=url,
        task_serializer="json",
        accept_content=["json"],
        task_ignore_result=True,
        # The web node sends a lost job again within seconds. Celery's own way takes an hour.
        broker_transport_options={"ack_emulation": False, **_TIMEOUTS},
        broker_connection_max_retries=None,
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
    )
    if url.startswith("rediss://"):
        # Celery would not check the certificate, though the other client of this Redis does.
        asked = parse_url(url).get("ssl", {})
        celery.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, **asked}
    return celery
