"""A program's screen and keyboard, recorded as a transcript."""

from __future__ import annotations

import io
import sys
from codecs import getincrementaldecoder
from os import read, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from grader.sandbox.guest.protocol.records import Run
    from grader.sandbox.guest.runtime.clock import Clock
    from grader.sandbox.guest.runtime.meter import Meter

_PAUSE_WORDS = ("press", "hit ", "continue", "daba", "दबा")
_input: Any = input
#: The seconds that a line of input takes, where the run does not say.
_USUAL_WAIT = 1
#: Adding to a part copies it, so a program that flushes each line gets several parts.
_PART_SIZE = 16_000
_Decoder = getincrementaldecoder("utf-8")


class Console:
    """With `relay`, each part goes to a person at once, and the answers come from them."""

    def __init__(self, meter: Meter, clock: Clock) -> None:
        self.meter, self.clock = meter, clock
        self.relay: Callable[[list[Any]], str | None] | None = None
        self.parts: list[list[Any]] = []
        #: How many more characters may be printed.
        self.room = 0
        self.is_flushing = False
        #: The prompt of an `input` that is reading through the stream.
        self.prompt: str | None = None
        #: The program is ready for an `EOFError` from this `input`.
        self.expects_end = False
        self.connect()
        meter.flush_output = self.flush

    def connect(self) -> None:
        """Make new streams. The last run may have closed, wrapped or half read the old ones."""
        self.keyboard = _Keyboard(self)
        self.stdin = _text_stream(io.BufferedReader(self.keyboard))
        self.stdout = _text_stream(_Screen(self, 1))
        self.stderr = _text_stream(_Screen(self, 2), write_through=True)
        #: What the program has opened on its screen.
        self.opened: list[Any] = []
        sys.stdin, sys.stdout, sys.stderr = self.stdin, self.stdout, self.stderr
        vars(sys).update(__stdin__=self.stdin, __stdout__=self.stdout, __stderr__=self.stderr)

    def begin_run(self, run: Run) -> None:
        if self.keyboard.is_read or sys.stdout is not self.stdout or sys.stdin is not self.stdin:
            self.connect()
        self.run = run
        self.lines = list(run.input[::-1])

    def open_stream(self, number: int, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        """`open(0)`, `open(1)` or `open(2)`."""
        stream: Any = _Screen(self, number) if number else io.BufferedReader(_Keyboard(self))
        if "b" not in mode:
            stream = _text_stream(stream)
        if number:
            self.opened.append(stream)
        return stream

    def read(self, number: int, size: int, /) -> bytes:
        """`os.read`."""
        return read(number, size) if number else self.keyboard.read(size) or b""

    def write(self, number: int, data: bytes, /) -> int:
        """`os.write`."""
        return _Screen(self, number).write(data) if number in (1, 2) else write(number, data)

    def flush(self) -> int:
        """Take in what the streams hold, and give how many more characters may be printed."""
        if not self.is_flushing:
            self.is_flushing = True
            try:
                _flush(self.stdout)
                if sys.stdout is not self.stdout or self.opened:
                    # Flushing a class of the program's own would run its code.
                    for stream in sys.stdout, sys.stderr, *self.opened:
                        if type(stream) is io.TextIOWrapper:
                            _flush(stream)
            finally:
                self.is_flushing = False
        return self.room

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
            self.meter.halt("OutputLimit")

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
            waits, number = self.run.waits, len(self.run.input) - len(self.lines)
            self.clock.wait(waits[number] if number < len(waits) else _USUAL_WAIT)
            answer = self.lines.pop()
        self.parts.append(["ask", prompt, answer])
        return answer

    def next_line(self, prompt: str | None) -> str | None:
        """For `input`, which has a prompt, or for a read of the stream. None is the input's end."""
        after = self.run.after_input
        is_over = after == "end" or (after == "limit" and (prompt is None or self.expects_end))
        if is_over and not self.lines and not self.relay:
            if prompt:
                self.flush()
                self.show("out", prompt)
            return None
        answer = self.ask(prompt or "")
        if answer is None and not self.relay:
            self.meter.halt("InputLimit", prompt or "")
        return answer

    def input(self, /, *arguments: object, **options: object) -> str:
        prompt, keyboard = str(_prompt_among(arguments, options)), self.keyboard
        if sys.stdin is self.stdin and not keyboard.is_read and not self.stdin.closed:
            answer = self.next_line(prompt)
        else:
            answer = self._read_line(prompt)
        if answer is None:
            raise EOFError("EOF when reading a line")
        return answer

    def input_to_the_end(self, /, *arguments: object, **options: object) -> str:
        """`input()` under `except EOFError`. Finding no more lines is then no mistake."""
        self.expects_end = True
        try:
            return self.input(*arguments, **options)
        finally:
            self.expects_end = False

    def _read_line(self, prompt: str) -> str | None:
        """The stream may hold a part of a line, or be the program's own."""
        self.prompt = prompt
        try:
            line = sys.stdin.readline()
        finally:
            unasked, self.prompt = self.prompt, None
        print(unasked or "", end="")
        return line.removesuffix("\n") if line else None

    def pause(self, /, *arguments: object, **options: object) -> str:
        """`input()` whose result the program throws away."""
        prompt = _prompt_among(arguments, options)
        self.flush()
        before = self.parts[-1][1] if self.parts and self.parts[-1][0] == "out" else ""
        asked = (str(prompt) or before.rstrip().rpartition("\n")[2]).lower()
        if self.run.forgiving and (not self.lines or any(word in asked for word in _PAUSE_WORDS)):
            return self.ask(str(prompt), "") or ""
        return self.input(prompt)


def _prompt_among(arguments: tuple[object, ...], options: dict[str, object]) -> object:
    if options or len(arguments) > 1:
        _input(*arguments, **options)  # Raises Python's own error.
    return arguments[0] if arguments else ""


def _text_stream(buffer: Any, *, write_through: bool = False) -> io.TextIOWrapper:
    stream = io.TextIOWrapper(buffer, "utf-8", newline="\n", write_through=write_through)
    vars(stream)["mode"] = "w" if buffer.writable() else "r"
    return stream


def _flush(stream: io.TextIOWrapper) -> None:
    try:  # noqa: SIM105  This runs after every call of a check.
        stream.flush()
    except ValueError:
        pass  # The program has closed or detached it.


class _Screen(io.BufferedIOBase):
    def __init__(self, console: Console, number: int) -> None:
        self.console, self.number = console, number
        self.kind, self.name = ("out", "<stdout>") if number == 1 else ("error", "<stderr>")
        self.decoder = _Decoder("replace")

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.number

    def write(self, data: Any) -> int:
        if self.kind != "out":
            self.console.flush()
        self.console.show(self.kind, self.decoder.decode(data))
        return len(data)


class _Keyboard(io.RawIOBase):
    """Gives one line at a time, as a terminal does, so that no line is asked for too early."""

    name = "<stdin>"

    def __init__(self, console: Console) -> None:
        self.console = console
        self.is_read = False
        self.unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        self.is_read = True
        if not self.unread:
            console = self.console
            prompt, console.prompt = console.prompt, None
            if (line := console.next_line(prompt)) is not None:
                self.unread = memoryview(f"{line}\n".encode(errors="replace"))
        size = min(len(buffer), len(self.unread))
        buffer[:size], self.unread = self.unread[:size], self.unread[size:]
        return size
