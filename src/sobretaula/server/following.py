"""One socket. It is sent the whole view on connecting and after each change, and takes actions."""

import asyncio
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from sobretaula.core.errors import LimitError, NotAllowedError, SobretaulaError, UnavailableError
from sobretaula.live import presence
from sobretaula.live.room import Follower, Room
from sobretaula.locales import Message
from sobretaula.server import limits
from sobretaula.server.context import caller, context, required_key
from sobretaula.server.feed import Feed
from sobretaula.server.refusals import status_of
from sobretaula.wire.sockets import Answer, Greeting

HEARTBEAT_SECONDS = 15

_HEARTBEAT = b'{"heartbeat":true}'
_RETRY_SECONDS = 1
#: How long a socket for which there is no room has to show that it is a player's.
_GREETING_SECONDS = 3
#: A socket closes with 4000 plus the HTTP status of the refusal.
_OUR_CLOSE_CODES = 4000


class Following:
    _room: Room[Any]

    def __init__(self, feed: Feed[Any, Any], socket: WebSocket, thing_id: str) -> None:
        self._feed, self._socket, self._id = feed, socket, thing_id
        self._parts = context(socket)
        self._store = feed.store(self._parts)
        self._woken, self._greeted = asyncio.Event(), asyncio.Event()
        self._follower = Follower(self._woken.set)
        #: From its greeting. Without one, the socket is whoever its headers say.
        self._token: str | None = None
        self._sent_version, self._sent = -1, b""

    async def run(self) -> None:
        await self._socket.accept()
        try:
            with self._parts.limits.socket(self._socket) as crowded:
                await self._follow(crowded)
        except SobretaulaError as error:
            await self._close(error)
        except WebSocketDisconnect:
            pass

    async def _follow(self, crowded: Message | None) -> None:
        self._follower.key = (await caller(self._socket)).key
        room = await self._store.room(self._id, fresh=True)
        if len(room.followers) >= limits.SOCKETS_A_TABLE:
            crowded = Message("server.limit.watchers", limit=limits.SOCKETS_A_TABLE)
        if crowded:
            await self._admit_a_player(room, crowded)
        self._room = room = await self._store.room(self._id)
        room.followers.add(self._follower)
        self._parts.people.on_change.append(self._look_again)
        tasks = [asyncio.create_task(job) for job in (self._send_views(), self._send_heartbeats())]
        try:
            await presence.tell(self._store, room)
            while (text := await self._receive()) is not None:
                await self._hear(text)
        finally:
            for task in tasks:
                task.cancel()
            self._parts.people.on_change.remove(self._look_again)
            room.followers.remove(self._follower)
            await presence.tell(self._store, room)

    async def _admit_a_player(self, room: Room[Any], crowded: Message) -> None:
        """However many watch, those who play get in."""
        if not self._feed.takes_part(room.value, self._follower.key):
            with suppress(TimeoutError, ValidationError):
                text = await asyncio.wait_for(self._receive(), _GREETING_SECONDS)
                self._token = Greeting.model_validate_json(text or "").token
                self._follower.key = (await caller(self._socket, self._token)).key
        if not self._feed.takes_part(room.value, self._follower.key):
            raise LimitError(crowded)

    async def _receive(self) -> str | None:
        """The next message, or None once the socket has closed."""
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            return None
        self._parts.limits.spend(limits.REQUESTS, self._socket)
        return message.get("text") or ""

    async def _hear(self, text: str) -> None:
        try:
            action = self._feed.parse(text)
        except SobretaulaError as error:
            said = _as_object(text)
            if "action" in said:
                return await self._answer(said.get("id"), error)
            return await self._greet(said)
        try:
            await self._identify()
            key = required_key(self._follower.key)
            await self._feed.act(self._socket, self._id, action, key)
            with suppress(NotAllowedError):  # It was stored, and took away the right to look.
                await self._send_view()
        except SobretaulaError as error:
            return await self._answer(action.id, error)
        return await self._answer(action.id, None)

    async def _greet(self, said: dict[str, Any]) -> None:
        with suppress(ValidationError, UnavailableError):
            greeting = Greeting.model_validate(said)
            self._token = greeting.token or self._token
            await self._identify()
            if self._follower.key:
                await self._feed.greeted(self._parts, self._id, self._follower.key, greeting)
        self._greeted.set()

    async def _identify(self) -> None:
        """Asked again and again, since a device can be removed while its socket is open."""
        key = (await caller(self._socket, self._token)).key
        if key != self._follower.key:
            self._follower.key = key
            await presence.tell(self._store, self._room)

    async def _answer(self, request_id: Any, error: SobretaulaError | None) -> None:
        answer: Answer = {
            "answers": request_id if isinstance(request_id, str) else None,
            "status": 200,
        }
        if error:
            reason = error.reason
            answer |= {
                "status": status_of(error),
                "detail": str(reason),
                "reason": reason.to_json(),
            }
        await self._send(to_json(answer))

    def _look_again(self) -> None:
        self._sent_version = -1
        self._woken.set()

    async def _send_views(self) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                await self._woken.wait()
                self._woken.clear()
                try:
                    if self._sent_version < 0:
                        await self._identify()
                    await self._send_view()
                except UnavailableError:
                    await asyncio.sleep(_RETRY_SECONDS)
                    self._woken.set()
                except SobretaulaError as error:
                    if self._sent or not await self._greeted_meanwhile():
                        return await self._close(error)
                    self._look_again()

    async def _greeted_meanwhile(self) -> bool:
        """Before its first view a socket may yet say who it is, and so gain the right to one."""
        with suppress(TimeoutError):
            if not self._greeted.is_set():
                return await asyncio.wait_for(self._greeted.wait(), _GREETING_SECONDS)
        return False

    async def _send_view(self) -> None:
        room = self._room
        if room.stale or room.reading.locked():
            await self._store.room(self._id)
        if room.version != self._sent_version:
            await self._feed.prepare(self._parts, room)
            self._sent_version = room.version
            view = self._feed.view(self._parts, room, self._follower.key)
            if view != self._sent:
                self._sent = view
                await self._send(view)

    async def _send_heartbeats(self) -> None:
        """Phones drop sockets in silence; a page that hears nothing opens another."""
        with suppress(WebSocketDisconnect):
            while True:
                await asyncio.sleep(HEARTBEAT_SECONDS)
                await self._send(_HEARTBEAT)
                self._look_again()

    async def _send(self, text: bytes) -> None:
        try:
            await self._socket.send({"type": "websocket.send", "text": text.decode()})
        except RuntimeError:  # How the server says that the socket has already closed.
            raise WebSocketDisconnect from None

    async def _close(self, error: SobretaulaError) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.close(_OUR_CLOSE_CODES + status_of(error), error.reason.key)


def _as_object(text: str) -> dict[str, Any]:
    try:
        said = from_json(text)
    except ValueError:
        return {}
    return said if isinstance(said, dict) else {}
