"""The connection under each WebSocket.

ASGI sends one message at a time, and may wait. This lets the application also send several in one
system call without waiting, which saves a quarter of an action's cost. It relies on the insides of
uvicorn's protocol, whose version `pyproject.toml` therefore bounds.
"""

import asyncio
import struct
from collections.abc import Callable
from typing import Any, cast

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

_EXTENSION = "sobretaula.connection"
#: Seconds for which a socket may leave its buffer full.
_STALLED_SECONDS = 10
_WHOLE_TEXT = 0b1000_0001


class SocketProtocol(WebSocketsSansIOProtocol):
    """Drops a socket that has stopped reading. Closing it politely would wait for it to read."""

    #: Called when the buffer, once full, has room again.
    on_drained: Callable[[], None] | None = None
    _stalled: asyncio.TimerHandle | None = None

    @property
    def is_full(self) -> bool:
        return self._stalled is not None

    def send_texts(self, *texts: bytes) -> None:
        """Each is UTF-8. On a socket that has closed, they are dropped."""
        if self.conn.state is OPEN and not self.transport.is_closing():
            self.transport.write(b"".join(map(text_frame, texts)))

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading after every message. Here it does only when messages queue up."""
        if self.queue.empty():
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False
        else:
            super().send_receive_event_to_app()

    async def run_asgi(self) -> None:
        cast(dict[str, Any], self.scope["extensions"])[_EXTENSION] = self
        await super().run_asgi()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(_STALLED_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()
            self._stalled = None
        if self.on_drained:
            self.on_drained()


def text_frame(text: bytes) -> bytes:
    """RFC 6455's frame for a server's message, ten times faster than `websockets` makes it."""
    size = len(text)
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + text
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + text
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + text


def connection_of(socket: WebSocket) -> SocketProtocol:
    found: SocketProtocol = socket.scope["extensions"][_EXTENSION]
    return found
