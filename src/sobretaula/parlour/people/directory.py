"""Who people are, and whose each token is, kept in memory as they are asked after."""

from collections.abc import Collection, Set
from typing import NamedTuple

from sobretaula.core import tokens
from sobretaula.core.errors import UnidentifiedError
from sobretaula.locales import Message
from sobretaula.parlour.live.room import Signal
from sobretaula.parlour.people import devices, rows
from sobretaula.parlour.people.devices import Device
from sobretaula.parlour.people.person import FORGOTTEN, People, Person
from sobretaula.parlour.storage.database import Database

_REMEMBERED = 100_000


class Caller(NamedTuple):
    """Who is asking."""

    token: str | None = None
    #: What the token is, if it is anyone's. A television's is not, nor a removed device's.
    device: Device | None = None
    is_owner: bool = False

    @property
    def person(self) -> str | None:
        """Their id, unless the token reaches only one table or planilla."""
        return self.device.person if self.device and not self.device.reach else None

    @property
    def device_id(self) -> str | None:
        return self.device.id if self.device else None

    def person_in(self, run: str | None) -> str | None:
        """Their id, if the token reaches this run of rematches."""
        return self.device.person if self.device and self.device.reach in (None, run) else None

    def key(self, run: str | None = None) -> str | None:
        """What rights are looked up by: the person's id, or else the hash of the token."""
        return self.person_in(run) or (self.token and tokens.hashed(self.token))

    def required_key(self, run: str | None = None) -> str:
        if (key := self.key(run)) is None:
            raise UnidentifiedError(Message("server.no_token"))
        return key

    def required_person(self) -> str:
        if self.person is None:
            raise UnidentifiedError(Message("people.unknown"))
        return self.person


STRANGER = Caller()


class Directory(Signal):
    """It wakes every view when someone changes, which is seldom."""

    def __init__(self, database: Database, owner_key: str | None) -> None:
        super().__init__()
        self._database = database
        self._owner = owner_key and tokens.hashed(owner_key)
        #: A change replaces these, so whatever was worked out from the old ones is known to be old.
        self._people = {FORGOTTEN.id: FORGOTTEN}
        self._callers: dict[str, Caller] = {}
        self._stored_version = -1

    async def identify(self, token: str | None) -> Caller:
        if token is None:
            return STRANGER
        while token not in (callers := self._callers):
            key = tokens.hashed(token)
            device = await self._database.read(lambda c: devices.find(c, tokens.hashed(token)))
            if device is None:
                return Caller(token, is_owner=tokens.same(self._owner, key))
            callers[token] = Caller(token, device)
        return callers[token]

    async def load(self, ids: Set[str]) -> People:
        """Has all of these, and others. Anyone who is no longer stored is `FORGOTTEN`."""
        while not (people := self._people).keys() >= ids:
            await self._read(people, {each for each in ids if each not in people})
        return people

    def created(self, ids: Collection[str]) -> None:
        """Forget that these were not found."""
        for person in ids:
            if self._people.get(person) == FORGOTTEN:
                del self._people[person]

    def changed(self, ids: Collection[str] | None = None) -> None:
        """These people, or any, may have changed or lost a device."""
        self.drop(ids)
        self.wake()

    def drop(self, ids: Collection[str] | None) -> None:
        """Read these people, or all, again when next they are needed."""
        gone = self._people.keys() - {FORGOTTEN.id} if ids is None else set(ids)
        self._people = {key: person for key, person in self._people.items() if key not in gone}
        self._callers = {
            token: caller
            for token, caller in self._callers.items()
            if ids is not None and caller.device and caller.device.person not in gone
        }

    async def poll(self) -> None:
        """Find out whether any process has changed anyone."""
        version = await self._database.read(rows.version)
        if version != self._stored_version:
            self._stored_version = version
            self.changed()

    async def shrink(self) -> None:
        if len(self._people) + len(self._callers) > _REMEMBERED:
            self.drop(None)

    async def _read(self, people: dict[str, Person], ids: Set[str]) -> None:
        found = await self._database.read(lambda c: rows.find(c, ids))
        people |= dict.fromkeys(ids, FORGOTTEN) | found
