"""What the runner is sent. Each record travels as a tuple, in the order of its fields.

Dictionaries would be simpler, but each key that a child unpacks costs it a copied page.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any


def pack(record: type, /, **fields: Any) -> tuple[Any, ...]:
    """The tuple that `record` is made from. Every field must be given, and others are ignored."""
    return tuple(map(fields.__getitem__, record.__annotations__))


class Job:
    program: bytes
    runs: list[bytes]
    files: dict[str, bytes]
    packages: tuple[str, ...]
    seed: int
    started: float
    utc_offset: int
    memory: int
    folder: int
    seconds: float
    measure: bool
    policy: bool
    #: Once a limit is met the attempt has failed, and what remains gets less time.
    strained: bool
    #: Where the program has met limits in earlier children: see `meter`.
    runaways: dict[int, tuple[str, int]]
    live: bool
    #: A task's compiled modules, its programs and its payload: see `tasks`.
    task: tuple[dict[str, bytes], list[bytes | None], Any] | None

    def __init__(self, fields: tuple[Any, ...]) -> None:
        self.program, self.runs, self.files, self.packages, self.seed = fields[:5]
        self.started, self.utc_offset, self.memory, self.folder, self.seconds = fields[5:10]
        self.measure, self.policy, self.strained, self.runaways, self.live, self.task = fields[10:]


class Program:
    code: CodeType
    #: Each loop's first and last line.
    loops: list[tuple[int, int]]
    #: The loops that `loop_detection` may watch.
    closed_loops: list[tuple[int, int, tuple[str, ...], tuple[str, ...]]]
    #: The top-level definitions by line, if the program may ask for input.
    definitions: list[tuple[int, CodeType]]
    finalizers: bool
    #: Whether it might touch its folder. If not, there is nothing to tidy between runs.
    reaches_out: bool

    def __init__(self, fields: tuple[Any, ...]) -> None:
        self.code, self.loops, self.closed_loops = fields[:3]
        self.definitions, self.finalizers, self.reaches_out = fields[3:]


class Limits:
    """See `grader.sandbox.plan.Limits`."""

    steps: int
    seconds: float
    sleep: float
    output: int

    def __init__(self, fields: tuple[Any, ...]) -> None:
        self.steps, self.seconds, self.sleep, self.output = fields


class Run:
    """A `grader.sandbox.plan.Run`, with its expressions compiled."""

    input: tuple[str, ...]
    waits: tuple[float, ...]
    after_input: str
    seed: int
    chance: tuple[float, ...]
    try_out: bool
    forgiving: bool
    given: dict[str, CodeType]
    setup: CodeType | None
    value: CodeType | None
    draws: list[dict[str, Any]]
    plain: list[str]
    #: The private name of each built-in that the expressions use, and its real name.
    builtins: list[tuple[str, str]]
    #: The key of each result, its compiled module and its argument.
    captures: list[tuple[str, CodeType, str]]
    files: dict[str, bytes]
    reaches_out: bool
    limits: tuple[Any, ...]
    strained_limits: tuple[Any, ...]

    def __init__(self, fields: tuple[Any, ...]) -> None:
        self.input, self.waits, self.after_input, self.seed, self.chance = fields[:5]
        self.try_out, self.forgiving, self.given, self.setup, self.value = fields[5:10]
        self.draws, self.plain, self.builtins, self.captures, self.files = fields[10:15]
        self.reaches_out, self.limits, self.strained_limits = fields[15:]
