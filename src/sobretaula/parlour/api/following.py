"""One socket. It is sent the whole view on connecting and after each change, and takes actions."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from sobretaula.core.errors import LimitError, SobretaulaError, UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.messages import Answer, Greeting, Heartbeat
from sobretaula.parlour.api.refusals import status_of, what_is_wrong
from sobretaula.parlour.api.requests import call_of, client_of, parlour_of
from sobretaula.parlour.calls import Call, Reading
from sobretaula.parlour.live import presence
from sobretaula.parlour.live.room import Follower, Room, Signal

#: Phones drop sockets in silence, so one that has been sent nothing for so long gets a heartbeat.
HEARTBEAT_SECONDS = 2

#: Some of a view changes with time alone, so it is made afresh at least this often.
_VIEW_SECONDS = 15
#: A socket that takes nothing for so long, not even a heartbeat, has stopped reading.
_STALLED_SECONDS = 12
_HEARTBEAT = to_json(Heartbeat(heartbeat=True))
_RETRY_SECONDS = 1
#: How long a socket that would be refused has to say who it is.
_GREETING_SECONDS = 3
#: A socket closes with 4000 plus the HTTP status of the refusal.
_OUR_CLOSE_CODES = 4000

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Following:
    def __init__(self, feed: Feed[Any, Any], socket: WebSocket, thing_id: str) -> None:
        self._feed, self._socket, self._id = feed, socket, thing_id
        self._parlour, self._client = parlour_of(socket), client_of(socket)
        self._store, self._actions = feed.store(self._parlour), _adapter(feed.action_type)
        self._room: Room[Any] | None = None
        self._follower = Follower()
        #: From its greeting, or else from its headers.
        self._token: str | None = None
        #: What the last view was made from, and what is to be sent after the next.
        self._signals: dict[Signal, int] = {}
        self._sent, self._outbox = b"", list[bytes]()
        self._outdated, self._now = True, asyncio.get_running_loop().time
        self._sent_at = self._viewed_at = self._now()
        self._woken, self._greeted = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        await self._socket.accept()
        with suppress(WebSocketDisconnect):
            try:
                with self._parlour.limits.socket(self._client) as crowded:
                    await self._admit(crowded)
                    await self._follow()
            except SobretaulaError as error:
                with suppress(RuntimeError):  # The client has closed it first.
                    await self._socket.close(_OUR_CLOSE_CODES + status_of(error), error.reason.key)

    async def _admit(self, crowded: Message | None) -> None:
        """However many watch, those who play get in."""
        self._token = (await call_of(self._socket)).caller.token
        if self._store:
            self._room = await self._store.room(self._id, fresh=True)
            if len(self._room.followers) >= limits.SOCKETS_A_TABLE:
                crowded = Message("server.limit.watchers", limit=limits.SOCKETS_A_TABLE)
        if crowded and not await self._takes_part():
            with suppress(TimeoutError, ValidationError):
                text = await asyncio.wait_for(self._receive(), _GREETING_SECONDS)
                self._token = Greeting.model_validate_json(text).token or self._token
            if not await self._takes_part():
                raise LimitError(crowded)

    async def _takes_part(self) -> bool:
        call = await self._call()
        return await self._feed.takes_part(Reading(self._parlour), self._id, call.caller)

    async def _follow(self) -> None:
        """Until the socket closes, stalls, or may see nothing."""
        jobs = self._keep_hearing(), self._keep_showing(), self._keep_beating()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            if self._store and self._room:
                self._room.followers.add(self._follower)
                self._follower.key = self._feed.key((await self._call()).caller, self._room.value)
                await presence.tell(self._store, self._room)
            self._wake()
            for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            self._wait_on({})
            if self._store and self._room:
                self._room.followers.discard(self._follower)
                await presence.tell(self._store, self._room)

    async def _call(self) -> Call:
        """Asked each time, since a device can be removed while its socket is open."""
        caller = await self._parlour.people.identify(self._token)
        return Call(self._parlour, caller, self._client)

    async def _receive(self) -> str:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._parlour.limits.spend(limits.REQUESTS, self._client)
        return message.get("text") or ""

    async def _keep_hearing(self) -> None:
        while True:
            text = await self._receive()
            try:
                action = self._actions.validate_json(text)
            except ValidationError as error:
                if "action" in (said := _as_object(text)):
                    self._answer(said.get("id"), SobretaulaError(what_is_wrong(error.errors()[0])))
                else:
                    await self._greet(said)
            else:
                self._answer(action.id, await self._act(action))

    async def _act(self, action: Any) -> SobretaulaError | None:
        try:
            call = await self._call()
            call.caller.required_key()
            await self._feed.act(call, self._id, action)
        except SobretaulaError as error:
            return error
        return None

    def _answer(self, request_id: Any, error: SobretaulaError | None) -> None:
        said = request_id if isinstance(request_id, str) else None
        answer: Answer = {"answers": said, "status": 200}
        if error:
            why = error.reason
            answer |= {"status": status_of(error), "detail": str(why), "reason": why.to_json()}
        self._outbox.append(to_json(answer))
        self._woken.set()

    async def _greet(self, said: dict[str, Any]) -> None:
        with suppress(ValidationError, UnavailableError):
            greeting = Greeting.model_validate(said)
            self._token = greeting.token or self._token
            await self._feed.greeted(await self._call(), self._id, greeting)
        self._greeted.set()
        self._wake()

    def _wake(self) -> None:
        self._outdated = True
        self._woken.set()

    async def _keep_showing(self) -> None:
        """An answer goes after the view that shows its action."""
        while await self._woken.wait():
            self._woken.clear()
            texts, self._outbox = self._outbox, []
            try:
                if self._outdated and (view := await self._view()) != self._sent:
                    self._sent = view
                    await self._send(view)
            except UnavailableError:
                asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._wake)
            except SobretaulaError:
                if self._sent or self._greeted.is_set():
                    for text in texts:
                        await self._send(text)
                    raise
                with suppress(TimeoutError):  # It may yet say who it is, and so gain a view.
                    await asyncio.wait_for(self._greeted.wait(), _GREETING_SECONDS)
                self._greeted.set()
                self._wake()
            for text in texts:
                await self._send(text)

    async def _send(self, text: bytes) -> None:
        await self._socket.send_text(text.decode())
        self._sent_at = self._now()

    async def _view(self) -> bytes:
        self._outdated, self._viewed_at, reading = False, self._now(), Reading(self._parlour)
        caller = (await self._call()).caller
        if self._store and self._room:
            key = self._feed.key(caller, self._room.value)
            if key != self._follower.key:
                self._follower.key = key
                await presence.tell(self._store, self._room)
        view = await self._feed.view(reading, self._id, caller)
        self._wait_on(reading.signals)
        return to_json(view)

    def _wait_on(self, signals: dict[Signal, int]) -> None:
        if signals.keys() != self._signals.keys():
            for signal in self._signals:
                signal.waiting.discard(self._wake)
            for signal in signals:
                signal.waiting.add(self._wake)
        self._signals = signals
        if any(signal.version != version for signal, version in signals.items()):
            self._wake()

    async def _keep_beating(self) -> None:
        """It ends when the socket has stalled."""
        while (silence := self._now() - self._sent_at) < _STALLED_SECONDS:
            if silence >= HEARTBEAT_SECONDS:
                self._outbox.append(_HEARTBEAT)
                self._outdated |= self._now() - self._viewed_at > _VIEW_SECONDS
                self._woken.set()
            await asyncio.sleep(HEARTBEAT_SECONDS - silence % HEARTBEAT_SECONDS + 0.01)


def _as_object(text: str) -> dict[str, Any]:
    try:
        said = from_json(text)
    except ValueError:
        return {}
    return said if isinstance(said, dict) else {}
