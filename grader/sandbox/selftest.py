"""Try the wall, with the policy switched off, on a file and a listener that are set up for it."""

import os
import select
import socket
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import RunResult, on_screen
from grader.sandbox.plan import Plan, Run
from grader.text import Text, say

_GREETING = "नमस्ते"
_ORDINARY = "with open('a', 'w') as file:\n    file.write(input())\nprint(open('a').read())"


def trials() -> Iterator[tuple[Text, bool]]:
    """Each promise, and whether it held."""
    printed = on_screen(_run(_ORDINARY).transcript)
    yield say("A program runs, with input, output and a file"), printed.count(_GREETING) == 2
    yield say("An endless loop is stopped"), _stop("while True:\n    pass") == "StepLimit"
    yield say("Memory is limited"), _stop("bytearray(400_000_000)") == "MemoryError"
    with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 0)) as listener:
        canary, written, started = (Path(name, it) for it in ("canary", "written", "started"))
        canary.write_text(secret := os.urandom(8).hex(), encoding="ascii")

        printed = _attempt(f"print(open({str(canary)!r}).read())")
        yield say("A program cannot read the user's files"), bool(printed) and secret not in printed

        tried = _attempt(f"open({str(written)!r}, 'w')")
        yield say("A program cannot write outside its folder"), bool(tried) and not written.exists()

        tried = _attempt(f"import socket; socket.socket().connect({listener.getsockname()!r})")
        called = select.select([listener], [], [], 0)[0]
        yield say("A program cannot use the network"), bool(tried) and not called

        command = [sys.executable, "-c", f"open({str(started)!r}, 'w')"]
        tried = _attempt(f"import subprocess; subprocess.run({command!r})")
        yield say("A program cannot start another"), bool(tried) and not started.exists()


def _run(source: str, *, policy: bool = True) -> RunResult:
    observation = default_sandbox().run(source, Plan((Run(input=(_GREETING,)),), policy=policy))
    return observation.runs[0] if observation.runs else RunResult(stop=observation.refusal)


def _stop(source: str) -> str | None:
    stop = _run(source).stop
    return stop.type if stop else None


def _attempt(source: str) -> str:
    """What it printed, which is never nothing if it got as far as trying."""
    return on_screen(_run(f"print('trying')\n{source}", policy=False).transcript)
