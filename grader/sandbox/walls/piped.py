"""What the WebAssembly worker and the trusted one share: giving a child a job, and watching it."""

import marshal
import re
from abc import ABC, abstractmethod
from time import monotonic
from typing import Any

from grader.sandbox.guest.protocol import messages, records
from grader.sandbox.guest.runtime.polling_clock import PLAIN, SHALLOW, TRACED
from grader.sandbox.walls.child_process import GONE, SILENCE, Child
from grader.sandbox.walls.interface import MAX_RESULT_BYTES, Listener, Outcome, WorkerBrokenError

_TICK_SECONDS = 0.05
#: How long after its time limit a program that is stuck inside C is given up on.
_GRACE_SECONDS = 0.25
#: A program that has been stuck gets half its time to show where, and no more than this.
_TRACED_SECONDS = 2
#: A child has nothing to wait for. One that gets less than this share of a core for this long is
#: asleep: the fewer signs of life it gives, the sooner that is plain.
_ASLEEP_SHARE, _ASLEEP_SILENT_SECONDS, _ASLEEP_SECONDS = 0.03, 4, 60
_STARTING_SECONDS = 120
_CALL = re.compile(rb"(\S{1,200}):(\d{1,7})")


class PipedWorker(ABC):
    kind: str
    #: The part of a silence that counts as processor time, if a silent child cannot tell its own.
    silent_share = 0.0
    #: How many of its seconds make one second of a limit.
    slowness = 1

    @abstractmethod
    def compile_one(self, request: dict[str, Any]) -> bytes: ...

    @abstractmethod
    def child_for_job(self) -> Child: ...

    @abstractmethod
    def job_is_over(self, *, cleanly: bool) -> None: ...

    @abstractmethod
    def ending(self, status: int) -> str:
        """The limit to blame when the child has ended with this status."""

    def overflows(self, limit: int) -> bool:
        """Whether the working folder is too full, where that can be seen from outside."""
        return False

    def compile(self, requests: list[dict[str, Any]]) -> list[bytes]:
        return list(map(self.compile_one, requests))

    def run(self, job: dict[str, Any], listener: Listener | None) -> Outcome:
        talk = _Conversation(listener)
        first = self._watched(job, PLAIN, talk)
        lines, ending = first.lines, first.ending
        if job["task"] or len(lines) >= job["lines"]:
            return Outcome(lines, ending)
        left = job["runs"][len(lines) :]
        if ending == "TimeLimit":
            seconds = min(job["seconds"] / 2, _TRACED_SECONDS / self.slowness)
            stuck = {"runs": left[:1], "lines": 1, "seconds": seconds}
            traced = self._watched(job | stuck, TRACED, talk.replayed(onwards=False))
            return Outcome(lines, ending, () if traced.lines else traced.stack)
        if ending == "Crashed" and first.died:
            # Most likely its stack ran out. With less room to recurse, Python will say where.
            rest = job | {"runs": left, "lines": len(left)}
            shallow = self._watched(rest, SHALLOW, talk.replayed(onwards=True))
            return Outcome(lines + shallow.lines, shallow.ending)
        return Outcome(lines, ending)

    def _watched(self, job: dict[str, Any], look: int, talk: "_Conversation") -> "_Watch":
        child = self.child_for_job()
        child.tell(messages.JOB, marshal.dumps((records.pack(records.Job, **job), look)))
        watch = _Watch(self, child, job, talk)
        watch.ending = watch.follow()
        self.job_is_over(cleanly=watch.done)
        return watch


class _Conversation:
    """A live program's talk with a person. A second run of the program need not trouble them."""

    def __init__(self, listener: Listener | None) -> None:
        self.listener = listener
        self.is_live = listener is not None
        self.replies: list[bytes | None] = []
        self.turn = 0

    def reply(self, part: bytes) -> bytes | None:
        if self.turn == len(self.replies):
            self.replies.append(self.listener(part) if self.listener else None)
        self.turn += 1
        return self.replies[self.turn - 1]

    def replayed(self, *, onwards: bool) -> "_Conversation":
        self.turn = 0
        self.listener = self.listener if onwards else None
        return self


