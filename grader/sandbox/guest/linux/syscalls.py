"""The system calls that are allowed behind the wall, as seccomp programs."""

from __future__ import annotations

import errno
import os

from grader.sandbox.guest.linux.seccomp import ALLOW, Rules, equals, failing, masked

_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek _llseek close dup dup2 dup3 ftruncate
    ftruncate64 fsync fdatasync stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx
    access faccessat faccessat2 getdents getdents64 getcwd chdir rmdir unlink unlinkat rename
    renameat renameat2 brk mmap mmap2 munmap mremap mprotect madvise futex futex_time64
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall setitimer
    getitimer clock_gettime clock_gettime64 clock_getres gettimeofday time times getrusage
    nanosleep clock_nanosleep clock_nanosleep_time64 sched_yield getpid getppid gettid getuid
    geteuid getgid getegid getrandom uname sysinfo exit exit_group
    """.split()  # noqa: SIM905
#: What the fork server needs, and each child gives up before it reads its job.
_SERVER_ONLY = "clone fork wait4 waitid kill prctl set_robust_list".split()  # noqa: SIM905
# F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC: no locks, leases or signals.
_FCNTL_COMMANDS = 0, 1, 2, 3, 1030
# FIONCLEX, FIOCLEX
_IOCTL_COMMANDS = 0x5450, 0x5451


def for_server() -> bytes:
    """The allow-list. Anything else, on any other architecture too, fails."""
    rules = Rules(failing(errno.EPERM))

    def allow(name: str, *conditions: bytes) -> None:
        rules.add(ALLOW, name, *conditions)

    for name in _ALLOWED + _SERVER_ONLY:
        allow(name)
    for name, flags in ("open", 1), ("openat", 2):
        # Before its third version, Landlock lets O_TRUNC empty a file that is opened for reading.
        allow(name, masked(flags, os.O_TRUNC, 0))
        for mode in os.O_WRONLY, os.O_RDWR:
            allow(name, masked(flags, os.O_ACCMODE, mode))
    for name, mode in ("mkdir", 1), ("mkdirat", 2):
        # A folder that its owner cannot enter could be neither measured nor emptied.
        allow(name, masked(mode, 0o700, 0o700))
    rules.add(failing(errno.ENOTSUP), "listxattr")  # `shutil.copy2` forgives this one.
    for command in _FCNTL_COMMANDS:
        allow("fcntl", equals(1, command))
        allow("fcntl64", equals(1, command))
    for command in _IOCTL_COMMANDS:
        allow("ioctl", equals(1, command))
    for name in "prlimit64", "sched_getaffinity":
        allow(name, equals(0, 0))
    return rules.program()


def for_child() -> bytes:
    """What a child loses on top of that."""
    rules = Rules(ALLOW)
    for name in _SERVER_ONLY:
        rules.add(failing(errno.EPERM), name)
    return rules.program()
