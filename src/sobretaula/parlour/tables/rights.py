"""What someone may do at a table, given who is who there, and when."""

from typing import NamedTuple

from sobretaula.core.checks import check_not_over
from sobretaula.core.errors import ConflictError, InvalidMoveError, NotAllowedError
from sobretaula.locales import Message, Seat
from sobretaula.parlour.tables.cast import Cast
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table


class Visitor(NamedTuple):
    """Whoever is asking something of a table, at this moment."""

    key: str | None
    cast: Cast
    situation: Situation

    @property
    def seats(self) -> list[int]:
        return self.cast.held_by(self.key)

    @property
    def hosts(self) -> bool:
        return self.key in self.cast.hosts

    @property
    def is_in_good_standing(self) -> bool:
        """Someone who has left the table's club keeps their own seat, and nothing more."""
        return self.key not in self.cast.roles.former

    @property
    def manages(self) -> bool:
        """The host does; and while the host is away, so that the game can go on, every player."""
        may_step_in = self.situation.host_away and self.is_in_good_standing
        return self.hosts or (may_step_in and bool(self.seats))

    def may_give_out(self, seat: int) -> bool:
        """Whether they may hand another's seat to someone. A member's is only for an organiser."""
        return self.key in self.cast.roles.organisers if self.cast.is_members(seat) else self.hosts

    def may_let_in(self, seat: int) -> bool:
        """Whether they may answer someone who asks for a seat.

        So may its holder; and any player, if the host is away or is the one who asks.
        """
        if self.may_give_out(seat) or self.key in self.cast.roles.organisers:
            return True
        if self.cast.is_members(seat):
            return seat == self.cast.own_seat(self.key)
        for_the_host = seat in self.cast.host_seats and self.is_in_good_standing
        return seat in self.seats or self.manages or (for_the_host and bool(self.seats))

    def check_known(self) -> None:
        if not (self.cast.knows(self.key) or self.key in self.cast.roles.organisers):
            raise NotAllowedError(Message("table.not_seated"))

    def check_hosts(self) -> None:
        if not self.hosts:
            raise NotAllowedError(Message("table.host_only"))

    def check_manages(self) -> None:
        if not self.manages:
            raise NotAllowedError(Message("table.host_only"))

    def check_holds(self, seat: int) -> None:
        if seat not in self.seats:
            raise NotAllowedError(Message("table.not_your_seat"))

    def check_holds_or_gives_out(self, table: Table, seat: int) -> None:
        if not (self.hosts or self.key in self.cast.roles.organisers):
            self.check_holds(seat)
        check_person(table, seat)
        if seat not in self.seats and not self.may_give_out(seat):
            only = "clubs.organisers_only" if self.cast.is_members(seat) else "table.host_only"
            raise NotAllowedError(Message(only))

    def check_turn(self, table: Table) -> None:
        check_playing(table)
        if table.replay.turn not in self.seats:
            raise NotAllowedError(Message("core.not_your_turn", player=Seat(table.replay.turn)))

    def check_can_delete(self, table: Table) -> None:
        """An organiser may clear away a club's table. A host may not, to escape a defeat."""
        if self.key in self.cast.roles.organisers:
            return
        self.check_hosts()
        rivals = [actors for actors in self.cast.actors if actors and self.key not in actors]
        if self.cast.roles.labels and table.status == "playing" and table.played and rivals:
            raise NotAllowedError(Message("clubs.table_in_play"))


def check_person(table: Table, seat: int) -> None:
    if not 0 <= seat < len(table.terms.seats):
        raise InvalidMoveError(Message("core.no_such_seat", seat=seat))
    if table.terms.seats[seat].person is None:
        raise ConflictError(Message("table.not_a_person"))


def check_absent(seat: int, situation: Situation) -> None:
    if seat in situation.connected:
        raise ConflictError(Message("table.is_here", player=Seat(seat)))


def check_is_latest(table: Table) -> None:
    """For giving away another's seat. After a rematch, only the new table sees who is there."""
    if table.terms.rematch:
        raise ConflictError(Message("table.has_rematch"))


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
