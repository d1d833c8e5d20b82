"""What needs the consent of others: a draw, and taking a move back."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from sobretaula.core.errors import ConflictError
from sobretaula.core.record import AgreedDraw, Event, TakeBack
from sobretaula.locales import Message, Seat
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Offer


def propose(
    table: Table,
    kind: Literal["draw", "take_back"],
    seat: int,
    at_screen: Collection[int],
    situation: Situation,
) -> Table:
    """Those at the same screen agree by word of mouth, and a bot forgives any slip.

    A stand-in speaks for nobody: its person is asked.
    """
    terms = table.terms
    if terms.offer:
        raise ConflictError(Message("table.offer_pending"))
    not_asked = (*at_screen, *table.replay.resigned)
    asked = tuple(
        n
        for n, other in enumerate(terms.seats)
        if n not in not_asked and (kind == "draw" or other.bot is None)
    )
    offer = Offer(id=table.seq, kind=kind, seat=seat, waiting_for=asked)
    agreed = table.with_event(_event(offer), situation)  # Refuses what could never be agreed.
    for n in asked:
        if terms.seats[n].vacant:
            raise ConflictError(Message("table.cannot_be_asked", player=Seat(n)))
    return table.on(replace(terms, offer=offer)) if asked else agreed


def accept(
    table: Table, seats: Collection[int], offer_id: int | None, situation: Situation
) -> Table:
    offer = _offer_to(table, seats, offer_id, or_from=False)
    waiting_for = tuple(n for n in offer.waiting_for if n not in seats)
    if not waiting_for:
        return table.with_event(_event(offer), situation)
    return table.on(replace(table.terms, offer=replace(offer, waiting_for=waiting_for)))


def decline(table: Table, seats: Collection[int], offer_id: int | None) -> Table:
    """Turn the offer down, or withdraw one's own."""
    _offer_to(table, seats, offer_id, or_from=True)
    return table.on(replace(table.terms, offer=None))


def _offer_to(
    table: Table, seats: Collection[int], offer_id: int | None, *, or_from: bool
) -> Offer:
    offer = table.terms.offer
    if offer and offer_id not in (None, offer.id):
        raise ConflictError(Message("table.other_offer"))
    if offer and (set(seats) & set(offer.waiting_for) or (or_from and offer.seat in seats)):
        return offer
    raise ConflictError(Message("table.no_offer"))


def _event(offer: Offer) -> Event:
    return AgreedDraw(seat=offer.seat) if offer.kind == "draw" else TakeBack(seat=offer.seat)
