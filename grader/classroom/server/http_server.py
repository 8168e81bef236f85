"""Put the site on a port."""

import ctypes
import errno
import gc
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, connection, reset_queries
from waitress.server import create_server

from grader.classroom import cluster
from grader.classroom.grading import attempts, jobs
from grader.classroom.pupil import syllabus
from grader.classroom.server import warm_up
from grader.classroom.server.connections import Connections, allow_many_files
from grader.classroom.server.health import can_grade
from grader.classroom.server.waking import NewestFirst
from grader.errors import GraderError
from grader.sandbox import cpu_affinity
from grader.sandbox.walls import selection
from grader.text import say

#: Enough for a whole class to wait for its verdicts while pages still load.
_THREADS = 80
_SEND_BYTES = 1 << 18
_MAX_UPLOAD = 64 << 20
_M_ARENA_MAX = -8


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = say("Port {port} is in use. Choose another with `--port`.", port=port)
        else:
            where = f"{host}:{port}"
            cause = say("Cannot listen on {where}: {cause}", where=where, cause=error.strerror)
        raise GraderError(cause) from error


def prepare(listener: socket.socket) -> Callable[[], None]:
    """Warm the sandbox and take up unfinished work. Gives the function that serves until Ctrl+C."""
    cpu_affinity.begin()
    _finish_before_yielding()
    _share_one_heap()
    syllabus.course()
    if cluster.broker_url():
        jobs.queue()  # This reaches the broker. Workers may start later.
    else:
        if selection.chosen() == "linux":
            cpu_affinity.keep_to_one_core()
        can_grade()
        threading.Thread(target=warm_up.warm, name="warming", daemon=True).start()
    attempts.resume()
    threading.Thread(target=attempts.keep_resuming, name="resuming", daemon=True).start()
    _tune()
    return _server(listener).serve


def _finish_before_yielding() -> None:
    """On Linux, a thread that is woken no longer pushes aside the one that holds Python's lock.

    Threads and sandboxes that start later inherit this.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _share_one_heap() -> None:
    """glibc would give the threads heaps of their own, each of which keeps what it once needed."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _tune() -> None:
    # A verdict passes between threads often, and must not wait 5 ms each time behind a search.
    sys.setswitchinterval(0.001)
    # The site keeps no log of queries and no cache, so there is none to clear for each request.
    request_started.disconnect(reset_queries)
    request_finished.disconnect(close_caches)
    if connection.vendor == "sqlite":
        # Its connections never go stale, and looking at them twice a request is not free.
        for signal in request_started, request_finished:
            signal.disconnect(close_old_connections)
    # All that is loaded by now stays, so no collection need hold the pupils up to look through it.
    gc.freeze()
    gc.set_threshold(10_000)


def _server(listener: socket.socket) -> Connections:
    connections = Connections()
    server: Any = create_server(
        get_wsgi_application(),
        map=connections,
        sockets=[listener],
        threads=0,
        connection_limit=allow_many_files(),
        max_request_body_size=_MAX_UPLOAD,
        ident="grader",
    )
    connections.hear_from_threads(server)
    # An answer's head and body then leave together.
    server.adj.send_bytes = _SEND_BYTES
    threads = server.task_dispatcher
    threads.queue_cv = NewestFirst(threads.lock)
    threads.set_thread_count(_THREADS)
    return connections
