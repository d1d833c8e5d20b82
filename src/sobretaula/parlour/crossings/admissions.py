"""Answering someone who asks to be let in: to a seat, to a place in a club, or to their profile."""

from dataclasses import replace

from sobretaula.core.errors import ConflictError, NotAllowedError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.crossings import identities
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.people.door import DOOR, WAIT_SECONDS, Request
from sobretaula.parlour.people.person import FORGOTTEN
from sobretaula.parlour.tables import rights, sitting


async def may_answer(source: Source, request: Request, caller: Caller) -> bool:
    """The owner always may, so that no request waits for ever."""
    if caller.is_owner:
        return True
    if caller.device is None or caller.device.person == request.asker:
        return False
    match request.kind:
        case "seat":
            _, visitor = await source.parlour.tables.visit(source, request.subject or "", caller)
            return visitor.may_let_in(request.seat or 0)
        case "member":
            return caller.person in (await source.roles(request.subject)).organisers
        case "profile":
            return caller.person in request.candidates
        case "entry":
            return False


async def answer(
    call: Call,
    request_id: str,
    once: str | None,
    *,
    yes: bool,
    subject: str | None = None,
    person: str | None = None,
) -> None:
    """`subject` is the table or club through which it is answered, if any.

    For a profile, the owner says which `person` the asker is.
    """

    async def fill(transaction: Transaction) -> None:
        door = await transaction.get(call.parlour.door, DOOR)
        request = door.find(request_id)
        if subject not in (None, request.subject) or request.kind == "entry":
            raise ConflictError(Message("people.no_request"))
        if not await may_answer(transaction, request, call.caller):
            raise NotAllowedError(Message("people.not_yours_to_answer"))
        after = door.without(lambda other: other is request)
        if request.kind == "profile" and not (yes or call.caller.is_owner):
            # "That is not me" leaves it for a namesake, or for the owner.
            others = tuple(each for each in request.candidates if each != call.caller.person)
            after = door.with_changed(replace(request, candidates=others))
        transaction.update(call.parlour.door, door, after)
        if yes:
            await _let_in(
                transaction, request, person if call.caller.is_owner else call.caller.person
            )

    await call.commit(subject or DOOR, fill, once)


async def withdraw(call: Call, request_id: str) -> None:
    asker = call.caller.required_person()
    await call.commit(
        DOOR,
        lambda transaction: transaction.change(
            call.parlour.door,
            DOOR,
            lambda door: door.without(lambda r: (r.id, r.asker) == (request_id, asker)),
        ),
    )


async def expire(call: Call) -> None:
    async def fill(transaction: Transaction) -> None:
        cutoff = transaction.now - WAIT_SECONDS

        def lapses(request: Request) -> bool:
            """A tournament may take sign-ups for months. They last until it is over."""
            return request.at < cutoff and request.kind != "entry"

        await transaction.change(call.parlour.door, DOOR, lambda door: door.without(lapses))

    await call.commit(DOOR, fill)


async def _let_in(transaction: Transaction, request: Request, person: str | None) -> None:
    asker, subject = await transaction.person(request.asker), request.subject or ""
    match request.kind:
        case "seat":
            table, visitor = await transaction.parlour.tables.visit(transaction, subject, Caller())
            rights.check_absent(request.seat or 0, visitor.situation)
            await sitting.let_in(transaction, table, request.seat or 0, asker)
        case "member":
            await identities.give_place(transaction, subject, request.member or "", asker)
        case "profile":
            if (found := await transaction.person(person or FORGOTTEN.id)) == FORGOTTEN:
                raise NotFoundError(Message("parlour.hosts.no_person"))
            await identities.merge(transaction, asker, found)
