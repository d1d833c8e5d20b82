"""Choosing a face: one's own, or that of someone with no device who plays at one's screen."""

from sobretaula.core.errors import NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Transaction
from sobretaula.parlour.crossings import identities
from sobretaula.parlour.profiles.views import NewFace


async def choose_mine(call: Call, new: NewFace) -> None:
    person_id = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        person = await transaction.person(person_id)
        await identities.update(transaction, person, person._replace(face=new.face))

    call.spend(limits.PEOPLE)
    await call.commit(person_id, fill, new.id)


async def choose_at_seat(call: Call, table_id: str, seat: int, new: NewFace) -> None:
    """A seat that is only lent, or is a whole team's, has no face for its holder to choose."""

    async def fill(transaction: Transaction) -> None:
        table, visitor = await call.parlour.tables.visit(transaction, table_id, call.caller)
        visitor.check_holds(seat)
        first, *partners = table.terms.seats[seat].players
        person = await transaction.person(first)
        if partners or (person.has_device and person.id != visitor.key):
            raise NotAllowedError(Message("people.not_your_face"))
        await identities.update(transaction, person, person._replace(face=new.face))

    call.caller.required_key()
    call.spend(limits.PEOPLE)
    await call.commit(table_id, fill, new.id)
