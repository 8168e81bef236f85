"""What the sandbox is asked to do with a program."""

import time
from typing import Any, Literal

from msgspec import Struct, field


class Limits(Struct, frozen=True):
    """What the program may use, and then again what all the calls of one run may use."""

    #: Turns of loops, and calls. In one second, CPython makes at most some 170 million.
    steps: int = 200_000_000
    #: Processor seconds. Counting steps makes the very tightest loop take about twice as long.
    seconds: float = 2.5
    #: Seconds of `time.sleep` in all.
    sleep: float = 120
    #: Characters printed.
    output: int = 1 << 20


class Capture(Struct, frozen=True):
    """Something to collect once a run is over, such as a file that the program has written."""

    #: A module of `guest/captures`.
    name: str
    argument: str = ""

    @property
    def key(self) -> str:
        return f"{self.name}:{self.argument}"


class Run(Struct, frozen=True):
    """One fresh run of the program, then one evaluation of `value` for each draw."""

    input: tuple[str, ...] = ()
    #: The seconds that each line of `input` took to type. One that is not listed took a second.
    waits: tuple[float, ...] = ()
    #: What reading beyond `input` does. With "limit", `input()` meets `InputLimit`, and `sys.stdin`
    #: is at its end. With "wait" both meet the limit, and with "end" both are at the end.
    after_input: Literal["limit", "wait", "end"] = "limit"
    #: Added to the plan's seed.
    seed: int = 0
    #: Where the first random draws fall between their lowest and highest result, from 0 up to 1.
    chance: tuple[float, ...] = ()
    #: Asking for input beyond `input` ends the pupil's try-out lines, and is no fault.
    try_out: bool = False
    #: "Press Enter" needs no line of input.
    forgiving: bool = True
    given: dict[str, str] = {}
    setup: str = ""
    value: str | None = None
    #: Names for `setup` and `value`. `given` sees the first.
    draws: tuple[dict[str, Any], ...] = field(default_factory=lambda: ({},))
    #: The names in `draws` that hold encoded plain data.
    plain: tuple[str, ...] = ()
    #: Names of built-ins that mean the program's own variable or function.
    own_names: tuple[str, ...] = ()
    #: Data files that take the place of the plan's, or join them, for this run only.
    files: dict[str, bytes] = {}
    #: Carried out after the program and its calls.
    captures: tuple[Capture, ...] = ()
    #: Secret runs share no process with the others, and come after them.
    secret: bool = False
    limits: Limits = Limits()
    #: Used instead once the program has met a limit, and so has failed already.
    strained_limits: Limits = Limits(steps=100_000, seconds=0.1, output=1 << 16)


def _this_morning() -> float:
    return time.mktime((*time.localtime()[:3], 10, 30, 0, 0, 0, -1))


class Plan(Struct, frozen=True, weakref=True):
    runs: tuple[Run, ...]
    files: dict[str, bytes] = {}
    packages: tuple[str, ...] = ()
    #: Standard modules that the program is likely to import. This changes only the speed.
    modules: frozenset[str] = frozenset()
    #: All that a program draws at random follows from this.
    seed: int = 0
    #: What the clock shows as each run starts, in seconds since 1970. Whenever and wherever the
    #: plan is carried out, programs see the day on which it was made.
    started: float = field(default_factory=_this_morning)
    #: Seconds east of UTC.
    utc_offset: int = field(default_factory=lambda: time.localtime().tm_gmtoff)
    memory: int = 256 << 20
    folder: int = 16 << 20
    #: Report each run's `cost`.
    measure: bool = False
    #: Only the wall's own tests switch the policy off.
    policy: bool = True

    @property
    def given(self) -> list[str]:
        return sorted({name for run in self.runs for name in run.given})
