"""Making the people whom a table or a planilla needs: guests, and the bearers of its tokens."""

from typing import TYPE_CHECKING

from sobretaula.core import tokens
from sobretaula.parlour.people import devices
from sobretaula.parlour.people.devices import Device
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.people.person import FORGOTTEN, Link, Person, guest_id, label_for

if TYPE_CHECKING:
    from sobretaula.parlour.calls import Transaction


async def guest(transaction: "Transaction", seater: str, name: str) -> Link:
    """The person with no device whom `seater` means by this name."""
    known = await transaction.person(person_id := guest_id(seater, name))
    person = transaction.add_person(Person(person_id, name)) if known == FORGOTTEN else known
    return Link(person=person.id, label=label_for(name, person))


async def with_token(transaction: "Transaction", caller: Caller, run: str, token: str) -> Person:
    """Make `token` a device of the caller's that reaches one run of rematches.

    A caller who is nobody there becomes a person with no name.
    """
    if person_id := caller.person_in(run):
        person = await transaction.person(person_id)
        made_by = caller.device and (caller.device.made_by or caller.device.id)
    else:
        person, made_by = transaction.add_person(Person(tokens.new_id(), "")), None
    device = Device(tokens.new_id(), person.id, reach=run, made_by=made_by)
    transaction.add(devices.insert(device, token, transaction.now))
    return person
