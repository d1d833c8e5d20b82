"""Who sits at a table, and on what terms. This is stored as JSON, so fields are only added.

A `key` says who is asking: it is a person's id, or the hash of one of the table's own tokens.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from sobretaula.core.game import Setup
from sobretaula.core.record import Model, Player, TimeControl


class Owner(NamedTuple):
    """The keys that may act for a seat, or as the host. Either is enough."""

    holder: str | None = None
    person: str | None = None

    def overlaps(self, other: "Owner") -> bool:
        return any(key is not None and key in other for key in self)


NOBODY = Owner()


@dataclass(frozen=True, kw_only=True)
class Seat:
    """A person's if it has a name, a computer's if it has a level, and else open."""

    name: str | None = None
    bot: int | None = None
    #: The hash of the token that holds it.
    holder: str | None = None
    #: The person who holds it, on all their devices.
    person: str | None = None
    #: Whether that person plays here, and not someone else at their screen.
    me: bool = False
    #: Who this is in the table's club.
    member: str | None = None
    #: The hash of the code in a private link that would take it over.
    link: str | None = None
    #: The computer is playing for its person.
    stand_in: bool = False
    #: Its person did not ask for the stand-in, which therefore leaves when they connect.
    missed: bool = False
    #: Games won at the earlier tables of this run of rematches.
    wins: int = 0

    @property
    def open(self) -> bool:
        return self.name is None and self.bot is None

    @property
    def automatic(self) -> bool:
        return self.bot is not None or self.stand_in

    @property
    def owner(self) -> Owner:
        return Owner(self.holder, self.person)

    @property
    def vacant(self) -> bool:
        """Its person was removed or forgotten. The computer has it until the host gives it out."""
        return self.name is not None and self.bot is None and self.owner == NOBODY


@dataclass(frozen=True, kw_only=True)
class Offer:
    #: The table's seq when it was made. An answer names it.
    id: int = 0
    kind: Literal["draw", "take_back"]
    seat: int
    waiting_for: tuple[int, ...]


class SeatRequest(Model):
    """Someone whose device forgot them, asking to come back as a seat."""

    #: Four digits, shown to the asker and to those who answer.
    id: str
    seat: int
    #: What the asker calls themselves, if the parlour knows them.
    name: str | None = None
    owner: Owner


@dataclass(frozen=True, kw_only=True)
class Terms:
    game: str
    rules: dict[str, Any]
    start: Setup
    seats: tuple[Seat, ...]
    #: The hash of the host's token, and the host as a person.
    host: str | None = None
    host_person: str | None = None
    anchor: str | None = None
    hints: bool = False
    timer: int | None = None
    clock: TimeControl | None = None
    watchers_chat: bool = False
    offer: Offer | None = None
    requests: tuple[SeatRequest, ...] = ()
    #: The last few guests to be removed, so that they can be told.
    removed: tuple[Owner, ...] = ()
    #: The tables before and after this one, in a run of rematches.
    previous: str | None = None
    rematch: str | None = None
    #: The club where it counts, and the game of a tournament that it decides.
    club: str | None = None
    fixture: str | None = None

    @property
    def waiting(self) -> bool:
        return any(seat.open for seat in self.seats)

    @cached_property
    def is_left_to_people(self) -> bool:
        """Whether nothing acts by itself here: no bot, stand-in, timer or clock."""
        automatic = any(seat.automatic or seat.missed for seat in self.seats)
        return not automatic and self.timer is None and self.clock is None

    @property
    def hints_allowed(self) -> bool:
        """Always against computers alone; among people, only as a house rule."""
        return self.hints or sum(seat.bot is None for seat in self.seats) <= 1

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player.model_construct(name=seat.name, bot=seat.bot) for seat in self.seats)

    @property
    def host_owner(self) -> Owner:
        return Owner(self.host, self.host_person)

    @property
    def host_seats(self) -> list[int]:
        host = self.host_owner
        return [n for n, seat in enumerate(self.seats) if seat.owner.overlaps(host)]

    @property
    def people(self) -> set[str]:
        """Everyone who has this table among theirs."""
        return set(filter(None, (self.host_person, *(seat.person for seat in self.seats))))

    def held_by(self, key: str | None) -> list[int]:
        return [*self._seats_by_key.get(key, ())]

    def own_seat(self, key: str | None) -> int | None:
        """Of the seats that they hold, the one where they play themselves."""
        return next((n for n in self.held_by(key) if self.seats[n].me), None)

    def hosted_by(self, key: str | None) -> bool:
        return key is not None and key in (self.host, self.host_person)

    def knows(self, key: str | None) -> bool:
        return key in self._seats_by_key or self.hosted_by(key)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    @cached_property
    def _seats_by_key(self) -> dict[str | None, list[int]]:
        found: dict[str | None, list[int]] = {}
        for number, seat in enumerate(self.seats):
            for key in set(seat.owner) - {None}:
                found.setdefault(key, []).append(number)
        return found
