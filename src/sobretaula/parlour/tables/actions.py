"""What people can ask of a table."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.core.record import Level, Model, Nonce, Resignation, SeatNumber
from sobretaula.locales import Message
from sobretaula.locales import Seat as Player
from sobretaula.parlour.api.fields import RequestId
from sobretaula.parlour.tables import offers, rematch, rights, seating
from sobretaula.parlour.tables.rights import Visitor
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Seat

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


#: Those that change the table alone. Letting someone in is in `crossings/admissions.py`.
TableEdit: TypeAlias = (
    ThrowAction
    | PlayAction
    | OwnSeatAction
    | AnySeatAction
    | SeatBotAction
    | OfferAnswer
    | WatchersChatAction
    | TableAction
)
Action: TypeAlias = Annotated[TableEdit | RequestAnswer, Field(discriminator="action")]


def apply(table: Table, action: TableEdit, visitor: Visitor) -> Table:
    """The table after an action, or the error that refuses it."""
    visitor.check_known()
    if action.seq not in (None, table.seq):
        raise ConflictError(Message("table.stale"))
    rights.check_in_time(table, visitor.situation)
    table = table.with_nonce(action.nonce, visitor.seats)
    match action:
        case ThrowAction() | PlayAction():
            return _take_turn(table, action, visitor)
        case OwnSeatAction():
            return _for_own_seat(table, action, visitor)
        case AnySeatAction():
            return _for_any_seat(table, action, visitor)
        case SeatBotAction():
            visitor.check_manages()
            return seating.fill(table, Seat(bot=action.level), action.seat)[0]
        case OfferAnswer(action="accept"):
            return offers.accept(table, visitor.seats, action.offer, visitor.situation)
        case OfferAnswer():
            return offers.decline(table, visitor.seats, action.offer)
        case WatchersChatAction():
            visitor.check_hosts()
            return table.on(replace(table.terms, watchers_chat=action.allowed))
        case TableAction(action="start"):
            visitor.check_manages()
            return seating.start_without_open_seats(table)
        case _:
            if not visitor.is_in_good_standing:
                raise NotAllowedError(Message("clubs.members_only"))
            return rematch.ask(table)


def _take_turn(table: Table, action: ThrowAction | PlayAction, visitor: Visitor) -> Table:
    visitor.check_turn(table)
    table = seating.set_stand_in(table, table.replay.turn, False)
    if isinstance(action, PlayAction):
        return table.with_move(action.move, "person", visitor.situation)
    return table.with_throw("person", visitor.situation)


def _for_own_seat(table: Table, action: OwnSeatAction, visitor: Visitor) -> Table:
    seat, held, situation = action.seat, visitor.seats, visitor.situation
    if seat is None:
        seat = held[0] if held and table.replay.turn not in held else table.replay.turn
    visitor.check_holds(seat)
    rights.check_playing(table)
    match action.action:
        case "resign":
            return table.with_event(Resignation(seat=seat), situation)
        case "offer_draw":
            return offers.propose(table, "draw", seat, held, situation)
        case "take_back":
            return offers.propose(table, "take_back", seat, held, situation)
        case "reclaim":
            return seating.set_stand_in(table, seat, False)


def _for_any_seat(table: Table, action: AnySeatAction, visitor: Visitor) -> Table:
    seat, own = action.seat, action.seat in visitor.seats
    match action.action:
        case "remove":
            if table.status == "waiting" and visitor.hosts:
                rights.check_person(table, seat)
            else:
                visitor.check_holds_or_gives_out(table, seat)
            return seating.vacate(table, seat) if own else seating.remove(table, seat)
        case "stand_in":
            if not visitor.manages:
                visitor.check_holds(seat)
            rights.check_person(table, seat)
            rights.check_playing(table)
            if not own:
                rights.check_absent(seat, visitor.situation)
            return seating.set_stand_in(table, seat, True, missed=not own)
        case "make_host":
            visitor.check_hosts()
            if table.terms.fixture:
                raise ConflictError(Message("table.hosted_by_organisers"))
            rights.check_person(table, seat)
            heir = table.terms.seats[seat].holder or table.terms.seats[seat].person
            if heir not in visitor.cast.actors[seat]:
                raise ConflictError(Message("table.cannot_be_asked", player=Player(seat)))
            return seating.with_host(table, heir)
