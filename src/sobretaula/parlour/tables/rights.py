"""Who may do what, and when. A `key` is a person's id, or the hash of a table's token."""

from sobretaula.core.checks import check_not_over
from sobretaula.core.errors import ConflictError, InvalidMoveError, NotAllowedError
from sobretaula.locales import Message, Seat
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table


def manages(table: Table, key: str | None, situation: Situation) -> bool:
    """The host does; and while the host is away, so that the game can go on, every player."""
    terms = table.terms
    return terms.hosted_by(key) or (situation.host_away and bool(terms.held_by(key)))


def check_member(table: Table, key: str) -> None:
    if not table.terms.knows(key):
        raise NotAllowedError(Message("table.not_seated"))


def check_host(table: Table, key: str) -> None:
    if not table.terms.hosted_by(key):
        raise NotAllowedError(Message("table.host_only"))


def check_manages(table: Table, key: str, situation: Situation) -> None:
    if not manages(table, key, situation):
        raise NotAllowedError(Message("table.host_only"))


def check_holder(table: Table, key: str, seat: int) -> None:
    if seat not in table.terms.held_by(key):
        raise NotAllowedError(Message("table.not_your_seat"))


def check_holder_or_host(table: Table, key: str, seat: int) -> None:
    """For what can be done to a person's seat."""
    if not table.terms.hosted_by(key):
        check_holder(table, key, seat)
    check_person(table, seat)


def check_person(table: Table, seat: int) -> None:
    if not 0 <= seat < len(table.terms.seats):
        raise InvalidMoveError(Message("core.no_such_seat", seat=seat))
    if table.terms.seats[seat].name is None or table.terms.seats[seat].bot:
        raise ConflictError(Message("table.not_a_person"))


def check_absent(seat: int, situation: Situation) -> None:
    if seat in situation.connected:
        raise ConflictError(Message("table.is_here", player=Seat(seat)))


def check_can_reassign(table: Table, seat: int, situation: Situation) -> None:
    """For giving away another's seat. After a rematch, only the new table sees who is there."""
    if table.terms.rematch:
        raise ConflictError(Message("table.has_rematch"))
    check_absent(seat, situation)


def check_waiting(table: Table) -> None:
    if table.status != "waiting":
        raise ConflictError(Message("table.full"))


def check_playing(table: Table) -> None:
    if table.status == "waiting":
        raise ConflictError(Message("table.not_started"))
    check_not_over(table.replay)


def check_in_time(table: Table, situation: Situation) -> None:
    """A clock that has run out has decided, even if that is yet to be stored."""
    runs_out = table.runs_out_at(situation.pause)
    if runs_out is not None and runs_out <= situation.now:
        raise ConflictError(Message("clock.log.timeout", player=Seat(table.replay.turn)))


def check_turn(table: Table, key: str) -> None:
    check_playing(table)
    if table.replay.turn not in table.terms.held_by(key):
        raise NotAllowedError(Message("core.not_your_turn", player=Seat(table.replay.turn)))
