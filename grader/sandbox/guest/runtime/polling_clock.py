"""Carry out a job where no timer can interrupt Python: in WebAssembly, and on Windows.

The program's own steps drive the clock. When they stop coming, the grader ends the child, and runs
the job again with a `look` that learns why.
"""

from __future__ import annotations

import sys
from time import monotonic  # Programs get clocks that `sleep` moves on.

from grader.sandbox.guest.protocol import messages
from grader.sandbox.guest.protocol.names import PROGRAM_FILE
from grader.sandbox.guest.runtime import environment
from grader.sandbox.guest.runtime import folder as working_folder
from grader.sandbox.guest.runtime.meter import program_frames
from grader.sandbox.guest.runtime.runner import Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from grader.sandbox.guest.protocol.records import Job

    Tell = Callable[[bytes, bytes], object]

#: A plain run; one that raises RecursionError before the native stack ends; one that tells each
#: line as it is reached.
PLAIN, SHALLOW, TRACED = range(3)
#: Calls that pass through C, as `map` and `repr` do, use up WebAssembly's stack about 220 deep.
SHALLOW_LIMIT = 180

#: The steps between polls grow from the first to the second while polls come this close together.
_SHORTEST_BLOCK, _LONGEST_BLOCK, _POLL_SECONDS = 16, 8192, 0.002
_BEAT_SECONDS = 0.02
#: A line is told each time until it has run this often, and after that only now and then.
_TOLD_VISITS = 100
_TELL_SECONDS = 0.005


def carry_out(
    job: Job,
    look: int,
    folder: str,
    tell: Tell,
    receive: Callable[[], Any],
    clock: Callable[[], float],
) -> None:
    """`clock` gives processor seconds, and may be slow to read."""

    def send(data: bytes) -> None:
        for piece in messages.pieces(data):
            tell(messages.DATA, piece)

    if look == SHALLOW:
        environment.RECURSION_LIMIT = SHALLOW_LIMIT
    runner = Runner(folder, send, receive)
    if look == SHALLOW:
        vars(sys).update(setrecursionlimit=lambda limit: None)
    if look == TRACED:
        sys.settrace(_Tracer(tell).called)
    else:
        runner.meter.between_blocks = _Poller(runner, tell, clock).poll
    runner.carry_out(job)


class _Poller:
    """Stands in for a timer. The meter polls it between blocks of steps, and around them."""

    def __init__(self, runner: Runner, tell: Tell, clock: Callable[[], float]) -> None:
        self.runner, self.tell, self.clock = runner, tell, clock
        self.polled = 0.0
        self.beat()

    def beat(self) -> None:
        self.beaten, self.used = monotonic(), self.clock()
        self.tell(messages.BEAT, b"")

    def poll(self) -> None:
        runner, meter, now = self.runner, self.runner.meter, monotonic()
        is_quick = meter.running and now - self.polled < _POLL_SECONDS
        meter.block = min(2 * meter.block, _LONGEST_BLOCK) if is_quick else _SHORTEST_BLOCK
        self.polled = now
        if now - self.beaten > _BEAT_SECONDS:
            before = self.used
            self.beat()
            meter.tick(self.used - before)
            if meter.running and working_folder.overflows(runner.folder, runner.job.folder):
                meter.halt("FolderLimit")


class _Tracer:
    def __init__(self, tell: Tell) -> None:
        self.tell = tell
        self.visits: dict[int, int] = {}
        self.told = 0.0

    def called(self, frame: FrameType, event: str, _: object) -> Any:
        return self.moved if frame.f_code.co_filename == PROGRAM_FILE else None

    def moved(self, frame: FrameType, event: str, _: object) -> Any:
        visits = self.visits[frame.f_lineno] = self.visits.get(frame.f_lineno, 0) + 1
        if visits <= _TOLD_VISITS or monotonic() - self.told > _TELL_SECONDS:
            self.told = monotonic()
            frames = program_frames(frame.f_back if event == "return" else frame)
            ends = frames if len(frames) <= 20 else frames[:10] + frames[-10:]
            calls = (f"{it.f_code.co_name}:{it.f_lineno}" for it in ends)
            self.tell(messages.STACK, " ".join(calls).encode())
        return self.moved
