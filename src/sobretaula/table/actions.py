"""What people can ask of a table."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictInt, StringConstraints

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError
from sobretaula.core.record import Level, Model, Nonce, Resignation, SeatNumber
from sobretaula.locales import Message
from sobretaula.table import offers, rights, seating
from sobretaula.table.table import Table
from sobretaula.table.terms import Seat

RequestId: TypeAlias = Annotated[str, StringConstraints(min_length=1, max_length=128)]
MoveText: TypeAlias = Annotated[str, StringConstraints(max_length=200)]


class _Action(Model):
    seq: StrictInt | None = None
    id: RequestId | None = None
    nonce: Nonce | None = None


class ThrowAction(_Action):
    action: Literal["throw"]
    seq: StrictInt


class PlayAction(_Action):
    action: Literal["play"]
    seq: StrictInt
    move: MoveText


class OwnSeatAction(_Action):
    """Without a `seat`, it is for the bearer's seat whose turn it is, or else their first."""

    action: Literal["resign", "offer_draw", "take_back", "reclaim"]
    seat: SeatNumber | None = None


class AnySeatAction(_Action):
    action: Literal["remove", "stand_in"]
    seat: SeatNumber


class SeatBotAction(_Action):
    action: Literal["seat_bot"]
    seat: SeatNumber
    level: Level


class TableAction(_Action):
    action: Literal["accept", "decline", "start", "rematch"]


Action: TypeAlias = Annotated[
    ThrowAction | PlayAction | OwnSeatAction | AnySeatAction | SeatBotAction | TableAction,
    Field(discriminator="action"),
]


def apply(table: Table, action: Action, bearer: str) -> Table:
    """The table after an action, or the error that refuses it."""
    rights.check_member(table, bearer)
    if action.seq not in (None, table.seq):
        raise ConflictError(Message("table.stale"))
    match action:
        case ThrowAction() | PlayAction():
            return _take_turn(table.with_nonce(action.nonce, bearer), action, bearer)
        case OwnSeatAction():
            table = _for_own_seat(table, action, bearer)
        case AnySeatAction():
            table = _for_any_seat(table, action, bearer)
        case SeatBotAction():
            rights.check_host(table, bearer)
            table, _ = seating.fill(table, Seat(bot=action.level), action.seat)
        case TableAction():
            table = _for_table(table, action, bearer)
    return table.with_nonce(action.nonce, bearer)


def _take_turn(table: Table, action: ThrowAction | PlayAction, bearer: str) -> Table:
    rights.check_turn(table, bearer)
    table = seating.set_stand_in(table, table.replay.turn, False)
    if isinstance(action, PlayAction):
        return table.with_move(action.move, "person")
    return table.with_throw("person")


def _for_own_seat(table: Table, action: OwnSeatAction, bearer: str) -> Table:
    seat = action.seat
    if seat is None:
        held = table.terms.held_by(bearer)
        seat = held[0] if held and table.replay.turn not in held else table.replay.turn
    rights.check_holder(table, bearer, seat)
    rights.check_playing(table)
    match action.action:
        case "resign":
            return table.with_event(Resignation(seat=seat))
        case "offer_draw":
            return offers.propose(table, "draw", seat, bearer)
        case "take_back":
            return offers.propose(table, "take_back", seat, bearer)
        case "reclaim":
            return seating.set_stand_in(table, seat, False)


def _for_any_seat(table: Table, action: AnySeatAction, bearer: str) -> Table:
    rights.check_holder_or_host(table, bearer, action.seat)
    if action.action == "remove":
        return seating.remove(table, action.seat)
    rights.check_playing(table)
    return seating.set_stand_in(table, action.seat, True)


def _for_table(table: Table, action: TableAction, bearer: str) -> Table:
    match action.action:
        case "accept":
            return offers.accept(table, table.terms.held_by(bearer))
        case "decline":
            return offers.decline(table, table.terms.held_by(bearer))
        case "start":
            rights.check_host(table, bearer)
            return seating.start_without_open_seats(table)
        case "rematch":
            if table.status != "over":
                raise ConflictError(Message("table.not_over"))
            if table.terms.rematch:
                return table
            return table.on(table.terms.but(rematch=tokens.new_id()))
