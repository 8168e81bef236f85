"""The worker's side: do each job in the sandbox, and keep saying so until it is done."""

import logging
import os
import pkgutil
import re
import secrets
import socket
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import packages_distributions
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

import django
from celery import signals
from django.conf import settings
from msgspec import Raw, msgpack

from grader.classroom.cluster import messages
from grader.classroom.cluster.broker import BEAT_SECONDS, TASK, Broker, WorkerInfo, queue_of
from grader.classroom.cluster.messages import (
    Done,
    ExerciseMissing,
    Failed,
    JobMessage,
    Reply,
    Working,
)
from grader.errors import GraderError, SandboxError
from grader.exercise.model import Exercise
from grader.sandbox.execution import default_sandbox
from grader.sandbox.plan import Plan
from grader.sandbox.walls import selection
from grader.text import say

#: Each web node may send a slow program for every core, and quick ones must still get through.
_PROGRAMS_A_CORE = 8
#: A job needs a thread to give signs of life, even while it waits for the sandbox.
_THREADS = 1000
_EXERCISES_KEPT = 256
_PREFIX = "grader-exercise-"
_FOLDER = re.compile(re.escape(os.path.join(gettempdir(), _PREFIX)) + r"\w+[\\/][\w-]+[\\/]?")

_log = logging.getLogger(__name__)


class _RecentExercises:
    """The exercises that this worker used last, by digest."""

    def __init__(self) -> None:
        # A folder is removed when its entry is dropped.
        self._kept: OrderedDict[str, tuple[Exercise, TemporaryDirectory[str]]] = OrderedDict()
        self._lock = threading.Lock()

    def exercises_for(self, message: JobMessage) -> dict[str, Exercise] | None:
        with self._lock:
            for digest in message.packed.keys() - self._kept.keys():
                folder = TemporaryDirectory(prefix=_PREFIX)
                self._kept[digest] = message.packed[digest].unpacked(Path(folder.name)), folder
            if not all(digest in self._kept for digest in message.digests.values()):
                return None
            for digest in message.digests.values():
                self._kept.move_to_end(digest)
            while len(self._kept) > _EXERCISES_KEPT:
                self._kept.popitem(last=False)[1][1].cleanup()
            return {digest: self._kept[digest][0] for digest in message.digests.values()}


class Worker:
    def __init__(self, url: str, cores: int) -> None:
        """Raises `SandboxError` if the broker or the sandbox cannot be had."""
        self.broker = Broker(url)
        self.broker.workers()
        default_sandbox().walls.gives_way = True
        default_sandbox().allow(_PROGRAMS_A_CORE * cores)
        default_sandbox().run("", Plan(()))
        name = f"{socket.gethostname()}-{secrets.token_hex(4)}"
        self.info = WorkerInfo(name, cores, _packages())
        self._exercises = _RecentExercises()
        self._held: list[str] = []
        self._leaving = False
        self._registering = threading.Lock()

    def run(self, on_ready: Callable[[], None]) -> None:
        """Work until Ctrl+C or SIGTERM, and then finish the jobs in hand."""
        # A job may be declared beside a view. With no database set, a query could only fail.
        settings.configure(INSTALLED_APPS=["grader.classroom"], LOGGING_CONFIG=None)
        django.setup()
        celery = self.broker.celery

        def take(content: bytes) -> None:
            self._take(messages.decode(content, JobMessage))

        def begin(**_: object) -> None:
            self.broker.register(self.info)
            threading.Thread(target=self._beat, name="beat", daemon=True).start()
            on_ready()

        celery.conf.task_queues = [queue_of(self.info.name)]
        celery.task(take, name=TASK)
        signals.worker_ready.connect(begin)
        signals.worker_shutting_down.connect(self._leave)
        celery.Worker(
            hostname=f"grader@{self.info.name}",
            # Threads, since they share the answer keys. Programs run in processes of their own.
            pool="threads",
            concurrency=_THREADS,
            loglevel="ERROR",
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()

    def _take(self, message: JobMessage) -> None:
        self._held.append(message.id)
        try:
            self.broker.reply(message.id, self._reply_to(message))
        finally:
            self._held.remove(message.id)

    def _reply_to(self, message: JobMessage) -> Reply:
        try:
            exercises = self._exercises.exercises_for(message)
            if exercises is None:
                return ExerciseMissing()
            return Done(_encoded(messages.job_in(message, exercises).do()))
        except GraderError as error:
            return msgpack.decode(_encoded(Failed.of(error)), type=Failed)
        except Exception:
            _log.exception("%s failed", message.kind)
            cause = say("The grader has a fault of its own, so the job was not done.")
            return Failed.of(SandboxError(cause))

    def _beat(self) -> None:
        while True:
            time.sleep(BEAT_SECONDS)
            with suppress(SandboxError):  # Celery reports it, and connects again.
                with self._registering:
                    if not self._leaving:
                        self.broker.register(self.info)
                for id in self._held.copy():
                    self.broker.reply(id, Working())

    def _leave(self, **_: object) -> None:
        if not self._leaving:
            self._leaving = True
            with self._registering, suppress(SandboxError):
                self.broker.unregister(self.info.name)


def _encoded(value: object) -> Raw:
    """A fault names its file, but where a worker keeps that file means nothing to a teacher."""
    content = messages.encode(value)
    if _PREFIX.encode() in content:
        content = messages.encode(_without_folders(msgpack.decode(content)))
    return Raw(content)


def _without_folders(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_folders(it) for key, it in value.items()}
    if isinstance(value, list):
        return list(map(_without_folders, value))
    return _FOLDER.sub("", value) if isinstance(value, str) else value


def _packages() -> frozenset[str]:
    if selection.chosen() == "wasm":
        return frozenset()
    found = (module.name for module in pkgutil.iter_modules())
    return frozenset([*found, *packages_distributions(), *sys.stdlib_module_names])
