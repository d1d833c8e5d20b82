"""How a use case reaches the parlour: a `Reading` to make a view, a `Transaction` to change it.

A `Call` is one request. Its `commit` is the one place where a change is made harmless to resend,
charged to its client, and tried again when it loses a race.
"""

import asyncio
import random
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Awaitable, Callable, Set
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Connection

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError, SobretaulaError, UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.live.commit import Commit
from sobretaula.parlour.live.room import Room, Signal
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.people import devices
from sobretaula.parlour.people import rows as people_rows
from sobretaula.parlour.people.directory import STRANGER, Caller
from sobretaula.parlour.people.person import FORGOTTEN, People, Person
from sobretaula.parlour.people.roles import NO_CLUB, Roles
from sobretaula.parlour.storage import done
from sobretaula.parlour.storage.database import RaceError
from sobretaula.parlour.storage.rows import V

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

T = TypeVar("T")

#: A commit that keeps losing races waits up to this long between tries, and then gives up.
_BACK_OFF_SECONDS, _TRIES = 0.02, 200


class Source(ABC):
    """Where a view or a use case gets what is stored."""

    parlour: "Parlour"

    @abstractmethod
    async def room(self, store: Store[V], thing_id: str) -> Room[V]: ...

    @abstractmethod
    async def get(self, store: Store[V], thing_id: str) -> V: ...

    @abstractmethod
    async def people(self, ids: Set[str]) -> People: ...

    @property
    def now(self) -> float:
        return self.parlour.hub.clock.now()

    async def find(self, store: Store[V], thing_id: str | None) -> V | None:
        """For what may have been deleted, such as a game's club."""
        try:
            return await self.get(store, thing_id) if thing_id else None
        except NotFoundError:
            return None

    async def person(self, person_id: str) -> Person:
        return (await self.people({person_id}))[person_id]

    async def caller_on(self, device_id: str) -> Caller:
        """Who a device is now, such as one that made a link. A removed one is a stranger."""
        return Caller(device=await self.query(lambda c: devices.with_id(c, device_id)))

    async def roles(self, club_id: str | None) -> Roles:
        stored = club_id and await self.find(self.parlour.clubs, club_id)
        return stored.club.roles if stored else NO_CLUB

    async def query(self, work: Callable[[Connection], T]) -> T:
        """It sees nothing of a transaction that is still being filled."""
        return await self.parlour.hub.database.read(work)


class Reading(Source):
    """Notes all that a view is made from, so that a socket can wait for any of it to change."""

    def __init__(self, parlour: "Parlour", *, fresh: bool = False) -> None:
        self.parlour = parlour
        self._fresh = fresh
        #: Each with its version when it was first read.
        self.signals: dict[Signal, int] = {parlour.people: parlour.people.version}

    async def room(self, store: Store[V], thing_id: str) -> Room[V]:
        fresh = self._fresh and store.rooms.get(thing_id) not in self.signals
        room = await store.room(thing_id, fresh=fresh)
        self.signals.setdefault(room, room.version)
        return room

    async def get(self, store: Store[V], thing_id: str) -> V:
        return (await self.room(store, thing_id)).value

    async def people(self, ids: Set[str]) -> People:
        return await self.parlour.people.load(ids)


