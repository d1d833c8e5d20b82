"""One socket. It is sent the whole view on connecting and after each change, and takes actions."""

import asyncio
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from sobretaula.core.errors import LimitError, NotFoundError, SobretaulaError, UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.messages import Answer, Greeting, Heartbeat
from sobretaula.parlour.api.refusals import status_of
from sobretaula.parlour.api.sockets import connection_of
from sobretaula.parlour.context import caller, context, required_key
from sobretaula.parlour.live import presence
from sobretaula.parlour.live.room import Follower, Room
from sobretaula.parlour.people.people import STRANGER

HEARTBEAT_SECONDS = 15

_HEARTBEAT = to_json(Heartbeat(heartbeat=True))
_RETRY_SECONDS = 1
#: How long a socket for which there is no room has to show that it is a player's.
_GREETING_SECONDS = 3
#: A socket closes with 4000 plus the HTTP status of the refusal.
_OUR_CLOSE_CODES = 4000


class Following:
    _room: Room[Any]

    def __init__(self, feed: Feed[Any, Any], socket: WebSocket, thing_id: str) -> None:
        self._feed, self._socket, self._id = feed, socket, thing_id
        self._parts, self._connection = context(socket), connection_of(socket)
        self._store, self._loop = feed.store(self._parts), asyncio.get_running_loop()
        self._follower = Follower(self._wake)
        #: From its greeting. Without one, the socket is whoever its headers say.
        self._token: str | None = None
        self._caller = STRANGER
        self._sent_version, self._sent = -1, b""
        #: What goes out with the next `_show`, and whether one is on its way.
        self._answers: list[bytes] = []
        self._showing = False
        #: Set when the view cannot be sent from memory as it is.
        self._in_doubt, self._greeted = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        await self._socket.accept()
        try:
            with self._parts.limits.socket(self._socket) as crowded:
                await self._admit(crowded)
                # In a task of its own, a message need not pass through every middleware's frame.
                await asyncio.create_task(self._follow())
        except SobretaulaError as error:
            await self._close(error)

    async def _admit(self, crowded: Message | None) -> None:
        """However many watch, those who play get in."""
        self._caller = await caller(self._socket)
        room = await self._store.room(self._id, fresh=True)
        if len(room.followers) >= limits.SOCKETS_A_TABLE:
            crowded = Message("server.limit.watchers", limit=limits.SOCKETS_A_TABLE)
        if crowded and not self._feed.takes_part(room.value, self._caller.key):
            with suppress(TimeoutError, ValidationError):
                text = await asyncio.wait_for(self._receive(), _GREETING_SECONDS)
                self._token = Greeting.model_validate_json(text or "").token
                self._caller = await caller(self._socket, self._token)
            if not self._feed.takes_part(room.value, self._caller.key):
                raise LimitError(crowded)

    async def _follow(self) -> None:
        self._room = room = await self._store.room(self._id)
        self._follower.key, self._connection.on_drained = self._caller.key, self._wake
        room.followers.add(self._follower)
        self._parts.people.on_change.add(self._in_doubt.set)
        tasks = [asyncio.create_task(job) for job in (self._settle_doubts(), self._beat())]
        try:
            await presence.tell(self._store, room)
            while (text := await self._receive()) is not None:
                await self._hear(text)
        finally:
            for task in tasks:
                task.cancel()
            self._parts.people.on_change.remove(self._in_doubt.set)
            room.followers.remove(self._follower)
            await presence.tell(self._store, room)

    async def _receive(self) -> str | None:
        """The next message, or None once the socket has closed."""
        message: Any = await self._connection.receive()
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
            if self._caller.person:  # A device can be removed while its socket is open.
                await self._identify()
            await self._feed.act(self._socket, self._id, action, required_key(self._caller.key))
        except SobretaulaError as error:
            return await self._answer(action.id, error)
        return await self._answer(action.id, None)

    async def _answer(self, request_id: Any, error: SobretaulaError | None) -> None:
        answer = _answer_to(request_id, error)
        if self._feed.loads_for_view:
            try:
                await self._feed.prepare(self._parts, self._room)
            except SobretaulaError:
                return self._connection.send_texts(answer)
        self._answers.append(answer)
        return self._show_soon()

    async def _greet(self, said: dict[str, Any]) -> None:
        with suppress(ValidationError, UnavailableError):
            greeting = Greeting.model_validate(said)
            self._token = greeting.token or self._token
            await self._identify()
            if self._caller.key:
                await self._feed.greeted(self._parts, self._id, self._caller.key, greeting)
        self._greeted.set()

    async def _identify(self) -> None:
        token = self._token
        found = await caller(self._socket, token)
        if token == self._token:  # Or else a greeting has come in the meantime.
            self._caller = found
        if self._caller.key != self._follower.key:
            self._follower.key = self._caller.key
            await presence.tell(self._store, self._room)

    def _wake(self) -> None:
        if self._feed.loads_for_view:
            self._in_doubt.set()
        else:
            self._show_soon()

    def _show_soon(self) -> None:
        if not self._showing:
            self._showing = True
            self._loop.call_soon(self._show)

    def _show(self) -> None:
        """Send the view if it is new and there is room for it, and then any answers."""
        room, texts = self._room, self._answers
        self._answers, self._showing = [], False
        if room.stale:
            self._in_doubt.set()
        if room.version != self._sent_version and not self._connection.is_full:
            try:
                view = self._feed.view(self._parts, room, self._follower.key)
            except SobretaulaError:
                self._in_doubt.set()
            else:
                texts = texts if view == self._sent else [view, *texts]
                self._sent_version, self._sent = room.version, view
        if texts:
            self._connection.send_texts(*texts)

    async def _settle_doubts(self) -> None:
        """Ask again who this is and what is stored; and close the socket if it may see nothing."""
        while await self._in_doubt.wait():
            self._in_doubt.clear()
            try:
                await self._identify()
                if await self._store.room(self._id) is not self._room:
                    raise NotFoundError(self._store.rows.missing)
                await self._feed.prepare(self._parts, self._room)
                self._feed.view(self._parts, self._room, self._follower.key)
            except UnavailableError:
                await asyncio.sleep(_RETRY_SECONDS)
                self._in_doubt.set()
            except SobretaulaError as error:
                if self._sent or not await self._greeted_meanwhile():
                    return await self._close(error)
                self._in_doubt.set()
            else:
                self._sent_version = -1
                self._show()
        return None

    async def _greeted_meanwhile(self) -> bool:
        """Before its first view a socket may yet say who it is, and so gain the right to one."""
        with suppress(TimeoutError):
            if not self._greeted.is_set():
                return await asyncio.wait_for(self._greeted.wait(), _GREETING_SECONDS)
        return False

    async def _beat(self) -> None:
        """Phones drop sockets in silence; a page that hears nothing opens another."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._connection.send_texts(_HEARTBEAT)
            self._in_doubt.set()

    async def _close(self, error: SobretaulaError) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.close(_OUR_CLOSE_CODES + status_of(error), error.reason.key)


def _answer_to(request_id: Any, error: SobretaulaError | None) -> bytes:
    answer: Answer = {"answers": request_id if isinstance(request_id, str) else None, "status": 200}
    if error:
        reason = error.reason
        answer |= {"status": status_of(error), "detail": str(reason), "reason": reason.to_json()}
    return to_json(answer)


def _as_object(text: str) -> dict[str, Any]:
    try:
        said = from_json(text)
    except ValueError:
        return {}
    return said if isinstance(said, dict) else {}
