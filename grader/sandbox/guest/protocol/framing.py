"""Whole messages over a pipe or socket: four bytes of length, then the bytes."""

from os import read, write

_CHUNK = 1 << 18
_number = int.from_bytes


def write_all(fd: int, data: bytes) -> None:
    sent = write(fd, data)
    while sent < len(data):
        sent += write(fd, memoryview(data)[sent:])


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(4, "little") + message


def unframed(messages: bytes) -> list[bytes]:
    found, start = [], 0
    while start < len(messages):
        end = start + 4 + _number(messages[start : start + 4], "little")
        found.append(messages[start + 4 : end])
        start = end
    return found


def receive(fd: int) -> bytes:
    """The next message."""
    return _read(fd, _number(_read(fd, 4), "little"))


def _read(fd: int, size: int) -> bytes:
    data = read(fd, size)
    if len(data) == size:
        return data
    chunks = [data]
    while data and (size := size - len(data)):
        chunks.append(data := read(fd, min(size, _CHUNK)))
    if size:
        raise EOFError
    return b"".join(chunks)
