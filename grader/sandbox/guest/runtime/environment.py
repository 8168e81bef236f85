"""What a program finds around it: the policy on imports, `sleep`, and a stack of its own."""

from __future__ import annotations

import builtins
import os
import sys
import time

from grader.sandbox.guest import allowed_modules
from grader.sandbox.guest.allowed_modules import COMPANIONS
from grader.sandbox.guest.protocol.names import OPERANDS, POWER
from grader.sandbox.guest.runtime import file_names
from grader.sandbox.guest.runtime.randomness import Randomness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from grader.sandbox.guest.protocol.records import Job
    from grader.sandbox.guest.runtime.clock import Clock
    from grader.sandbox.guest.runtime.console import Console
    from grader.sandbox.guest.runtime.meter import Meter

RECURSION_LIMIT = 1000
MAX_POWER_BITS = 4_000_000

_import = builtins.__import__
_sleep = time.sleep
_set_recursion_limit = sys.setrecursionlimit
_get_recursion_limit = sys.getrecursionlimit
_REAL_OS = {
    name: getattr(os, name)
    for name in ("system", "_exit", "chmod", "utime", "read", "write")
    if hasattr(os, name)
}
#: School programs give these to set up the screen, as `chcp 65001` does for Hindi on Windows.
_SCREEN_COMMANDS = "chcp", "clear", "cls", "color", "pause", "title"
#: A smaller exponent needs a base that is huge already.
_SAFE_EXPONENT = 100


class NotAllowed(ImportError):
    """The policy's refusal. It is an ImportError so that `try: import x` works as usual."""


class Environment:
    def __init__(self, folder: str, meter: Meter, console: Console, clock: Clock) -> None:
        self.folder = folder
        self.meter = meter
        self.console = console
        self.own_modules: set[str] = set()
        self.clock = clock
        self.randomness = Randomness()
        self.depth = 0

        vars(builtins).update(
            {POWER: self.power, OPERANDS: self.operands, "exit": _exit, "quit": _exit},
            __import__=self.imported,
            input=console.input,
            help=_help,
        )
        vars(sys).update(
            argv=["main.py"],
            setrecursionlimit=lambda limit: _set_recursion_limit(limit + self.depth),
            getrecursionlimit=lambda: _get_recursion_limit() - self.depth,
        )
        sys.path.insert(0, folder)
        file_names.install(folder, console.open_stream)
        time.sleep = self.sleep
        vars(os).update(system=_system, _exit=_exit, read=console.read, write=console.write)
        vars(os).update({name: self.skipped_inside(name) for name in ("chmod", "utime")})

    def take_job(self, job: Job, depth: int) -> None:
        """Take on a job whose code has `depth` of our own calls beneath it."""
        self.policy = job.policy
        self.packages = job.packages
        self.clock.take_job(job)
        self.depth = depth
        _set_recursion_limit(RECURSION_LIMIT + depth)
        if not self.policy:
            vars(os).update(_REAL_OS)
            time.sleep = _sleep

    def prefer_modules_among(self, files: dict[str, bytes]) -> None:
        """An exercise's own `statistics.py` wins, whatever the fork server has imported."""
        for name in files:
            if name.endswith(".py") and name[:-3] in allowed_modules.WORTH_PRELOADING:
                sys.modules.pop(name[:-3], None)

    def renew(self) -> None:
        """Undo what a run may have done through `sys`, or by importing from its folder."""
        _set_recursion_limit(RECURSION_LIMIT + self.depth)
        for name in self.own_modules:
            sys.modules.pop(name, None)
        sys.path_importer_cache.pop(self.folder, None)
        self.console.connect()

    def imported(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        caller = sys._getframe(1).f_globals
        ours = caller.get("__name__") == "__main__" or caller.get("__name__") in self.own_modules
        # C code imports what it needs with a list here; a statement never does.
        if not ours or level or type(fromlist) is list:
            return _import(name, globals, locals, fromlist, level)
        package = name.partition(".")[0]
        declared = any(it in self.packages for it in (package, COMPANIONS.get(package)))
        if package not in allowed_modules.ALLOWED and not declared:
            path = os.path.join(self.folder, package)
            if os.path.exists(path + ".py") or os.path.isdir(path):
                self.own_modules.update((package, name))
            elif self.policy and package in sys.stdlib_module_names:
                raise NotAllowed(f"import {package}", name=package)
            elif self.policy:
                raise ModuleNotFoundError(f"No module named {package!r}", name=package)
        module = _import(name, globals, locals, fromlist, level)
        self.randomness.seed_modules()
        self.clock.adopt_datetime()
        if package == "getpass" and package not in self.own_modules:
            vars(module)["getpass"] = self.getpass
        return module

    def getpass(self, prompt: str = "Password: ", stream: Any = None) -> str:
        """Ask as `input` does. Python's own finds no terminal, and warns with its file's path."""
        return self.console.input(prompt)

    def skipped_inside(self, name: str) -> Callable[..., None]:
        """The wall lets no mode or time be set, but `shutil.copy` expects to set its copy's."""

        def set_metadata(path: Any, *arguments: Any, **options: Any) -> None:
            if not os.path.abspath(path).startswith(self.folder + os.sep):
                _REAL_OS[name](path, *arguments, **options)
            os.stat(path)

        return set_metadata

    def sleep(self, seconds: Any, /) -> None:
        """Wait only for a person. For a check, move the clocks on instead."""
        if not (isinstance(seconds, float) or hasattr(seconds, "__index__")) or not seconds >= 0:
            _sleep(seconds)  # Raises Python's own error.
        meter = self.meter
        meter.slept += seconds
        if meter.slept > meter.limits.sleep or meter.stop is not None:
            meter.halt("SleepLimit", str(seconds))
        if self.console.relay:
            self.console.flush()
            self.console.relay(["sleep", str(seconds)])
        self.clock.wait(float(seconds))

    def power(self, base: Any, exponent: Any) -> Any:
        if type(exponent) is int and exponent > _SAFE_EXPONENT:
            self.operands(base, exponent)
        return base**exponent

    def operands(self, base: Any, exponent: Any) -> tuple[Any, Any]:
        """The same two, unless their power would keep the processor busy for many seconds."""
        whole = type(base) is int and type(exponent) is int
        if whole and (abs(base).bit_length() - 1) * exponent > MAX_POWER_BITS and base:
            self.meter.halt("NumberLimit")
        return base, exponent


def _exit(code: object = None) -> NoReturn:
    raise SystemExit(code)


def _help(*subject: Any) -> None:
    import pydoc

    pydoc.Helper(sys.stdin, sys.stdout)(*subject)


def _system(command: str) -> int:
    """Runs nothing. A command that only sets up the screen can be skipped."""
    words = command.lower().replace(">", " ").split()
    if words and words[0] not in _SCREEN_COMMANDS:
        raise NotAllowed("os.system")
    return 0
