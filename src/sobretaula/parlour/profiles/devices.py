"""Becoming a person, on any number of devices."""

from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError, NotFoundError
from sobretaula.core.text import folded
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.fields import Created
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.crossings import identities
from sobretaula.parlour.people import devices, removals, rows
from sobretaula.parlour.people.devices import Device
from sobretaula.parlour.people.directory import STRANGER
from sobretaula.parlour.people.door import DOOR, Request
from sobretaula.parlour.people.person import FORGOTTEN, Person
from sobretaula.parlour.people.removals import Removal
from sobretaula.parlour.profiles import same_device
from sobretaula.parlour.profiles.views import DeviceClaim, NewName, NewPerson
from sobretaula.parlour.storage import done

LINK_SECONDS = 600
#: Enough for a large club to arrive together.
NEW_PEOPLE = limits.Rate("server.limit.requests", burst=600, a_second=0.5)

#: How many people of one name are asked whether a new device is theirs.
_NAMESAKES = 20


async def create(call: Call, new: NewPerson, label: str) -> Created:
    call = _as_nobody(call)
    person_id, token = call.made_for(f"person {new.name or ''}", new.id)

    async def fill(transaction: Transaction) -> None:
        transaction.add_person(Person(person_id, new.name or "", has_device=True))
        device = Device(tokens.new_id(), person_id, label)
        transaction.add(devices.insert(device, token, transaction.now))

    call.spend(NEW_PEOPLE)
    await call.commit(person_id, fill, new.id)
    return Created(id=person_id, token=token)


async def link(
    call: Call, person_id: str, seconds: float = LINK_SECONDS, *, token: str | None = None
) -> str:
    """A code by which one more device becomes this person. It voids the one before.

    With the `token` of a device of theirs, it makes no new device, and gives that token.
    """
    secret = call.parlour.hub.identity.secret
    code = same_device.code_for(secret, token) if token else tokens.new_token()

    async def fill(transaction: Transaction) -> None:
        person = await existing(transaction, person_id)
        transaction.add(*devices.link(person.id, code, transaction.now + seconds))

    await call.commit(person_id, fill)
    return code


async def linked(source: Source, code: str) -> Person:
    """Who a code would make a device."""
    if person_id := await source.query(lambda c: devices.linked_person(c, code, source.now)):
        return await source.person(person_id)
    raise NotAllowedError(Message("people.bad_link"))


async def claim(call: Call, claimed: DeviceClaim, label: str) -> str:
    """Spend a code. Gives the new device's token."""
    before, call = call.caller, _as_nobody(call)
    _, token = call.made_for(f"link {claimed.code}", claimed.id)
    spent, is_same = tokens.hashed(claimed.code), same_device.carries_token(claimed.code)

    async def fill(transaction: Transaction) -> None:
        me, device_id = await linked(transaction, claimed.code), tokens.new_id()
        transaction.add(devices.unlink(me.id), done.mark(spent, "", transaction.now))
        await identities.update(transaction, me, me := me._replace(has_device=True))
        if claimed.merge and before.person not in (None, me.id) and before.device:
            device_id = before.device.id  # It is the same device, with a new token.
            transaction.add(devices.delete(device_id))
            await identities.merge(transaction, await transaction.person(before.device.person), me)
        if not is_same:
            transaction.add(devices.insert(Device(device_id, me.id, label), token, transaction.now))

    call.spend(limits.PEOPLE)
    await call.commit(spent, fill, claimed.id)
    secret = call.parlour.hub.identity.secret
    return same_device.token_in(secret, claimed.code) if is_same else token


async def remove(call: Call, device_id: str) -> None:
    person_id = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        # Of two processes that each remove one of the last two, one must lose.
        await transaction.change(call.parlour.door, DOOR, replace)
        own = await transaction.query(lambda c: devices.of_person(c, person_id))
        for device in (each for each in own if each.id == device_id):
            if len(own) == 1:
                raise ConflictError(Message("people.last_device"))
            removal = Removal("device", device.id)
            transaction.add(*devices.remove(device), removals.insert(removal, transaction.now))
            transaction.set_person(await transaction.person(person_id))

    call.spend(limits.PEOPLE)
    await call.commit(person_id, fill)


async def ask_to_return(call: Call, asked: NewName) -> None:
    """Ask those who have this name, and the owner. The asker is not told whether anyone has it."""
    asker, name = call.caller.required_person(), folded(asked.name)

    async def fill(transaction: Transaction) -> None:
        everyone = await transaction.query(rows.with_devices)
        namesakes = [each.id for each in everyone if folded(each.name) == name and each.id != asker]
        request = Request(
            kind="profile",
            asker=asker,
            at=transaction.now,
            name=asked.name,
            candidates=tuple(namesakes[:_NAMESAKES]),
        )
        await transaction.change(call.parlour.door, DOOR, lambda door: door.with_request(request))

    call.spend(limits.CHAT)
    await call.commit(DOOR, fill, asked.id)


async def existing(source: Source, person_id: str) -> Person:
    person = await source.person(person_id) if tokens.is_id(person_id) else FORGOTTEN
    if person == FORGOTTEN:
        raise NotFoundError(Message("parlour.hosts.no_person"))
    return person


def _as_nobody(call: Call) -> Call:
    """The answer gives a browser a new cookie, so a resend may come with another than the first."""
    return replace(call, caller=STRANGER)
