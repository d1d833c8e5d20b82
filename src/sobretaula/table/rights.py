"""Who may do what, and when. A `bearer` is the hash of the token that came with a request."""

from sobretaula.core.checks import check_not_over
from sobretaula.core.errors import ConflictError, InvalidMoveError, NotAllowedError
from sobretaula.locales import Message, Seat
from sobretaula.table.table import Table


def check_member(table: Table, bearer: str) -> None:
    if not table.terms.knows(bearer):
        raise NotAllowedError(Message("table.not_seated"))


def check_host(table: Table, bearer: str) -> None:
    if not table.terms.hosted_by(bearer):
        raise NotAllowedError(Message("table.host_only"))


def check_holder(table: Table, bearer: str, seat: int) -> None:
    if seat not in table.terms.held_by(bearer):
        raise NotAllowedError(Message("table.not_your_seat"))


def check_holder_or_host(table: Table, bearer: str, seat: int) -> None:
    """For what can be done to a person's seat."""
    if not table.terms.hosted_by(bearer):
        check_holder(table, bearer, seat)
    check_seat(table, seat)
    if table.terms.seats[seat].name is None:
        raise ConflictError(Message("table.not_a_person"))


def check_seat(table: Table, seat: int) -> None:
    if not 0 <= seat < len(table.terms.seats):
        raise InvalidMoveError(Message("core.no_such_seat", seat=seat))


def check_waiting(table: Table) -> None:
    if not table.terms.waiting:
        raise ConflictError(Message("table.full"))


def check_playing(table: Table) -> None:
    if table.terms.waiting:
        raise ConflictError(Message("table.not_started"))
    check_not_over(table.replay)


def check_turn(table: Table, bearer: str) -> None:
    check_playing(table)
    if table.replay.turn not in table.terms.held_by(bearer):
        raise NotAllowedError(Message("core.not_your_turn", player=Seat(table.replay.turn)))
