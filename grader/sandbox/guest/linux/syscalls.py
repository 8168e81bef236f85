"""The system calls that are allowed behind the wall, as seccomp programs."""

from __future__ import annotations

import errno
import os

import pyseccomp as seccomp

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
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: object) -> None:
        rules.add_rule(seccomp.ALLOW, name, *conditions)

    for name in _ALLOWED + _SERVER_ONLY:
        allow(name)
    for name, flags in ("open", 1), ("openat", 2):
        # Before its third version, Landlock lets O_TRUNC empty a file that is opened for reading.
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in os.O_WRONLY, os.O_RDWR:
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    for name, mode in ("mkdir", 1), ("mkdirat", 2):
        # A folder that its owner cannot enter could be neither measured nor emptied.
        allow(name, seccomp.Arg(mode, seccomp.MASKED_EQ, 0o700, 0o700))
    rules.add_rule(seccomp.ERRNO(errno.ENOTSUP), "listxattr")  # `shutil.copy2` forgives this one.
    for command in _FCNTL_COMMANDS:
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
        allow("fcntl64", seccomp.Arg(1, seccomp.EQ, command))
    for command in _IOCTL_COMMANDS:
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, command))
    for name in "prlimit64", "sched_getaffinity":
        allow(name, seccomp.Arg(0, seccomp.EQ, 0))
    return _exported(rules)


def for_child() -> bytes:
    """What a child loses on top of that."""
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for name in _SERVER_ONLY:
        rules.add_rule(seccomp.ERRNO(errno.EPERM), name)
    return _exported(rules)


def _exported(rules: seccomp.SyscallFilter) -> bytes:
    # A filter is at most 32 KB, so the pipe holds it. conda's Python has no `os.memfd_create`.
    reading, writing = os.pipe()
    with open(writing, "wb") as file:
        rules.export_bpf(file)
    with open(reading, "rb") as file:
        return file.read()
