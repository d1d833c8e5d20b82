"""The connection under each HTTP request.

uvicorn sends an answer's head and its body in a system call each. For a POST this makes them one.
Like `sockets.py`, it relies on the insides of uvicorn's protocol.
"""

import asyncio
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle


class HttpProtocol(HttpToolsProtocol):
    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        if cycle.scope["method"] == "POST":
            cycle.transport = cast(asyncio.Transport, _HeadWithBody(cycle.transport))
        super()._start_asgi_task(cycle, app)


class _HeadWithBody:
    """Holds back the head of a successful answer. A body always follows, if only an empty one."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._write, self.close = transport.write, transport.close
        self.is_closing = transport.is_closing
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:
        if self._head is None and data.startswith(b"HTTP/1.1 2"):
            self._head = data
        else:
            self._write((self._head or b"") + data)
            self._head = b""
