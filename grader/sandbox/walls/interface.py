"""What every kind of wall provides."""

from collections.abc import Callable
from typing import Any, Protocol

from msgspec import Struct

MAX_RESULT_BYTES = 12 << 20
#: SIGHUP, SIGINT, SIGQUIT, SIGKILL and SIGTERM. No fault or limit raises one, so a child that dies
#: of it was ended by an administrator, a shutdown or the machine's lack of memory.
OUTSIDE_SIGNALS = 1, 2, 3, 9, 15

#: Takes a live program's message, and gives the reply to send if it needs one.
Listener = Callable[[bytes], bytes | None]


class WorkerBrokenError(Exception):
    """The wall's own machinery failed. The job can be tried again on a new worker."""


class Outcome(Struct, frozen=True):
    #: The runner's lines of JSON, one for each run that it finished.
    lines: list[bytes]
    #: The limit to blame if some are missing.
    ending: str = "Crashed"
    #: The program's calls as (function, line), outermost first, if it was stuck inside C code.
    stack: tuple[tuple[str, int], ...] = ()


class Worker(Protocol):
    """A place where programs run, one at a time, each in a fresh process or instance."""

    #: Compiled code is shared between workers of one kind only.
    kind: str

    def compile(self, requests: list[dict[str, Any]]) -> list[bytes]:
        """Answer each with `guest.compiler`, away from any process that runs a program."""

    def run(self, job: dict[str, Any], listener: Listener | None) -> Outcome:
        """Give a job to `guest.runner`, and hold it to the limits that the job states."""

    def close(self) -> None: ...
