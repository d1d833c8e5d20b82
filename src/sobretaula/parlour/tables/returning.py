"""Coming back to a seat from a device that has forgotten it, if those at the table agree."""

import secrets
from dataclasses import replace

from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour.tables import owners, rights
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Owner, SeatRequest

_REQUESTS_KEPT = 8


def ask(table: Table, seat: int, owner: Owner, name: str | None, situation: Situation) -> Table:
    """A new request takes the place of the asker's last one."""
    rights.check_person(table, seat)
    if table.terms.seats[seat].owner.overlaps(owner):
        raise ConflictError(Message("table.already_yours"))
    rights.check_can_reassign(table, seat, situation)
    others = [asked for asked in table.terms.requests if not asked.owner.overlaps(owner)]
    used = {asked.id for asked in table.terms.requests}
    while (digits := f"{secrets.randbelow(10_000):04}") in used:
        pass
    request = SeatRequest(id=digits, seat=seat, name=name, owner=owner)
    return table.on(replace(table.terms, requests=(*others, request)[-_REQUESTS_KEPT:]))


def can_answer(table: Table, request: SeatRequest, key: str | None, situation: Situation) -> bool:
    """The host can; and the other players, if it is the host who asks or the host is away."""
    if key is None or key in request.owner:
        return False
    for_the_host = request.seat in table.terms.host_seats and bool(table.terms.held_by(key))
    return for_the_host or rights.manages(table, key, situation)


def answer(table: Table, request_id: str, key: str, situation: Situation, *, yes: bool) -> Table:
    terms = table.terms
    request = next((asked for asked in terms.requests if asked.id == request_id), None)
    if request is None:
        raise ConflictError(Message("table.no_request"))
    if not can_answer(table, request, key, situation):
        raise NotAllowedError(Message("table.host_only"))
    if not yes:
        return table.on(
            replace(terms, requests=tuple(r for r in terms.requests if r is not request))
        )
    rights.check_can_reassign(table, request.seat, situation)
    return owners.give_seat(table, request.seat, request.owner)
