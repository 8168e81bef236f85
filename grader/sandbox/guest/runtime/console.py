"""A program's screen and keyboard, recorded as a transcript."""

from __future__ import annotations

import io
import sys
from codecs import getincrementaldecoder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grader.sandbox.guest.runtime.meter import Meter

_PAUSE_WORDS = ("press", "hit ", "continue", "daba", "दबा")
_input: Any = input
_FLOOD = 10_000
#: Adding to a part copies it, so a program that flushes each line gets several parts.
_PART_SIZE = 16_000
_Decoder = getincrementaldecoder("utf-8")


class Console:
    """With `relay`, each part goes to a person at once, and the answers come from them."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.relay: Callable[[list[Any]], str | None] | None = None
        self.parts: list[list[Any]] = []
        #: How many more characters may be printed.
        self.room = 0
        self.stdin = _Keyboard(self)
        self.connect()
        meter.before_stop = self.flush
        meter.is_flooding = lambda: meter.limits.output - self.room > _FLOOD

    def connect(self) -> None:
        self.stdout = _text_stream(_Screen(self, "out"), write_through=False)
        self.stderr = _text_stream(_Screen(self, "error"), write_through=True)
        vars(sys).update(__stdout__=self.stdout, __stderr__=self.stderr, __stdin__=self.stdin)

    def open(self, lines: tuple[str, ...], forgiving: bool) -> None:
        """Begin a run. `forgiving` lets "Press Enter" pass without using up a line."""
        self.lines = list(lines[::-1])
        self.forgiving = forgiving
        if self.stdout.closed:
            self.connect()
        sys.stdout, sys.stderr, sys.stdin = self.stdout, self.stderr, self.stdin

    def flush(self) -> None:
        try:  # noqa: SIM105  This runs after every call of a check.
            self.stdout.flush()
        except ValueError:
            pass  # The program has closed it.

    def take(self) -> list[list[Any]]:
        """The transcript since the last call."""
        self.flush()
        parts, self.parts = self.parts, []
        return parts

    def show(self, kind: str, text: str) -> None:
        if self.meter.stop is not None:
            return
        part = [kind, text[: max(self.room, 0)]]
        if self.relay:
            self.relay(part)
        elif self.parts and self.parts[-1][0] == kind and len(self.parts[-1][1]) < _PART_SIZE:
            self.parts[-1][1] += part[1]
        else:
            self.parts.append(part)
        self._spend(len(text))

    def _spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            self.meter.before_stop = bool
            try:
                self.meter.halt("OutputLimit")
            finally:
                self.meter.before_stop = self.flush

    def ask(self, prompt: str, answer: str | None = None) -> str | None:
        """The next line typed, or None when there is none."""
        if self.meter.stop is not None:
            self.meter.halt("InputLimit")
        self.flush()
        self._spend(len(prompt) + 8)
        if self.relay:
            answer = self.relay(["ask", prompt])
            self.meter.start(self.meter.limits)  # A person is there: the program is not stuck.
            return answer
        if answer is None and self.lines:
            answer = self.lines.pop()
        self.parts.append(["ask", prompt, answer])
        return answer

    def input(self, /, *arguments: object, **options: object) -> str:
        prompt = _prompt_among(arguments, options)
        if sys.stdin is not self.stdin:  # The program has put its own stream there.
            print(prompt, end="")
            line = sys.stdin.readline()
            answer = line.removesuffix("\n") if line else None
        else:
            answer = self.ask(str(prompt))
            if answer is None and not self.relay:
                self.meter.halt("InputLimit", str(prompt))
        if answer is None:
            raise EOFError("EOF when reading a line")
        return answer

    def pause(self, /, *arguments: object, **options: object) -> str:
        """`input()` whose result the program throws away."""
        prompt = _prompt_among(arguments, options)
        self.flush()
        before = self.parts[-1][1] if self.parts and self.parts[-1][0] == "out" else ""
        asked = (str(prompt) or before.rstrip().rpartition("\n")[2]).lower()
        if self.forgiving and (not self.lines or any(word in asked for word in _PAUSE_WORDS)):
            return self.ask(str(prompt), "") or ""
        return self.input(prompt)


def _prompt_among(arguments: tuple[object, ...], options: dict[str, object]) -> object:
    if options or len(arguments) > 1:
        _input(*arguments, **options)  # Raises Python's own error.
    return arguments[0] if arguments else ""


def _text_stream(screen: Any, *, write_through: bool) -> io.TextIOWrapper:
    return io.TextIOWrapper(screen, "utf-8", newline="\n", write_through=write_through)


class _Screen(io.BufferedIOBase):
    def __init__(self, console: Console, kind: str) -> None:
        self.console = console
        self.kind = kind
        self.name = "<stdout>" if kind == "out" else "<stderr>"
        self.decoder = _Decoder("replace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.kind != "out":
            self.console.flush()
        self.console.show(self.kind, self.decoder.decode(data))
        return len(data)


class _Keyboard(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, console: Console) -> None:
        self.console = console

    def readable(self) -> bool:
        return True

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        console = self.console
        answer = console.ask("") if console.lines or console.relay else None
        return "" if answer is None else answer + "\n"

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))
