"""What the server needs to know of anything that pages follow: a table, a planilla, a tournament.

An action has one handler, whether it comes by HTTP or over the socket.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from starlette.requests import HTTPConnection

from sobretaula.core import tokens
from sobretaula.core.errors import SobretaulaError
from sobretaula.parlour.api.messages import Greeting
from sobretaula.parlour.api.refusals import what_is_wrong
from sobretaula.parlour.context import Context, context
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.storage.rows import V

A = TypeVar("A")


class Feed(ABC, Generic[V, A]):
    #: The name of the id in the routes' path, and the types of the view and of an action.
    parameter: str
    view_type: Any
    action_type: Any

    def __init__(self) -> None:
        self._actions: TypeAdapter[A] = TypeAdapter(self.action_type)
        #: Whether `prepare` must come before each view.
        self.loads_for_view = type(self).prepare is not Feed.prepare

    @abstractmethod
    def store(self, parts: Context) -> Store[V]: ...

    @abstractmethod
    def view(self, parts: Context, room: Room[V], key: str | None) -> bytes:
        """What `key` sees, as JSON. It may refuse."""

    def apply(self, connection: HTTPConnection, room: Room[V], action: A, key: str) -> V:
        """The room's value after an action, or the error that refuses it. Or override `act`."""
        raise NotImplementedError

    async def prepare(self, parts: Context, room: Room[V]) -> None:
        """Load whatever `view` needs besides the room's value."""

    async def answer(self, parts: Context, room: Room[V], key: str) -> bytes:
        """What `key` is told of an action that has been stored."""
        await self.prepare(parts, room)
        return self.view(parts, room, key)

    def takes_part(self, value: V, key: str | None) -> bool:
        """Whether they are more than a watcher, and so are let in however many watch."""
        return False

    def saw(self, parts: Context, room: Room[V], key: str | None) -> None:
        """Someone has asked by HTTP."""

    async def greeted(self, parts: Context, thing_id: str, key: str, said: Greeting) -> None:
        """A socket has said who it is."""

    def parse(self, text: str | bytes) -> A:
        try:
            return self._actions.validate_json(text)
        except ValidationError as error:
            raise SobretaulaError(what_is_wrong(error.errors()[0])) from None

    async def act(self, connection: HTTPConnection, thing_id: str, action: A, key: str) -> Room[V]:
        """Store an action, once however often it is sent."""
        store, request_id = self.store(context(connection)), getattr(action, "id", None)
        return await store.change(
            thing_id,
            lambda _: self.apply(connection, store.rooms[thing_id], action, key),
            request_id and tokens.request_key(key, request_id),
        )
