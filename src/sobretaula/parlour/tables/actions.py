"""What people can ask of a table."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from sobretaula.core.errors import ConflictError
from sobretaula.core.record import Level, Model, Nonce, Resignation, SeatNumber
from sobretaula.locales import Message
from sobretaula.locales import Seat as Player
from sobretaula.parlour.tables import offers, owners, rematch, returning, rights, seating
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Seat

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
    """Without a `seat`, it is for the sender's seat whose turn it is, or else their first."""

    action: Literal["resign", "offer_draw", "take_back", "reclaim"]
    seat: SeatNumber | None = None


class AnySeatAction(_Action):
    action: Literal["remove", "stand_in", "make_host"]
    seat: SeatNumber


class SeatBotAction(_Action):
    action: Literal["seat_bot"]
    seat: SeatNumber
    level: Level


class OfferAnswer(_Action):
    action: Literal["accept", "decline"]
    #: The `id` of the offer that it answers.
    offer: StrictInt | None = None


class RequestAnswer(_Action):
    action: Literal["let_in", "turn_away"]
    request: RequestId


class WatchersChatAction(_Action):
    action: Literal["watchers_chat"]
    allowed: StrictBool


class TableAction(_Action):
    action: Literal["start", "rematch"]


Action: TypeAlias = Annotated[
    ThrowAction
    | PlayAction
    | OwnSeatAction
    | AnySeatAction
    | SeatBotAction
    | OfferAnswer
    | RequestAnswer
    | WatchersChatAction
    | TableAction,
    Field(discriminator="action"),
]


def apply(table: Table, action: Action, key: str, situation: Situation) -> Table:
    """The table after an action, or the error that refuses it."""
    rights.check_member(table, key)
    if action.seq not in (None, table.seq):
        raise ConflictError(Message("table.stale"))
    rights.check_in_time(table, situation)
    match action:
        case ThrowAction() | PlayAction():
            return _take_turn(table.with_nonce(action.nonce, key), action, key, situation)
        case OwnSeatAction():
            table = _for_own_seat(table, action, key, situation)
        case AnySeatAction():
            table = _for_any_seat(table, action, key, situation)
        case SeatBotAction():
            rights.check_manages(table, key, situation)
            table, _ = seating.fill(table, Seat(bot=action.level), action.seat)
        case OfferAnswer(action="accept"):
            table = offers.accept(table, table.terms.held_by(key), action.offer, situation)
        case OfferAnswer():
            table = offers.decline(table, table.terms.held_by(key), action.offer)
        case RequestAnswer():
            yes = action.action == "let_in"
            table = returning.answer(table, action.request, key, situation, yes=yes)
        case WatchersChatAction():
            rights.check_host(table, key)
            table = table.on(replace(table.terms, watchers_chat=action.allowed))
        case TableAction(action="start"):
            rights.check_manages(table, key, situation)
            table = seating.start_without_open_seats(table)
        case TableAction():
            table = rematch.ask(table)
    return table.with_nonce(action.nonce, key)


def _take_turn(
    table: Table, action: ThrowAction | PlayAction, key: str, situation: Situation
) -> Table:
    rights.check_turn(table, key)
    table = seating.set_stand_in(table, table.replay.turn, False)
    if isinstance(action, PlayAction):
        return table.with_move(action.move, "person", situation)
    return table.with_throw("person", situation)


def _for_own_seat(table: Table, action: OwnSeatAction, key: str, situation: Situation) -> Table:
    seat = action.seat
    if seat is None:
        held = table.terms.held_by(key)
        seat = held[0] if held and table.replay.turn not in held else table.replay.turn
    rights.check_holder(table, key, seat)
    rights.check_playing(table)
    match action.action:
        case "resign":
            return table.with_event(Resignation(seat=seat), situation)
        case "offer_draw":
            return offers.propose(table, "draw", seat, key, situation)
        case "take_back":
            return offers.propose(table, "take_back", seat, key, situation)
        case "reclaim":
            return seating.set_stand_in(table, seat, False)


def _for_any_seat(table: Table, action: AnySeatAction, key: str, situation: Situation) -> Table:
    seat, own = action.seat, action.seat in table.terms.held_by(key)
    match action.action:
        case "remove":
            rights.check_holder_or_host(table, key, seat)
            return seating.vacate(table, seat) if own else seating.remove(table, seat)
        case "stand_in":
            if not rights.manages(table, key, situation):
                rights.check_holder(table, key, seat)
            rights.check_person(table, seat)
            rights.check_playing(table)
            if not own:
                rights.check_absent(seat, situation)
            return seating.set_stand_in(table, seat, True, missed=not own)
        case "make_host":
            rights.check_host(table, key)
            rights.check_person(table, seat)
            if table.terms.seats[seat].vacant:
                raise ConflictError(Message("table.cannot_be_asked", player=Player(seat)))
            return owners.with_host(table, table.terms.seats[seat].owner)
