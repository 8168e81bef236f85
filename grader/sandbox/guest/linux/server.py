"""The fork server: walled once, then one fresh child for each job.

It starts clean and never reads a job, so its memory, which every child inherits, holds no
solution and no pupil's code. Its one sibling is the compiler.
"""

from __future__ import annotations

import _signal  # `signal` only adds enums, which every fork would have to copy.
import faulthandler
import gc
import marshal
import os
import resource
import sys
from _signal import ITIMER_PROF, ITIMER_VIRTUAL, setitimer
from marshal import loads
from os import _exit, close, getpid, getppid  # Programs get another `os._exit`.
from resource import RLIMIT_AS, RLIMIT_FSIZE, setrlimit

from grader.sandbox.guest import allowed_modules, library
from grader.sandbox.guest.linux import grants, kernel, prefork
from grader.sandbox.guest.protocol import framing
from grader.sandbox.guest.protocol.framing import receive
from grader.sandbox.guest.protocol.records import Job
from grader.sandbox.guest.runtime import folder as working_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

#: How long after its time limit a program that is stuck inside C is given up on.
_GRACE_SECONDS = 0.1
_TICK_SECONDS = 0.01
_OPEN_FILES = 1024
#: The launcher's sockets: the server's own, a child's results, a child's job, and the compiler's.
_CONTROL, _CHANNEL, _JOBS, _COMPILING = 3, 4, 5, 6
# The launcher added one entry, to find this package.
_STANDARD_PATH = [library.FOLDER, *sys.path[:-1]]
_COMPILER_MEMORY = 1 << 30
_PRELOADED = ("math", "collections", "itertools", "operator")


def main(folder: str, packages: list[str], site: list[str]) -> None:
    os.closerange(_COMPILING + 1, os.sysconf("SC_OPEN_MAX"))
    os.environ.clear()
    os.umask(0o077)
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)  # Or it would pass for the program's exception.
    setrlimit(resource.RLIMIT_CORE, (0, 0))
    filters, filters_end = os.pipe()
    if (compiler := os.fork()) == 0:
        for fd in _CONTROL, _CHANNEL, _JOBS, filters:
            close(fd)
        _serve_compiler(filters_end, site)
    for fd in _COMPILING, filters_end:
        close(fd)
    try:
        readable = grants.python(site) + (_preload(packages, site) if packages else [])
        for name in (*_PRELOADED, "grader.sandbox.guest.runtime.runner"):
            __import__(name)
        sys.path[:] = _STANDARD_PATH + (site if packages else [])
        for_server, for_child = loads(receive(filters))
        close(filters)
        if not for_server:
            raise OSError(for_child)
        with open("/proc/self/statm") as sizes:
            own_memory = int(sizes.read().split()[0]) * resource.getpagesize()
        kernel.drop_privileges()
        kernel.confine_files([*readable, library.FOLDER], writable=[folder, os.devnull])
        kernel.load_filter(for_server)
    except EOFError:
        return  # The compiler was killed. Our silence has the grader start another worker.
    except Exception as error:  # Whatever other cause, the grader must hear it.
        os.write(_CONTROL, f"{type(error).__name__}: {error}".encode())
        return
    os.write(_CONTROL, b"%d" % compiler)
    _Server(folder, for_child, own_memory).serve()


def _preload(packages: list[str], site: list[str]) -> list[str]:
    threads = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
    os.environ.update(dict.fromkeys(threads, "1"), JOBLIB_MULTIPROCESSING="0")
    sys.path += site
    readable = grants.packages(packages)
    grants.hide_other_packages(site, readable)
    for package in packages:
        for name in (package, *allowed_modules.PRELOADED_WITH.get(package, ())):
            __import__(name)
    if "sklearn" in packages:
        # Its first fit looks in /proc for the libraries whose threads it controls, and remembers.
        sys.modules["sklearn.cluster"].KMeans(1).fit([[0.0], [1.0]])
    if "matplotlib" in packages:
        charts = sys.modules[allowed_modules.ADAPTERS["matplotlib"]]
        charts.warm_up()
        readable += charts.FONT_FILES
    return readable


