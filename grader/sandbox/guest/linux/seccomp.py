"""Have libseccomp turn rules into a program. The numbers are those of its `seccomp.h`."""

from __future__ import annotations

import ctypes
import os
import struct

ALLOW = 0x7FFF0000
_ERRNO = 0x00050000
_EQ, _MASKED_EQ = 4, 7
_COMPARISON = struct.Struct("=IIQQ")

_library = ctypes.CDLL("libseccomp.so.2")
_library.seccomp_init.restype = ctypes.c_void_p


def failing(number: int) -> int:
    """The action that makes a call fail with this errno."""
    return _ERRNO | number


def equals(argument: int, value: int) -> bytes:
    return _COMPARISON.pack(argument, _EQ, value, 0)


def masked(argument: int, mask: int, value: int) -> bytes:
    return _COMPARISON.pack(argument, _MASKED_EQ, mask, value)


class Rules:
    def __init__(self, otherwise: int) -> None:
        self._context = ctypes.c_void_p(_library.seccomp_init(otherwise))

    def add(self, action: int, name: str, *conditions: bytes) -> None:
        call = _library.seccomp_syscall_resolve_name(name.encode())
        rule = action, call, len(conditions), b"".join(conditions)
        _checked(_library.seccomp_rule_add_array(self._context, *rule), name)

    def program(self) -> bytes:
        # A program is at most 32 KB, so the pipe holds it. conda's Python has no `os.memfd_create`.
        reading, writing = os.pipe()
        with open(writing, "wb"):
            _checked(_library.seccomp_export_bpf(self._context, writing), "export")
        with open(reading, "rb") as file:
            return file.read()


def _checked(result: int, doing: str) -> None:
    if result < 0:
        raise OSError(-result, f"{doing}: {os.strerror(-result)}")
