"""Knowing who is asking. A person is a name and the devices that may act as it."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour.live.hub import Hub
from sobretaula.parlour.people import rows
from sobretaula.parlour.people.rows import Device, Person, SavedRules
from sobretaula.parlour.puzzles import rows as puzzle_rows
from sobretaula.parlour.storage.database import RaceError

LINK_SECONDS = 600
MAX_SAVED_RULES = 200

#: Begins a device's token, so that a table's own needs no look-up.
_PREFIX = "p_"
_REMEMBERED = 20_000
#: How long a token is believed, where another process may have removed its device.
_SHARED_SECONDS = 2
_MARK_SEEN_SECONDS = 3600


class Caller(NamedTuple):
    #: A person's id, or else the hash of the token; None with no token at all.
    key: str | None = None
    person: Person | None = None
    device: str | None = None


STRANGER = Caller()


class People:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._database = hub.database
        self._known: dict[str, tuple[Caller, float]] = {}
        #: Called when a token may have come to mean someone else, or nobody.
        self.on_change: set[Callable[[], None]] = set()

    async def identify(self, token: str | None) -> Caller:
        if token is None:
            return STRANGER
        if not token.startswith(_PREFIX):
            return Caller(tokens.hashed(token))
        known = self._known  # A change during the read replaces it, and so discards this answer.
        caller, since = known.get(token, (None, 0))
        if caller and not (self._database.shared and time.monotonic() > since + _SHARED_SECONDS):
            return caller
        found = await self._database.read(lambda c: rows.by_token(c, token))
        if found is None:
            return Caller(tokens.hashed(token))
        if len(known) > _REMEMBERED:
            known.clear()
        known[token] = Caller(found[0].id, *found), time.monotonic()
        return known[token][0]

    async def create(self, name: str, label: str, request_id: str | None) -> tuple[Person, str]:
        """A new person, and the token of their first device."""
        person_id, token = self._for_request(f"person {name}", request_id)
        person = Person(person_id, name)
        with suppress(RaceError):  # A resend.
            await self._database.transact(lambda c: rows.insert(c, person, token, label))
        return person, token

    async def rename(self, person: str, name: str) -> None:
        await self._change(lambda c: rows.rename(c, person, name))

    async def devices(self, person: str, current: str | None) -> list[Device]:
        """Asking counts as a visit by the `current` one."""
        found = await self._database.read(lambda c: rows.devices_of(c, person))
        if any(d.id == current and time.time() - d.seen > _MARK_SEEN_SECONDS for d in found):
            await self._database.transact(lambda c: rows.mark_seen(c, current or ""))
        return found

    async def remove_device(self, person: str, device: str) -> None:
        def remove(connection: Connection) -> None:
            rows.remove_device(connection, person, device)
            if not rows.devices_of(connection, person):
                raise ConflictError(Message("people.last_device"))

        if tokens.is_id(device):
            await self._change(remove)

    async def link(self, person: str) -> str:
        """A code by which one more device becomes this person. It voids the one before."""
        code, until = tokens.new_token(), time.time() + LINK_SECONDS
        await self._database.transact(lambda c: rows.set_link(c, person, code, until))
        return code

    async def linked(self, code: str) -> Person:
        """Who a code would make a device. It is not spent."""
        return _or_refuse(await self._database.read(lambda c: rows.by_link(c, code)))

    async def claim(self, code: str, label: str, request_id: str | None) -> tuple[Person, str]:
        """Spend a code. Gives whose it was, and the new device's token."""
        _, token = self._for_request(f"link {code}", request_id)

        def spend(connection: Connection) -> Person:
            if person := rows.spend_link(connection, code):
                rows.add_device(connection, person.id, token, label)
                return person
            resent = rows.by_token(connection, token)
            return _or_refuse(resent[0] if resent else None)

        return await self._database.transact(spend), token

    async def saved_rules(self, person: str) -> list[SavedRules]:
        return await self._database.read(lambda c: rows.rules_of(c, person))

    async def save_rules(self, person: str, saved: SavedRules, *, replace: bool = True) -> None:
        def save(connection: Connection) -> None:
            if rows.save_rules(connection, person, saved, replace=replace) > MAX_SAVED_RULES:
                raise ConflictError(Message("people.too_many_rules", limit=MAX_SAVED_RULES))

        await self._database.transact(save)

    async def forget_rules(self, person: str, game: str, name: str) -> None:
        await self._database.transact(lambda c: rows.forget_rules(c, person, game, name))

    async def merge(self, old: str, new: str, device: str | None) -> None:
        """The last step of a merge. `device` has just been given a token of `new`."""

        def merge(connection: Connection) -> None:
            rows.remove_device(connection, old, device or "")
            puzzle_rows.merge(connection, old, new)
            rows.merge(connection, old, new)

        await self._change(merge)

    async def delete(self, person: str, table_ids: list[str]) -> None:
        await self._change(lambda c: rows.delete(c, person, table_ids))

    def _for_request(self, purpose: str, request_id: str | None) -> tuple[str, str]:
        made_id, token = tokens.for_request(self._hub.identity.secret, purpose, None, request_id)
        return made_id, _PREFIX + token

    async def _change(self, work: Callable[[Connection], None]) -> None:
        try:
            await self._database.transact(work)
        finally:
            self._known = {}
            for tell in self.on_change:
                tell()


def _or_refuse(person: Person | None) -> Person:
    if person is None:
        raise NotAllowedError(Message("people.bad_link"))
    return person