def _serve_compiler(filters: int, site: list[str]) -> NoReturn:
    """Build the seccomp programs, to spare the server their library; then compile programs."""
    try:
        kernel.die_with_parent()
        sys.path += site
        try:
            from grader.sandbox.guest.linux import syscalls

            programs = syscalls.for_server(), syscalls.for_child()
        except Exception as error:
            framing.write_all(filters, framing.framed(marshal.dumps((b"", f"seccomp: {error}"))))
            raise
        framing.write_all(filters, framing.framed(marshal.dumps(programs)))
        close(filters)
        import unicodedata  # noqa: F401  The parser imports it on meeting a name in Hindi.

        from grader.sandbox.guest.compile import compiler

        compiler.prepare()
        setrlimit(RLIMIT_AS, (_COMPILER_MEMORY, _COMPILER_MEMORY))
        kernel.drop_privileges()
        kernel.confine_files([], writable=[])
        for program in programs:
            kernel.load_filter(program)
        gc.freeze()
        gc.set_threshold(50_000)  # Syntax trees hold no cycles.
        while True:
            answers = map(compiler.answer, loads(receive(_COMPILING)))
            framing.write_all(_COMPILING, framing.framed(b"".join(map(framing.framed, answers))))
    finally:
        _exit(0)


class _Server:
    def __init__(self, folder: str, rules: bytes, own_memory: int) -> None:
        from grader.sandbox.guest.runtime.runner import Runner

        self.folder = folder
        self.die_with_parent = kernel.prepare_dying_with_parent()
        self.load_rules = kernel.prepare_filter(rules)
        self.own_memory = own_memory
        self.pid = getpid()
        self.child = 0
        self.ticked = 0.0
        self.runner = Runner(
            folder,
            lambda data: framing.write_all(_CHANNEL, data),
            lambda: loads(receive(_CHANNEL)),
        )
        open_files = min(_OPEN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        setrlimit(resource.RLIMIT_NOFILE, (open_files, open_files))
        _signal.signal(_signal.SIGPROF, self.tick)
        # Python's own handlers wait for C code to return. This one writes the stack at once.
        faulthandler.register(_signal.SIGVTALRM, _CHANNEL, all_threads=False)
        _signal.signal(_signal.SIGIO, self.hear)
        prefork.warm(self.runner)

    def serve(self) -> None:
        """Keep one child ready. To name a new one is also to say that the last is gone."""
        last = 0
        try:
            while True:
                if (child := os.fork()) == 0:
                    self.be_child()
                self.child = child
                os.write(_CONTROL, b"%d" % child)
                os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
                # Until now the grader might have looked at the one before, or sent it a signal.
                if last:
                    os.waitpid(last, 0)
                last = child
        finally:
            _signal.signal(_signal.SIGIO, _signal.SIG_IGN)
            if self.child:
                os.kill(self.child, _signal.SIGKILL)
                os.waitpid(self.child, 0)
            working_folder.empty(self.folder)

    def hear(self, *_: object) -> None:
        """The grader has gone, or names modules for the next child to inherit."""
        if not (names := os.read(_CONTROL, 4096).decode().split()):
            raise SystemExit
        prefork.preload(self.runner, names, _STANDARD_PATH)
        os.kill(self.child, _signal.SIGKILL)

    def be_child(self) -> NoReturn:
        """Give up what only the server needs, then wait for one job and carry it out."""
        try:
            close(_CONTROL)
            if self.die_with_parent() or self.load_rules() or getppid() != self.pid:
                _exit(0)
            meant_for, fields = loads(receive(_JOBS))
            close(_JOBS)
            if meant_for == getpid():
                job = Job(fields)
                memory, file_size = self.own_memory + job.memory, job.folder + 1
                setrlimit(RLIMIT_AS, (memory, memory))
                setrlimit(RLIMIT_FSIZE, (file_size, file_size))
                setitimer(ITIMER_PROF, _TICK_SECONDS, _TICK_SECONDS)
                setitimer(ITIMER_VIRTUAL, job.seconds + _GRACE_SECONDS)
                self.runner.carry_out(job)
        finally:
            _exit(0)

    def tick(self, *_: object) -> None:
        """Python is still answering, so put off the alarm for being stuck in C."""
        meter = self.runner.meter
        last, self.ticked = self.ticked, sum(resource.getrusage(resource.RUSAGE_SELF)[:2])
        elapsed = self.ticked - last
        left = max(meter.limits.seconds - meter.seconds - elapsed, 0)
        setitimer(ITIMER_VIRTUAL, left + _GRACE_SECONDS)
        meter.tick(elapsed)
