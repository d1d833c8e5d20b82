"""The connection under each WebSocket."""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

#: Seconds for which a socket may leave its buffer full.
_STALLED_SECONDS = 10


class SocketProtocol(WebSocketsSansIOProtocol):
    """Drops a socket that has stopped reading. Closing it politely would wait for it to read."""

    _stalled: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = self.loop.call_later(_STALLED_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()
