"""Laying a table, sitting at it, moving a seat to another device, and clearing it away."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictBool, StrictInt, model_validator

from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError
from sobretaula.core.game import Setup
from sobretaula.core.record import Level, Model, Name, SeatNumber
from sobretaula.locales import Message
from sobretaula.server import limits
from sobretaula.server.context import NEEDS_TOKEN, as_json, bearer, context, token_of
from sobretaula.table import rights, seating
from sobretaula.table.actions import RequestId
from sobretaula.table.table import Table
from sobretaula.table.terms import Seat, Terms

router = APIRouter(prefix="/api/tables")

_WEEK = 7 * 24 * 3600


class NewSeat(Model):
    """A person at the host's device, a computer (which may have a name), or an open seat."""

    name: Name | None = None
    bot: Level | None = None
    open: StrictBool = False

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if self.open == (self.name is not None or self.bot is not None):
            raise ValueError("a seat is taken or open")
        return self


class NewTable(Model):
    game: str
    rules: dict[str, Any] = Field(default_factory=dict)
    seats: list[NewSeat]
    start: Setup = Setup()
    hints: StrictBool = False
    timer: Annotated[StrictInt, Field(ge=5, le=_WEEK)] | None = None


class Join(Model):
    name: Name
    seat: SeatNumber | None = None
    id: RequestId | None = None


class Claim(Model):
    code: RequestId
    id: RequestId | None = None


@router.post("", status_code=201)
async def create(new: NewTable, request: Request) -> Response:
    """Lay a table. The token is the host's, and holds every person's seat."""
    parts, token = context(request), tokens.new_token()
    parts.limits.spend(limits.NEW_TABLES, request)
    parts.limits.spend_on_computers(request, (seat.bot for seat in new.seats))
    host = tokens.hashed(token)
    seats = tuple(
        Seat(name=seat.name, bot=seat.bot, holder=None if seat.bot or seat.open else host)
        for seat in new.seats
    )
    terms = Terms.model_validate(dict(new) | {"seats": seats, "host": host})
    table = await parts.parlour.create(terms)
    return as_json({"id": table.id, "token": token}, 201)


@router.post("/{table_id}/join")
async def join(table_id: str, guest: Join, request: Request) -> Response:
    """Take an open seat. A secret `id` makes a resend harmless."""

    def sit(table: Table, holder: str) -> tuple[Table, int]:
        return seating.fill(table, Seat(name=guest.name, holder=holder), guest.seat)

    return await _take_seat(request, table_id, guest.id, sit)


@router.post("/{table_id}/seats/{seat}/link", openapi_extra=NEEDS_TOKEN)
async def link(table_id: str, seat: int, request: Request) -> Response:
    """A code that moves this seat to whoever claims it."""
    who, code = bearer(request), tokens.new_token()

    def issue(table: Table) -> Table:
        rights.check_holder_or_host(table, who, seat)
        return seating.issue_link(table, seat, code)

    await context(request).parlour.change(table_id, issue)
    return as_json({"code": code})


@router.post("/{table_id}/claim")
async def claim(table_id: str, claimed: Claim, request: Request) -> Response:
    """Take over a seat with its code, which works once."""
    return await _take_seat(
        request, table_id, claimed.id, lambda table, who: seating.claim(table, claimed.code, who)
    )


@router.delete("/{table_id}", status_code=204, openapi_extra=NEEDS_TOKEN)
async def delete(table_id: str, request: Request) -> None:
    await context(request).parlour.delete(table_id, bearer(request))


async def _take_seat(
    request: Request,
    table_id: str,
    request_id: str | None,
    sit: Callable[[Table, str], tuple[Table, int]],
) -> Response:
    """Give a seat to the request's token if the table knows it, and else to a new one."""
    parlour = context(request).parlour
    table, token = (await parlour.room(table_id, fresh=True)).table, token_of(request)
    if token is None or not table.terms.knows(tokens.hashed(token)):
        token = tokens.token_for(table.dealer.secret, request_id)
    who, taken = tokens.hashed(token), []

    def change(table: Table) -> Table:
        table, seat = sit(table, who)
        taken.append(seat)
        return table

    room = await parlour.change(table_id, change, request_id and tokens.request_key("", request_id))
    held = room.table.terms.held_by(who)
    if not held:  # A resend, from someone who has been removed since.
        raise NotAllowedError(Message("table.not_seated"))
    return as_json({"token": token, "seat": next((n for n in taken[::-1] if n in held), held[-1])})
