"""What the runner is sent. Each record travels as a dictionary, without its default fields."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType
    from typing import Any

    from grader.sandbox.guest.runtime.loop_detection import ClosedLoop


def pack(record: type, /, **fields: Any) -> dict[str, Any]:
    """The dictionary that `record` is made from. Fields that it does not have are ignored."""
    defaults = vars(record)
    return {
        name: value
        for name, value in fields.items()
        if name in record.__annotations__ and (name not in defaults or value != defaults[name])
    }


class _Record:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__ = fields


class Job(_Record):
    """Some runs of one program. Most of this comes from a `grader.sandbox.plan.Plan`."""

    program: bytes
    runs: list[bytes]
    files: dict[str, bytes] = {}  # noqa: RUF012
    packages: tuple[str, ...] = ()
    seed: int = 0
    started: float
    utc_offset: int = 0
    memory: int
    folder: int
    seconds: float
    measure: bool = False
    policy: bool = True
    #: Once a limit is met the attempt has failed, and what remains gets less time.
    strained: bool = False
    #: Where the program has met limits in earlier children: see `meter`.
    runaways: dict[int, tuple[str, int]] | None = None
    live: bool = False
    #: A task's compiled modules, its programs and its payload: see `Sandbox.perform`.
    task: tuple[dict[str, bytes], list[bytes | None], Any] | None = None


class Program(_Record):
    code: CodeType
    #: Each loop's first and last line.
    loops: Sequence[tuple[int, int]] = ()
    #: The loops that `loop_detection` may watch.
    closed_loops: Sequence[ClosedLoop] = ()
    #: The top-level definitions by line, if the program may ask for input.
    definitions: Sequence[tuple[int, CodeType]] = ()
    finalizers: bool = False
    #: Whether it might touch its folder. If not, there is nothing to tidy between runs.
    reaches_out: bool = False


class Limits(_Record):
    """See `grader.sandbox.plan.Limits`."""

    steps: int
    seconds: float
    sleep: float
    output: int


class Run(_Record):
    """A `grader.sandbox.plan.Run`, with its expressions compiled."""

    input: tuple[str, ...] = ()
    waits: tuple[float, ...] = ()
    after_input: str = "limit"
    seed: int = 0
    chance: tuple[float, ...] = ()
    try_out: bool = False
    forgiving: bool = True
    given: dict[str, CodeType] = {}  # noqa: RUF012
    setup: CodeType | None = None
    value: CodeType | None = None
    draws: list[dict[str, Any]]
    plain: Sequence[str] = ()
    #: The private name of each built-in that the expressions use, and its real name.
    builtins: Sequence[tuple[str, str]] = ()
    #: The key of each result, its compiled module and its argument.
    captures: Sequence[tuple[str, CodeType, str]] = ()
    files: dict[str, bytes] = {}  # noqa: RUF012
    reaches_out: bool = False
    limits: dict[str, Any]
    strained_limits: dict[str, Any]
