"""Count a program's steps, and stop it at a limit in a way that it cannot catch.

A step is one turn of a loop, or one call. The compiler writes it as `() in steps or spent()`,
where `steps` is an `itertools.repeat`. So the meter runs only when a block of steps is spent.
"""

from __future__ import annotations

import builtins
import sys
from itertools import repeat

from grader.sandbox.guest.protocol.names import PROGRAM_FILE, SPENT, STEPS
from grader.sandbox.guest.runtime.loop_detection import RepeatDetector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import FrameType
    from typing import Any, NoReturn

    from grader.sandbox.guest.protocol.records import Limits
    from grader.sandbox.guest.runtime.loop_detection import ClosedLoop

    #: The first and the last line.
    Loop = tuple[int, int]
    #: By the first line of each loop or function that has met a limit: that limit, and the steps
    #: after which a later run is stopped there.
    Runaways = dict[int, tuple[str, int]]

#: Look for a repeating state after this many steps, and again whenever they have grown fourfold.
_FIRST_LOOK, _LOOK_GROWTH = 2000, 4
#: Past the limit, steps are watched one by one for a while, to learn which loop is going round.
_WATCHED_STEPS, _WATCHED_SHARE, _WATCHED_SECONDS = 100_000, 50, 0.05
#: A program that takes no more than these has spent its time on something other than looping.
_FEW_STEPS = 100
#: A loop that has met a limit once gets this part of the limits in later runs.
_RUNAWAY_SHARE = 20
#: A program that runs out of steps after printing this many characters has a loop that prints.
_FLOOD = 10_000
#: More steps than any block or share needs.
_MANY = 1 << 30
_BUILTINS = vars(builtins)
_LOOP_LIMITS = ("StepLimit", "TimeLimit", "OutputLimit", "SleepLimit")


class Stopped(BaseException):
    """Raised at a limit, and again at every later step, so `except:` only delays it."""


def program_frames(frame: FrameType | None) -> list[FrameType]:
    """The program's own frames at this moment, outermost first."""
    frames = []
    while frame is not None:
        if frame.f_code.co_filename == PROGRAM_FILE:
            frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