class Transaction(Commit, Source):
    def __init__(self, parlour: "Parlour") -> None:
        super().__init__(parlour.hub)
        self.parlour = parlour
        #: Those whom this transaction has made or changed.
        self._people: dict[str, Person] = {}

    async def people(self, ids: Set[str]) -> People:
        if not self._people:
            return await self.parlour.people.load(ids)
        stored: Any = await self.parlour.people.load({i for i in ids if i not in self._people})
        return ChainMap(self._people, stored)

    def add_person(self, person: Person) -> Person:
        self._people[person.id] = person
        self.add(people_rows.insert(person, self.now))
        self.afterwards(lambda: self.parlour.people.created([person.id]))
        return person

    def set_person(self, person: Person) -> None:
        """Store a change to someone, or note one to their devices."""
        self._people[person.id] = person
        self.add(people_rows.update(person), people_rows.NEW_VERSION)
        self.afterwards(lambda: self.parlour.people.changed([person.id]))

    def delete_person(self, person_id: str) -> None:
        self._people[person_id] = FORGOTTEN
        self.add(people_rows.delete(person_id), people_rows.NEW_VERSION)
        self.afterwards(lambda: self.parlour.people.changed([person_id]))

    def delete_unused_people(self, among: Set[str] | None = None) -> None:
        """Those with no device at whom nothing points, such as a deleted table's guests."""
        self.add(*people_rows.delete_unused(among))
        self.afterwards(lambda: self.parlour.people.drop(among))

    async def is_done(self, subject: str, once: str | None) -> bool:
        return once is not None and await self.query(lambda c: done.is_done(c, subject, once))

    def outdate(self) -> None:
        super().outdate()
        self.parlour.people.created(self._people)


@dataclass(slots=True)
class Call:
    """One request; or, with no caller and no client, something that the parlour does by itself."""

    parlour: "Parlour"
    caller: Caller = STRANGER
    client: str | None = None

    def reading(self) -> Reading:
        return Reading(self.parlour, fresh=True)

    def spend(self, rate: limits.Rate, cost: float = 1) -> None:
        if self.client is not None:
            self.parlour.limits.spend(rate, self.client, cost)

    def made_for(self, purpose: str, request_id: str | None) -> tuple[str, str]:
        """A new id and a new token, which are the same again for a resend."""
        secret = self.parlour.hub.identity.secret
        return tokens.for_request(secret, purpose, self.caller.key(), request_id)

    async def commit(
        self,
        subject: str,
        fill: Callable[[Transaction], Awaitable[T]],
        request_id: str | None = None,
        *,
        only: Room[Any] | None = None,
    ) -> T | None:
        """Store what `fill` adds, and give what it gives; or None for a request that was done.

        `subject` is the id of what it changes. Most commits take turns with each other. One that
        usually changes `only` one room, such as a move, takes turns just there.
        """
        once = request_id and tokens.request_key(self.caller.key() or "", request_id)
        async with only.changing if only else nullcontext():
            for tries in count(1):
                transaction = Transaction(self.parlour)
                try:
                    return await self._try(transaction, subject, fill, once, alone=bool(only))
                except (UnavailableError, asyncio.CancelledError):
                    transaction.outdate()  # A commit whose answer was lost may yet have happened.
                    raise
                except SobretaulaError as error:
                    # It was tried with what is in memory. Reload that, and try again if it was old.
                    raced, was_behind = isinstance(error, RaceError), await transaction.reload()
                    if await transaction.is_done(subject, once):
                        break
                    if not (raced or was_behind):
                        raise
                    if tries == _TRIES // 10:  # Another process may have deleted a guest.
                        self.parlour.people.drop(None)
                finally:
                    transaction.close()
                await _back_off(tries)
        return None

    async def _try(
        self,
        transaction: Transaction,
        subject: str,
        fill: Callable[[Transaction], Awaitable[T]],
        once: str | None,
        *,
        alone: bool,
    ) -> T:
        if not alone:
            await transaction.take_shared_lock()
        if self.parlour.hub.time.lapsed:
            await self.parlour.hub.time.catch_up()
        result = await fill(transaction)
        if once and not transaction.is_empty:
            transaction.add(done.mark(subject, once, transaction.now))
        if transaction.size:
            self.spend(limits.STORAGE, transaction.size)
        await transaction.write(subject)
        return result


async def _back_off(tries: int) -> None:
    if tries >= _TRIES:
        raise UnavailableError(Message("database.unavailable"))
    if tries > 1:
        await asyncio.sleep(random.random() * _BACK_OFF_SECONDS)
