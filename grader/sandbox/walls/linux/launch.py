"""Start a Linux fork server. This imports little, so a command can do it before anything else."""

import _socket
import os
import site
import sys

import grader

_BOOT = (
    "import sys; sys.path.append(sys.argv[1]); from grader.sandbox.guest.linux.server import main; "
    "main(sys.argv[2], sys.argv[3].split(), sys.argv[4:])"
)
_started_early: list["Launch"] = []


class Launch:
    """A server that is starting up, and the sockets that reach it and its children."""

    def __init__(self, packages: tuple[str, ...]) -> None:
        import fcntl  # Windows has none, and imports this module too.

        temporary = os.path.realpath(os.environ.get("TMPDIR") or "/tmp")
        self.folder = f"{temporary}/grader-{os.urandom(8).hex()}"
        os.mkdir(self.folder, 0o700)
        self.control, control = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        self.channel, self.far_channel = _socket.socketpair()
        self.jobs, jobs = _socket.socketpair()
        self.compiler, compiler = _socket.socketpair()
        # They become the server's descriptors 3 to 6, by way of numbers that none of them has.
        passed = [it.fileno() for it in (control, self.far_channel, jobs, compiler)]
        spare = max(*passed, 6) + 1
        root = os.path.dirname(os.path.dirname(os.path.abspath(grader.__file__)))
        flags = ["-S", "-s", "-P", "-X", "utf8", "-c", _BOOT]
        libraries = {name: os.environ[name] for name in os.environ.keys() & {"LD_LIBRARY_PATH"}}
        try:
            self.pid = os.posix_spawn(
                sys.executable,
                [sys.executable, *flags, root, self.folder, " ".join(packages), *_site_folders()],
                # The fixed hash seed makes the order of sets, and so verdicts, repeat.
                # Binding symbols now spares each child from doing it.
                {"PYTHONHASHSEED": "0", "LD_BIND_NOW": "1", **libraries},
                file_actions=[
                    *((os.POSIX_SPAWN_DUP2, fd, spare + n) for n, fd in enumerate(passed)),
                    *((os.POSIX_SPAWN_DUP2, spare + n, 3 + n) for n in range(len(passed))),
                    *((os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1, 2)),
                ],
                setpgroup=0,  # Ctrl+C is for the grader, which then ends these processes itself.
            )
            # The server spends its life waiting for a child, so our words reach it as a signal.
            fcntl.fcntl(control, fcntl.F_SETOWN, self.pid)
            fcntl.fcntl(control, fcntl.F_SETFL, os.O_ASYNC)
        finally:
            for far in control, jobs, compiler:
                far.close()

    def end(self) -> None:
        """End the server and its children, and remove their folder."""
        from grader.sandbox.guest.runtime import folder

        try:
            os.killpg(self.pid, 9)
            os.waitpid(self.pid, 0)
        except (ProcessLookupError, ChildProcessError):
            pass
        for near in self.control, self.channel, self.far_channel, self.jobs, self.compiler:
            near.close()
        try:
            folder.empty(self.folder)
            os.rmdir(self.folder)
        except OSError:
            pass  # A cleaner of temporary files got there first.


def _site_folders() -> list[str]:
    """Where packages are installed. The script's folder and the current one are left out."""
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    return [it for it in sys.path if it in installed or it.endswith("-packages")]


def start_early(count: int) -> None:
    """Let the first servers start while the command is still importing its own modules."""
    import atexit

    if sys.platform == "linux":
        atexit.register(_end_unused)
        try:
            _started_early.extend(Launch(()) for _ in range(count))
        except OSError:
            return  # The launch that matters will meet the same error, and report it.


def _end_unused() -> None:
    while _started_early:
        _started_early.pop().end()


def launch(packages: tuple[str, ...]) -> Launch:
    try:
        return Launch(packages) if packages else _started_early.pop()
    except IndexError:
        return Launch(packages)
