"""Accepting connections, on a socket that can move to another address while the server runs.

This is not left to the event loop. Windows' stops listening for good when a client aborts during
an accept (CPython issue 93821), and asyncio's own give our sockets no TCP_NODELAY, which costs
45 ms a request.
"""

import asyncio
import errno
import ipaddress
import logging
import socket
from collections.abc import Callable
from contextlib import suppress

from sobretaula.server import network

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"

#: How a client that gave up shows. Windows' error 64, "name no longer available", is EINVAL.
_ABORTED = (errno.ECONNABORTED, errno.ECONNRESET, errno.EINVAL)
_PAUSE_SECONDS = 1

log = logging.getLogger(__name__)


class Listener:
    """While it is not accepting, those who connect wait in the system's queue."""

    def __init__(self, host: str, port: int) -> None:
        self._socket = network.listen(host, port)
        self.port: int = self._socket.getsockname()[1]
        self._protocol: Callable[[], asyncio.Protocol] | None = None
        self._accepting: asyncio.Task[None] | None = None
        self._connecting: set[asyncio.Task[None]] = set()

    @property
    def address(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
        return ipaddress.ip_address(self._socket.getsockname()[0])

    def start(self, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._protocol = protocol
        self._socket.setblocking(False)
        self._accepting = asyncio.create_task(self._accept(protocol))

    async def pause(self) -> None:
        accepting, self._accepting, self._protocol = self._accepting, None, None
        if accepting:
            accepting.cancel()
            await asyncio.wait([accepting, *self._connecting])

    async def move(self, host: str) -> None:
        """Listen at another address, or stay at this one and raise `UnavailableError`."""
        protocol, old = self._protocol, str(self.address)
        await self.pause()
        self._socket.close()  # Linux lets no two sockets listen at addresses that overlap.
        try:
            self._socket = network.listen(host, self.port)
        except Exception:
            self._socket = network.listen(old, self.port)
            raise
        finally:
            if protocol:
                self.start(protocol)

    def close(self) -> None:
        self._socket.close()

    async def _accept(self, protocol: Callable[[], asyncio.Protocol]) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _ = await loop.sock_accept(self._socket)
            except OSError as error:
                aborted = isinstance(error, ConnectionError) or error.errno in _ABORTED
                if not aborted:  # Too many open files, most likely.
                    log.warning("Cannot accept a connection: %s", error.strerror)
                await asyncio.sleep(0 if aborted else _PAUSE_SECONDS)
                continue
            connecting = asyncio.create_task(_hand_over(connection, protocol))
            self._connecting.add(connecting)
            connecting.add_done_callback(self._connecting.discard)


async def _hand_over(connection: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    with suppress(OSError):  # The client has already gone.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await asyncio.get_running_loop().connect_accepted_socket(protocol, connection)
        return
    connection.close()
