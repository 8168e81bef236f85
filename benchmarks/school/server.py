"""A real `grader serve` on loopback, and the processes below it."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from benchmarks.measuring import ROOT
from benchmarks.school.browser import HOST


class Card(Struct, frozen=True):
    id: int
    room: int
    form: dict[str, str]
    assigned: list[str]


def enrolled(data: Path, pupils: int, class_size: int = 40) -> list[Card]:
    command = [sys.executable, "-m", "benchmarks.school.enrolling", data, pupils, class_size]
    printed = subprocess.check_output(list(map(str, command)), cwd=ROOT, env=environment())
    return msgspec.json.decode(printed, type=list[Card])


class Server:
    """It keeps its port when it is started again. What it logs goes to the file `log`."""

    def __init__(self, data: Path, temporary: Path, log: Path) -> None:
        self.data, self.temporary, self.log = data, temporary, log
        self.port = 0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        options = ["--data", str(self.data), "--host", HOST, "--port", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [Path(sys.executable).with_name("grader"), "serve", *options],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                env=environment() | {"TMPDIR": str(self.temporary)},
            )
        for line in self.process.stdout:
            if found := re.search(r"http://[\d.]+:(\d+)/", line):
                self.port = int(found[1])
                return
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()[-2000:]}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def processor_seconds(self) -> tuple[float, float]:
        """What the server has used itself, and what its sandboxes have."""
        own = sum(_times(self.process.pid)[:2])
        return own, _with_descendants(self.process.pid) - own


def children_of(pid: int) -> list[int]:
    """The oldest first, for a process of one thread."""
    found: list[int] = []
    with suppress(OSError):
        for task in os.listdir(f"/proc/{pid}/task"):
            with suppress(OSError), open(f"/proc/{pid}/task/{task}/children") as listing:
                found += map(int, listing.read().split())
    return found


def status_of(pid: int) -> list[str]:
    """The fields of proc_pid_stat(5) from the third on, or none if the process has gone."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return []


def _with_descendants(pid: int) -> float:
    return sum(_times(pid)) + sum(map(_with_descendants, children_of(pid)))


def _times(pid: int) -> list[float]:
    """Its user and system seconds, and those of its children that have ended."""
    return [int(ticks) / os.sysconf("SC_CLK_TCK") for ticks in status_of(pid)[11:15]]


def environment() -> dict[str, str]:
    """Without the settings that could lead the server to a real database or broker."""
    return {name: value for name, value in os.environ.items() if not name.startswith("GRADER_")}
