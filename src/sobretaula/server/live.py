"""A socket that follows something: its whole view on connecting and after each change."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from sobretaula.core.errors import SobretaulaError, UnavailableError
from sobretaula.live.fanout import Follower
from sobretaula.server import limits
from sobretaula.server.context import context
from sobretaula.server.refusals import status_of

HEARTBEAT_SECONDS = 15

_HEARTBEAT = '{"heartbeat":true}'
_RETRY_SECONDS = 1
#: A socket closes with 4000 plus the HTTP status of the refusal.
_OUR_CLOSE_CODES = 4000


async def follow(
    socket: WebSocket,
    topic: str,
    view: Callable[[Follower], Awaitable[bytes]],
    hear: Callable[[Follower, str], Awaitable[None]] | None = None,
) -> None:
    """Send `view` whenever `topic` wakes and it differs, and give `hear` what the page sends."""
    parts = context(socket)
    fanout = parts.parlour.fanout
    await socket.accept()
    try:
        with (
            parts.limits.socket(socket, len(fanout.followers(topic))),
            fanout.follow(topic) as follower,
        ):
            await _until_one_ends(
                _send_views(socket, follower, view),
                _send_heartbeats(socket, follower),
                _receive(socket, follower, hear),
            )
    except SobretaulaError as error:
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(_OUR_CLOSE_CODES + status_of(error), error.reason.key)
    except WebSocketDisconnect:
        pass


async def _until_one_ends(*jobs: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    ended.pop().result()


async def _send_views(
    socket: WebSocket, follower: Follower, view: Callable[[Follower], Awaitable[bytes]]
) -> None:
    sent = None
    while True:
        follower.woken.clear()
        try:
            latest = await view(follower)
        except UnavailableError:
            await asyncio.sleep(_RETRY_SECONDS)
            continue
        if latest != sent:
            await _send(socket, latest.decode())
            sent = latest
        await follower.woken.wait()


async def _send_heartbeats(socket: WebSocket, follower: Follower) -> None:
    """Phones drop sockets in silence; a page that hears nothing opens another."""
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        await _send(socket, _HEARTBEAT)
        follower.woken.set()


async def _send(socket: WebSocket, text: str) -> None:
    try:
        await socket.send_text(text)
    except RuntimeError:  # How the server says that the socket has already closed.
        raise WebSocketDisconnect from None


async def _receive(
    socket: WebSocket, follower: Follower, hear: Callable[[Follower, str], Awaitable[None]] | None
) -> None:
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        context(socket).limits.spend(limits.REQUESTS, socket)
        if hear and (text := message.get("text")):
            await hear(follower, text)
