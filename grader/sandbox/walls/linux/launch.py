"""Start a Linux fork server. This imports little, so a command can do it before anything else."""

import os
import site
import socket
import sys
import time

import grader

_BOOT = (
    "import sys; sys.path.append(sys.argv[1]); from grader.sandbox.guest.linux.server import main; "
    "main(sys.argv[2], sys.argv[3].split(), sys.argv[4:])"
)
_FOLDER_PREFIX = "grader-worker-"
#: A folder that is younger may be about to get its lock.
_NEW_SECONDS = 60


class Launch:
    """A server that is starting up, and the sockets that reach it and its children."""

    def __init__(self, packages: tuple[str, ...]) -> None:
        import fcntl  # Windows has none, and imports this module too.

        temporary = os.path.realpath(os.environ.get("TMPDIR") or "/tmp")
        self.folder = f"{temporary}/{_FOLDER_PREFIX}{os.urandom(8).hex()}"
        os.mkdir(self.folder, 0o700)
        self.lock: int | None = os.open(self.folder, os.O_RDONLY)
        _lock(self.lock)
        self.control, control = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self.channel, self.far_channel = socket.socketpair()
        self.jobs, jobs = socket.socketpair()
        self.compiler, compiler = socket.socketpair()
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
        _remove_abandoned(temporary)

    def end(self) -> None:
        """End the server and its children, and remove their folder."""
        try:
            os.killpg(self.pid, 9)
            os.waitpid(self.pid, 0)
        except (ProcessLookupError, ChildProcessError):
            pass
        for near in self.control, self.channel, self.far_channel, self.jobs, self.compiler:
            near.close()
        _remove(self.folder)
        if self.lock is not None:
            os.close(self.lock)
            self.lock = None


def _lock(folder: int) -> bool:
    """False if a living grader holds it, or if the file system has no locks."""
    import fcntl

    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def _remove(path: str) -> None:
    from grader.sandbox.guest.runtime import folder

    try:
        folder.empty(path)
        os.rmdir(path)
    except OSError:
        pass  # A cleaner of temporary files got there first.


def _remove_abandoned(temporary: str) -> None:
    """A grader that is killed cannot remove its folders, and the wall stops its servers from it."""
    try:
        names = [it for it in os.listdir(temporary) if it.startswith(_FOLDER_PREFIX)]
    except OSError:
        return
    for name in names:
        try:
            folder = os.open(f"{temporary}/{name}", os.O_DIRECTORY | os.O_NOFOLLOW)
        except OSError:
            continue
        status = os.fstat(folder)
        is_old = status.st_mtime < time.time() - _NEW_SECONDS
        if is_old and status.st_uid == os.geteuid() and _lock(folder):
            _remove(f"{temporary}/{name}")
        os.close(folder)


def _site_folders() -> list[str]:
    """Where packages are installed. The script's folder and the current one are left out."""
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    return [it for it in sys.path if it in installed or it.endswith("-packages")]


def launch_early(count: int) -> list[Launch]:
    """Servers for `Walls.launches`. They start while the command imports its own modules."""
    launches: list[Launch] = []
    try:
        while sys.platform == "linux" and len(launches) < count:
            launches.append(Launch(()))
    except OSError:
        pass  # The launch that matters will meet the same error, and report it.
    return launches