class Meter:
    def __init__(self, describe: Callable[[str, str, list[FrameType]], dict[str, Any]]) -> None:
        self.describe = describe
        self.load([], [], {})
        #: Sends what the program has printed, and gives how many more characters it may print.
        self.flush_output: Callable[[], int] = int
        #: A wall that has no timer sets a short block, and calls `tick` from `between_blocks`.
        self.block = _MANY
        self.between_blocks: Callable[[], object] = bool
        #: Why the program was stopped. It stays set until the next `start`.
        self.stop: dict[str, Any] | None = None
        self.running = False
        self.granted = self.granted_before = 0
        self.unspent = repeat((), 0)
        _BUILTINS[SPENT] = self.spent

    def load(self, loops: Sequence[Loop], closed: Sequence[ClosedLoop], runaways: Runaways) -> None:
        """Take on a program."""
        self.loops, self.closed_loops, self.runaways = loops, closed, runaways

    def start(self, limits: Limits) -> None:
        self.between_blocks()  # The time until now is not the next part's.
        self.limits = limits
        self.stop = None
        self.slept = self.seconds = 0.0
        self.granted_before = self.granted - self.unspent.__length_hint__()
        self.next_look = _FIRST_LOOK if self.closed_loops else limits.steps
        self.detector: RepeatDetector | None = None
        #: The lines of the steps taken past the limit.
        self.watched: set[int] | None = None
        self._grant(self._next_block(0))

    @property
    def total_steps(self) -> int:
        return self.granted - self.unspent.__length_hint__()

    @property
    def steps(self) -> int:
        """Since the last `start`."""
        return self.total_steps - self.granted_before

    def halt(self, kind: str, message: str = "") -> NoReturn:
        """Stop the program, from code that it has called."""
        if self.stop is None:
            self.flush_output()
            frames = program_frames(sys._getframe())
            self.stop = self.describe(kind, message, frames)
            if kind in _LOOP_LIMITS and (line := self._loop_to_blame(frames)):
                self.stop["loop"] = line
                if kind != "SleepLimit":
                    self.stop["line"] = line
                    self.runaways.setdefault(line, (kind, _MANY))
            elif kind == "StepLimit" and frames:
                self.runaways.setdefault(frames[-1].f_code.co_firstlineno, (kind, _MANY))
            self._grant(0)
        raise Stopped

    def tick(self, seconds: float) -> None:
        """This much more processor time has gone."""
        if not self.running:
            return
        self.seconds += seconds
        if self.runaways and self.seconds - seconds > self.limits.seconds / _RUNAWAY_SHARE:
            self._halt_runaway(slow=True)
        if self.seconds > self.limits.seconds:
            if self.watched is None:
                self._begin_watching()
            elif self.stop is not None or self.seconds > self.limits.seconds + _WATCHED_SECONDS:
                self._halt_watched()

    def spent(self) -> bool:
        """The program's step when its block is spent."""
        if self.stop is not None:
            raise Stopped
        self.granted += 1
        try:
            self.between_blocks()
            if self.watched is not None:
                self._watch(sys._getframe(1).f_lineno)
            elif (steps := self.steps) > self.limits.steps:
                self.out_of_steps()
            elif steps > self.next_look:
                self._look(sys._getframe(1), steps)
            else:
                if self.runaways:
                    self._halt_runaway()
                self._grant(self._next_block(steps))
        except RecursionError:
            pass  # The program has used up the stack, which is its right. A later step will do.
        return True

    def out_of_steps(self) -> None:
        self._begin_watching()

    def _grant(self, count: int) -> None:
        self.granted += count - self.unspent.__length_hint__()
        self.unspent = _BUILTINS[STEPS] = repeat((), count)

    def _next_block(self, steps: int) -> int:
        block = min(self.block, self.next_look - steps, self.limits.steps - steps)
        for _, allowed in self.runaways.values():
            block = min(block, allowed, self.limits.steps // _RUNAWAY_SHARE)
        return block

    def _halt_runaway(self, *, slow: bool = False) -> None:
        """Stop the program if it has had its share, and is where it has met a limit before."""
        frames, steps = program_frames(sys._getframe()), self.steps
        functions = [it.f_code.co_firstlineno for it in frames if it.f_code.co_name != "<module>"]
        for line in self.runaways.keys() & {*self._active_loops(frames), *functions}:
            kind, allowed = self.runaways[line]
            if slow:
                self.runaways[line] = kind, min(steps, allowed) // 4
            if slow or steps > min(allowed, self.limits.steps // _RUNAWAY_SHARE):
                self.watched = {line}
                self.halt(kind)

    def _look(self, frame: FrameType, steps: int) -> None:
        if self.detector is None:
            frames = program_frames(frame)
            self.detector = RepeatDetector(frames, self.closed_loops, steps)
            self.room_before = self.flush_output()
        if (line := self.detector.repeating_loop(frame)) is not None:
            self.watched, self.detector = {line}, None
            # A loop that keeps printing would have met the limit on output, given time.
            self.halt("OutputLimit" if self.flush_output() < self.room_before else "StepLimit")
        if self.detector.is_done:
            self.detector, self.next_look = None, steps * _LOOK_GROWTH

    def _begin_watching(self) -> None:
        self.outermost = self._active_loops(program_frames(sys._getframe()))[:1]
        self.watch_left = min(_WATCHED_STEPS, self.limits.steps // _WATCHED_SHARE)
        self.watched = set()
        self._grant(0)

    def _watch(self, line: int) -> None:
        assert self.watched is not None
        self.watched.add(line)
        self.watch_left -= 1
        if self.watch_left <= 0 or self.outermost in ([], [line]):
            self._halt_watched()

    def _halt_watched(self) -> NoReturn:
        # Whether its steps or its seconds ran out first depends on the computer. The report for
        # a loop that keeps going round does not.
        if not self.watched or self.steps <= min(_FEW_STEPS, self.limits.steps):
            self.halt("TimeLimit")
        printed = self.limits.output - self.flush_output()
        self.halt("OutputLimit" if printed > _FLOOD else "StepLimit")

    def _active_loops(self, frames: list[FrameType]) -> list[int]:
        """The first line of each loop that the program is in, outermost first."""
        lines = dict.fromkeys(frame.f_lineno or 0 for frame in frames)
        return [first for line in lines for first, last in self.loops if first <= line <= last]

    def _loop_to_blame(self, frames: list[FrameType]) -> int | None:
        """The outermost that was seen to go round: those inside it end, or it could not have."""
        active = self._active_loops(frames)
        turning = [line for line in active if line in (self.watched or ())]
        return next(iter(turning or active[::-1]), None)
