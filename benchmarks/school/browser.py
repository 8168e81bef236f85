"""The least of a browser, since it shares the cores with the server that it measures."""

import asyncio
import gzip
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import msgspec

HOST = "127.0.0.1"
#: As long as the page's script waits for an answer.
PATIENCE = 20
#: What a request raises when the server cannot be reached.
OFFLINE = OSError, EOFError

_Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]
_STANDING_HEADERS = (
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0 Safari/537.36\r\n"
    "Accept: */*\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en-IN,en;q=0.9,hi;q=0.8\r\n"
)


@dataclass(frozen=True)
class Answer:
    status: int
    head: bytes
    sent: bytes

    @property
    def body(self) -> bytes:
        return gzip.decompress(self.sent) if self.header("Content-Encoding") else self.sent

    @property
    def location(self) -> str | None:
        return self.header("Location")

    def header(self, name: str) -> str | None:
        found = re.search(rf"(?im)^{name}: *(\S+)".encode(), self.head)
        return found[1].decode() if found else None

    def json(self) -> Any:
        return msgspec.json.decode(self.body)


class Browser:
    """Keeps its cookies and its connections, and opens another when all of them are in use."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._cookies: dict[str, str] = {}
        self._idle: list[_Connection] = []
        self._csrf = self._who = ""

    async def open(self, path: str) -> Answer:
        """Go to a page. Its styles and scripts are in the cache already."""
        answer = await self.request("GET", path)
        if found := re.search(rb'data-csrf="(\w+)"[^>]* data-who="(\w+)"', answer.body):
            self._csrf, self._who = found[1].decode(), found[2].decode()
        return answer

    async def submit(self, path: str, **form: str) -> Answer:
        body = urlencode({"csrfmiddlewaretoken": self._csrf, **form}).encode()
        kind = "Content-Type: application/x-www-form-urlencoded\r\n"
        return await self.request("POST", path, kind, body)

    async def post(self, path: str, body: dict[str, Any]) -> Answer:
        """As `post` in server.js."""
        headers = (
            f"Content-Type: application/json\r\nX-CSRFToken: {self._csrf}\r\n"
            f"X-Who: {self._who}\r\nOrigin: http://{HOST}:{self.port}\r\n"
        )
        return await self.request("POST", path, headers, msgspec.json.encode(body))

    async def request(self, method: str, path: str, headers: str = "", body: bytes = b"") -> Answer:
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: {HOST}:{self.port}\r\n{_STANDING_HEADERS}{headers}"
            f"Cookie: {cookies}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        async with asyncio.timeout(PATIENCE):
            reader, writer = await self._connection()
            try:
                writer.write(head.encode() + body)
                answer = await _answer_from(reader)
            except BaseException:
                writer.close()
                raise
        if answer.header("Connection") == "close":
            writer.close()
        else:
            self._idle.append((reader, writer))
        for name, value in re.findall(rb"(?i)Set-Cookie: *(\w+)=([^;]*)", answer.head):
            self._cookies[name.decode()] = value.decode()
        return answer

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _connection(self) -> _Connection:
        while self._idle:
            reader, writer = self._idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection(HOST, self.port)


async def _answer_from(reader: asyncio.StreamReader) -> Answer:
    head = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"(?i)Content-Length: (\d+)", head)
    return Answer(int(head[9:12]), head, await reader.readexactly(int(length[1]) if length else 0))
