"""Whole messages over a pipe or socket: four bytes of length, then the bytes."""

import os


def write_all(fd: int, data: bytes) -> None:
    sent = os.write(fd, data)
    while sent < len(data):
        sent += os.write(fd, memoryview(data)[sent:])


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(4, "little") + message


def unframed(messages: bytes) -> list[bytes]:
    found, start = [], 0
    while start < len(messages):
        end = start + 4 + int.from_bytes(messages[start : start + 4], "little")
        found.append(messages[start + 4 : end])
        start = end
    return found


def receive(fd: int) -> bytes:
    """The next message. The two ends take turns, so no second message can be behind it."""
    data = bytearray()
    size = 4
    while len(data) < size:
        chunk = os.read(fd, max(size - len(data), 16384))
        if not chunk:
            raise EOFError
        data += chunk
        size = 4 + int.from_bytes(data[:4], "little")
    return bytes(memoryview(data)[4:])
