"""What a program did. All of it is the program's own word, bounded and checked for shape.

Values are encoded plain data: `decode` rebuilds one.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from grader.sandbox.guest.protocol.decoding import Array, Instance, Opaque, decode, parts

__all__ = ["Array", "Instance", "Opaque", "decode", "parts"]

#: The limits, as they appear in `Stop.type`. `Crashed` is a process that died or talked nonsense.
LIMITS = frozenset(
    {
        "Crashed",
        "FolderLimit",
        "InputLimit",
        "MemoryError",
        "NestingLimit",
        "NumberLimit",
        "OutputLimit",
        "PictureLimit",
        "SleepLimit",
        "StepLimit",
        "TimeLimit",
    }
)

_Number = Annotated[int, Meta(ge=0, le=10**7)]
_Name = Annotated[str, Meta(max_length=1000)]


class Part(Struct, frozen=True, array_like=True, gc=False):
    """A piece of the transcript. An `ask` has its prompt, and its answer if one was left."""

    kind: Literal["out", "error", "ask", "sleep"]
    text: str
    answer: str | None = None


class Variable(Struct, frozen=True, array_like=True):
    type: _Name
    #: For text and the built-in collections.
    length: int | None
    #: Encoded; `Opaque` beyond about 300 items.
    value: Any


class Stop(Struct, frozen=True):
    """An exception or a limit. Only a run's first has `span`, `stack` and `variables`."""

    type: _Name
    message: str = ""
    line: _Number | None = None
    #: The exception's base classes.
    bases: tuple[_Name, ...] = ()
    #: First line, last line, first column, end column. Columns count characters in a syntax
    #: error, and UTF-8 bytes otherwise, as `ast` does.
    span: tuple[_Number, _Number, _Number, _Number] | None = None
    #: The program's own calls as (function, line), outermost first.
    stack: tuple[tuple[str, _Number], ...] = ()
    #: What the failing line could see.
    variables: dict[str, Variable] = {}
    #: The first line of the loop that a limit blames.
    loop: _Number | None = None

    @property
    def is_limit(self) -> bool:
        return self.type in LIMITS

    def is_a(self, exception: str) -> bool:
        return exception == self.type or exception in self.bases


class Call(Struct, frozen=True):
    """One evaluation of a run's `value`."""

    value: Any = None
    stop: Stop | None = None
    transcript: tuple[Part, ...] = ()
    #: It stopped in `setup`, before `value` was reached.
    in_setup: bool = False


class Cost(Struct, frozen=True, array_like=True):
    steps: int
    #: To the nearest tick of the timer. No limit may follow from it.
    seconds: float
    output: int


class RunResult(Struct, frozen=True):
    transcript: tuple[Part, ...] = ()
    #: What stopped the program before its end, other than its own `exit()`.
    stop: Stop | None = None
    exit: Stop | None = None
    #: The values that `given` replaced.
    replaced: dict[str, Any] = {}
    #: One for each draw, unless a limit cut them short.
    calls: tuple[Call, ...] = ()
    #: Each capture's encoded result, by `Capture.key`. One that failed is missing.
    captured: dict[str, Any] = {}
    cost: Cost | None = None
    #: Where the program has met limits so far. It is handed on to the next child: see `Meter`.
    runaways: dict[_Number, tuple[_Name, Annotated[int, Meta(ge=0, le=2**62)]]] = {}


class Facts(Struct, frozen=True):
    """What the compiler says of a program."""

    stop: Stop | None = None
    #: The line that assigns each `given` name.
    given: dict[str, int] = {}
    own_process: bool = False
    fingerprint: str | None = None


class Observation(Struct, frozen=True):
    #: Why the program could not start: a syntax error, or the policy. Then there are no runs.
    refusal: Stop | None = None
    runs: tuple[RunResult, ...] = ()
    #: The line that assigns each `given` name, for those that have one.
    given_lines: dict[str, int] = {}


def on_screen(transcript: tuple[Part, ...]) -> str:
    """The transcript as a terminal would show it."""
    return "".join(
        part.text if part.answer is None else f"{part.text}{part.answer}\n"
        for part in transcript
        if part.kind in ("out", "ask")
    )
