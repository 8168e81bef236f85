"""The system calls that raise the wall. Their numbers are the same on every architecture."""

from __future__ import annotations

import ctypes
import os
import stat
import struct
from _functools import partial  # `functools` would be copied by every fork.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_libc = ctypes.CDLL(None, use_errno=True)

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_SIGKILL = 9
_CAPABILITY_VERSION_3, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446

_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << n for n in range(1, 6))
_MAKE_DIR, _MAKE_REG, _REFER, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_FILE_RIGHTS = _READ_FILE | _WRITE_FILE | _TRUNCATE
_READ = _READ_FILE | _READ_DIR
_WORK = _FILE_RIGHTS | _READ_DIR | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_REG | _REFER
#: How many file system rights each Landlock ABI knows. Later ones know at least 16.
_RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15}


def _checked(result: int, call: str) -> int:
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{call}: {os.strerror(number)}")
    return result


def _landlock(*arguments: int | bytes | None) -> int:
    widened = [ctypes.c_long(it) if isinstance(it, int) else it for it in arguments]
    return _checked(_libc.syscall(*widened), "Landlock")


def landlock_version() -> int:
    return _landlock(_CREATE_RULESET, None, 0, 1)


def confine_files(readable: list[str], writable: list[str]) -> None:
    """From now on, this process and its children can open nothing else."""
    handled = (1 << _RIGHTS_KNOWN.get(landlock_version(), 16)) - 1
    ruleset = _landlock(_CREATE_RULESET, struct.pack("=Q", handled), 8, 0)
    for paths, rights in (readable, _READ), (writable, _WORK):
        for path in paths:
            try:
                fd = os.open(path, os.O_PATH)
            except OSError:
                continue  # What is not there needs no rule.
            possible = handled if stat.S_ISDIR(os.fstat(fd).st_mode) else handled & _FILE_RIGHTS
            _landlock(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights & possible, fd), 0)
            os.close(fd)
    _landlock(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def drop_privileges() -> None:
    """Root keeps only the right to read what Landlock grants, wherever Python is installed."""
    _checked(_prctl(_PR_SET_NO_NEW_PRIVS, 1)(), "no_new_privs")
    header = ctypes.create_string_buffer(struct.pack("=Ii", _CAPABILITY_VERSION_3, 0))
    held = ctypes.create_string_buffer(24)
    _checked(_libc.capget(header, held), "capget")
    kept = struct.unpack_from("=I", held)[0] & _CAP_DAC_READ_SEARCH
    _checked(_libc.capset(header, struct.pack("=6I", kept, kept, 0, 0, 0, 0)), "capset")


def die_with_parent() -> None:
    _checked(prepare_dying_with_parent()(), "pdeathsig")


def load_filter(instructions: bytes) -> None:
    _checked(prepare_filter(instructions)(), "seccomp")


def prepare_dying_with_parent() -> Callable[[], int]:
    return _prctl(_PR_SET_PDEATHSIG, _SIGKILL)


def prepare_filter(instructions: bytes) -> Callable[[], int]:
    """Lay a seccomp program out once, so that a child has only to hand it over."""
    header = struct.Struct("HP")
    program = ctypes.create_string_buffer(header.size + len(instructions))
    start = ctypes.addressof(program) + header.size
    program.raw = header.pack(len(instructions) // 8, start) + instructions
    return _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.byref(program))


def _prctl(option: int, number: int, pointer: object = None) -> Callable[[], int]:
    """The call, which gives 0 if it works. Its arguments are converted now, to spare each child."""
    first, second, zero = map(ctypes.c_ulong.from_param, (option, number, 0))
    call: Callable[[], int] = partial(_libc.prctl, first, second, pointer or zero, zero, zero)
    return call
