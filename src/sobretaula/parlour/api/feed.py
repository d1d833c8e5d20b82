"""What the routes need to know of anything that pages follow: a table, a planilla, a club.

An action has one handler, whether it comes by HTTP or over the socket.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sobretaula.parlour.api.messages import Greeting
from sobretaula.parlour.calls import Call, Reading
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.storage.rows import V

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

A = TypeVar("A")


class Feed(ABC, Generic[V, A]):
    #: The name of the id in the routes' path, if there is one; the types of a view and an action.
    parameter: str | None
    view_type: Any
    action_type: Any

    @abstractmethod
    def store(self, parlour: "Parlour") -> Store[V] | None:
        """Where its followers count as being present, if they do anywhere."""

    @abstractmethod
    async def view(self, reading: Reading, thing_id: str, caller: Caller) -> Mapping[str, Any]:
        """What the caller sees, or a refusal. It is sent again when anything read here changes."""

    @abstractmethod
    async def act(self, call: Call, thing_id: str, action: A) -> None:
        """Store an action, or refuse it."""

    @abstractmethod
    async def takes_part(self, reading: Reading, thing_id: str, caller: Caller) -> bool:
        """Whether they are more than a watcher, and so are let in however many watch."""

    def key(self, caller: Caller, value: V) -> str | None:
        """Under which the caller is present."""
        return caller.key()

    async def answer(self, call: Call, thing_id: str) -> Mapping[str, Any] | None:
        """What the caller is told of an action that has been stored."""
        return await self.view(Reading(call.parlour), thing_id, call.caller)

    async def asked(self, call: Call, thing_id: str) -> None:
        """Someone has asked by HTTP."""

    async def greeted(self, call: Call, thing_id: str, said: Greeting) -> None:
        """A socket has said who it is."""
