"""Count a program's steps, and stop it at a limit in a way that it cannot catch."""

from __future__ import annotations

import builtins
import sys
from itertools import chain, islice, repeat, takewhile

from grader.sandbox.guest.protocol.names import FINITE, PROGRAM_FILE, STEPS, UNCHANGING
from grader.sandbox.guest.runtime.loop_detection import Lookout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import FrameType
    from typing import Any, NoReturn

    from grader.sandbox.guest.protocol.records import Limits
    from grader.sandbox.guest.runtime.loop_detection import Circuit

    Loop = tuple[int, int, int]

#: Steps watched one by one after the limit, to learn which loop is still going round.
_WATCHED_STEPS = 2000
_UNCHANGING_SECONDS = 0.25
#: Steps after which to look whether a loop is going round in a circle.
_FIRST_LOOK = 20_000
#: Rounds of steps for a loop whose text does not show whether it ends.
_OPEN_ROUNDS = 2
#: A loop that has run away once is stopped after this share of the steps in later runs.
_PROBATION = 20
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
        self.loops: list[Loop] = []
        self.circuits: list[Circuit] = []
        self.lookout: Lookout | None = None
        #: The limit that each loop has met, by its line.
        self.runaways: dict[int, str] = {}
        self.describe = describe
        #: Whether it has printed so much that a faster computer would have met that limit first.
        self.is_flooding: Callable[[], bool] = bool
        #: A wall that has no timer wraps the steps, so as to call `tick` between them.
        self.paced: Callable[[Iterator[None]], Iterator[None]] = iter
        self.before_stop: Callable[[], object] = bool
        #: Why the program was stopped. It stays set until the next `start`.
        self.stop: dict[str, Any] | None = None
        self.running = False

    def start(self, limits: Limits) -> None:
        self.limits = limits
        self.stop = None
        self.slept = 0.0
        self.rounds = 0
        self.watched: list[int] = []
        self.seconds = self.computing = 0.0
        self._grant(limits.steps // _PROBATION if self.runaways else limits.steps)
        if self.runaways:
            self.rounds = 0

    @property
    def steps(self) -> int:
        return self.rounds * self.limits.steps - self.unspent.__length_hint__()

    def halt(self, kind: str, message: str = "") -> NoReturn:
        """Stop the program, from code that it has called."""
        if self.stop is None:
            self.before_stop()
            frames = program_frames(sys._getframe())
            self.stop = self.describe(kind, message, frames)
            if kind in _LOOP_LIMITS and (loop := self._loop_to_blame(frames)):
                self.stop["loop"] = loop[0]
                if kind != "SleepLimit":
                    self.stop["line"] = loop[0]
                    if loop[2] != FINITE:
                        self.runaways[loop[0]] = kind
            _BUILTINS.update(dict.fromkeys(STEPS.values(), iter(self._refuse, True)))
        raise Stopped

    def tick(self, seconds: float, in_kernel: float = 0) -> None:
        """This much more processor time has gone, some of it on getting the program memory."""
        if self.running:
            self.seconds += seconds
            self.computing += seconds - in_kernel
            if self.seconds > self.limits.seconds:
                self.halt("TimeLimit")
            # A loop whose every turn is slower than the last would take long to use up its steps.
            if self.computing > max(_UNCHANGING_SECONDS, self.limits.patience) and any(
                loop[2] == UNCHANGING
                for loop in self._active_loops(program_frames(sys._getframe()))
            ):
                self._halt_endless()

    def _grant(self, count: int) -> None:
        # A step is the expression `None in steps`. That stays in C until the steps run out, and
        # adds nothing to the depth of recursion.
        self.rounds += 1
        self.unspent = repeat(None, count)
        early: tuple[Iterator[Any], ...] = ()
        if self.circuits and self.rounds == 1 and count > _FIRST_LOOK:
            self.lookout = None
            early = islice(self.unspent, _FIRST_LOOK), iter(self._look, True)
        steps = self.paced(chain(*early, self.unspent, iter(self._spent, True)))
        _BUILTINS[STEPS[1]] = steps
        _BUILTINS[STEPS[4]] = islice(steps, 0, None, 4)
        _BUILTINS[STEPS[16]] = islice(steps, 0, None, 16)

    def _look(self) -> bool | None:
        """Stands in for a step, until it gives True."""
        try:
            frame = sys._getframe(1)
            lookout = self.lookout = self.lookout or self._lookout(frame)
            if lookout is None or lookout.is_done:
                self.lookout = None
                return True
            line = lookout.endless_loop(frame)
        except RecursionError:  # The program has used up the stack, which is its right.
            return True
        if line is not None:
            self.watched, self.lookout = [line], None
            self._halt_endless()
        return None

    def _lookout(self, innermost: FrameType) -> Lookout | None:
        for frame in program_frames(innermost)[:-3:-1]:  # A comprehension may have its own.
            if around := [it for it in self.circuits if it[0] <= (frame.f_lineno or 0) <= it[1]]:
                return Lookout(frame, around)
        return None

    def _halt_endless(self) -> NoReturn:
        self.halt("OutputLimit" if self.is_flooding() else "StepLimit")

    def _refuse(self) -> None:
        raise Stopped

    def _spent(self) -> None:
        if self.unspent.__length_hint__():
            return  # A step of several units straddled the start of a new round.
        if not self.watched:
            active = self._active_loops(program_frames(sys._getframe()))
            for line, _, _ in () if self.rounds else active:
                if line in self.runaways:
                    self.watched.append(line)
                    self.halt(self.runaways[line])
            if self.seconds < self.limits.patience or self.rounds < self._rounds_for(active):
                self._grant(self.limits.steps)
                return
        self.watched.append(sys._getframe(1).f_lineno)
        if len(self.watched) > _WATCHED_STEPS:
            if self.rounds >= self.limits.finite_rounds or not self._is_getting_on():
                self.halt("StepLimit")
            self.watched = []
            self._grant(self.limits.steps)

    def _rounds_for(self, active: list[Loop]) -> int:
        ending = max((loop[2] for loop in active), default=FINITE)
        if ending == FINITE:
            return self.limits.finite_rounds
        return 1 if ending == UNCHANGING else min(_OPEN_ROUNDS, self.limits.finite_rounds)

    def _is_getting_on(self) -> bool:
        """Whether a finite loop was seen to go round, which shows that the loops inside it end."""
        active = self._active_loops(program_frames(sys._getframe()))
        outer = takewhile(lambda loop: loop[2] == FINITE, active)
        return any(loop[0] in self.watched for loop in outer)

    def _active_loops(self, frames: list[FrameType]) -> list[Loop]:
        lines = dict.fromkeys(frame.f_lineno or 0 for frame in frames)
        return [loop for line in lines for loop in self.loops if loop[0] <= line <= loop[1]]

    def _loop_to_blame(self, frames: list[FrameType]) -> Loop | None:
        active = self._active_loops(frames)
        endless = [loop for loop in active if loop[2] != FINITE]
        turning = [loop for loop in endless if loop[0] in self.watched]
        unchanging = [loop for loop in endless if loop[2] == UNCHANGING]
        return next(iter(turning or unchanging[::-1] or endless[::-1] or active), None)