class _Watch:
    """Collects one job's results, and holds it to the limits that it could switch off."""

    def __init__(
        self, worker: PipedWorker, child: Child, job: dict[str, Any], talk: _Conversation
    ) -> None:
        self.worker, self.child, self.job, self.talk = worker, child, job, talk
        self.lines: list[bytes] = []
        self.stack: tuple[tuple[str, int], ...] = ()
        self.ending = "Crashed"
        self.started = self.done = self.died = False
        self.unfinished = bytearray()
        self.received = 0
        self.used = 0.0
        #: How long we have watched. It stands still while we do, as when a laptop is shut.
        self.watched = self.inspected = 0.0
        #: That time and the processor time at the last sign of life, and of progress.
        self.alive = self.progress = 0.0, 0.0

    def follow(self) -> str:
        """Wait until the job is over, and give the limit to blame for any missing result."""
        while True:
            before = monotonic()
            tag, body = self.child.hear(_TICK_SECONDS)
            self.watched += min(monotonic() - before, 2 * _TICK_SECONDS)
            if tag in (messages.DONE, GONE):
                return self._ended(tag, body)
            self._take(tag, body)
            if self.received > MAX_RESULT_BYTES + 8 * self.job["output"]:
                return "OutputLimit"
            if len(self.lines) > self.job["lines"]:
                return "Crashed"
            if not self.started:
                if self.watched > _STARTING_SECONDS:
                    raise WorkerBrokenError("a child could not start")
            elif limit := self._limit_passed():
                return limit

    def _ended(self, tag: bytes, last_words: bytes) -> str:
        self.done = tag == messages.DONE
        status = 0 if self.done or len(self.lines) == self.job["lines"] else self.child.status()
        # When an instance's stack runs out, the host aborts on Linux, and reports it on Windows.
        self.died = bool(status or last_words)
        if not self.started and not status:
            raise WorkerBrokenError(
                last_words.decode(errors="replace") or "a child could not start"
            )
        return self.worker.ending(status)

    def _take(self, tag: bytes, body: bytes) -> None:
        if tag == messages.CLOCK:
            self.used = float(body)
        elif tag == messages.STACK:
            calls = _CALL.findall(body[:8192])[:20]
            self.stack = tuple((name.decode(errors="replace"), int(line)) for name, line in calls)
        elif tag == messages.DATA:
            self.received += len(body)
            *ends, rest = body.split(b"\n")
            for end in ends:
                self._take_line(bytes(self.unfinished) + end)
                self.unfinished.clear()
            self.unfinished += rest
        if tag not in (messages.CLOCK, SILENCE):
            self.alive = self.watched, self.used

    def _take_line(self, line: bytes) -> None:
        """A part of a live transcript is a list. A run's result is an object."""
        if not self.started:
            self.started = True
        elif not (self.talk.is_live and line.startswith(b"[")):
            self.lines.append(line)
        elif (reply := self.talk.reply(line)) is not None:
            self.child.tell(messages.REPLY, reply)
        else:
            return
        self.progress = self.watched, self.used

    def _limit_passed(self) -> str | None:
        now, seconds = self.watched, self.job["seconds"] * self.worker.slowness
        used = self.used + self.worker.silent_share * (now - self.alive[0])
        # A run is the program and then its calls, and each has the job's seconds.
        if used - self.alive[1] > seconds + _GRACE_SECONDS:
            return "TimeLimit"
        if used - self.progress[1] > 2 * seconds + 1:
            return "TimeLimit"
        for (then, used_then), patience in (
            (self.alive, _ASLEEP_SILENT_SECONDS),
            (self.progress, _ASLEEP_SECONDS),
        ):
            if now - then > patience and used - used_then < _ASLEEP_SHARE * (now - then):
                return "SleepLimit"
        if now - self.inspected < _TICK_SECONDS:
            return None
        self.inspected = now
        return "FolderLimit" if self.worker.overflows(self.job["folder"]) else None
