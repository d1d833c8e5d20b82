"""Who sits at a table, and on what terms. This is stored as JSON, so fields are only added."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from sobretaula.core.game import Setup
from sobretaula.core.protocols import Outcome
from sobretaula.core.record import NewSeal, TimeControl
from sobretaula.parlour.people.person import stored


@dataclass(frozen=True, kw_only=True)
class Seat:
    """A person's, a computer's if it has a level, and else open."""

    #: Who plays here, and the rest of a team that shares the seat.
    person: str | None = None
    partners: tuple[str, ...] = ()
    bot: int | None = None
    #: Its person is a user's own bot, which plays through the HTTP interface.
    program: bool = False
    #: A name typed for this seat alone.
    label: str | None = None
    #: Someone else at whose screen it is played: who seated a guest, or was lent the seat.
    holder: str | None = None
    #: Its person was removed or forgotten. The computer has it until the host gives it out.
    vacant: bool = False
    #: The hash of the code in a private link that would take it over, and the device that made it.
    link: str | None = None
    link_by: str | None = None
    #: The computer is playing for its person.
    stand_in: bool = False
    #: Its person did not ask for the stand-in, which therefore leaves when they come back.
    missed: bool = False
    #: Games won at the earlier tables of this run of rematches.
    wins: int = 0

    @property
    def open(self) -> bool:
        return self.person is None and self.bot is None

    @property
    def automatic(self) -> bool:
        return self.bot is not None or self.stand_in

    @property
    def players(self) -> tuple[str, ...]:
        return (self.person, *self.partners) if self.person else ()

    @property
    def occupant(self) -> tuple[object, ...]:
        """It differs when the seat has changed hands."""
        return self.person, self.holder, self.vacant


@dataclass(frozen=True, kw_only=True)
class Offer:
    #: The table's seq when it was made. An answer names it.
    id: int = 0
    kind: Literal["draw", "take_back"]
    seat: int
    waiting_for: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Terms:
    game: str
    rules: dict[str, Any]
    start: Setup
    seats: tuple[Seat, ...]
    #: Without one, a club's table is hosted by its organisers.
    host: str | None = None
    anchor: str | None = None
    new_seals: tuple[NewSeal, ...] = ()
    hints: bool = False
    timer: int | None = None
    clock: TimeControl | None = None
    #: The seats that were cut off by the server, whose clocks stand still until they are back.
    clock_waits_for: tuple[int, ...] = ()
    watchers_chat: bool = False
    offer: Offer | None = None
    #: The last few guests to be removed, so that they can be told.
    removed: tuple[str, ...] = ()
    #: The first table of its run of rematches, and the tables before and after this one.
    run: str = ""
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
    def against_computers(self) -> bool:
        return sum(seat.bot is None for seat in self.seats) <= 1

    @cached_property
    def hints_allowed(self) -> bool:
        """Always against computers alone; among people, only as a house rule."""
        return self.hints or self.against_computers

    @property
    def tournament(self) -> str | None:
        return self.fixture and self.fixture.rpartition("-")[0]

    @cached_property
    def people(self) -> frozenset[str]:
        seated = (person for seat in self.seats for person in (*seat.players, seat.holder))
        return stored((self.host, *self.removed, *seated))

    def wins(self, seat: int, outcome: Outcome | None) -> int:
        """The seat's tally, with this table's game if it has ended."""
        return self.seats[seat].wins + (outcome is not None and seat in outcome.winners)

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))
