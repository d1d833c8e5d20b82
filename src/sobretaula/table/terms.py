"""Who sits at a table, and on what terms. This is stored as JSON, so fields are only added."""

from typing import Any, Literal, Self

from sobretaula.core import tokens
from sobretaula.core.game import Setup
from sobretaula.core.record import Model, Player


class Changeable(Model):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Seat(Changeable):
    """A person's if it has a name, a computer's if it has a level, and else open."""

    name: str | None = None
    bot: int | None = None
    #: The hash of the token that holds it.
    holder: str | None = None
    #: The hash of the code in a private link that would take it over.
    link: str | None = None
    #: The computer is playing for its person.
    stand_in: bool = False
    #: Games won at the earlier tables of this run of rematches.
    wins: int = 0

    @property
    def open(self) -> bool:
        return self.name is None and self.bot is None

    @property
    def automatic(self) -> bool:
        return self.bot is not None or self.stand_in


class Offer(Changeable):
    kind: Literal["draw", "take_back"]
    seat: int
    waiting_for: tuple[int, ...]


class Terms(Changeable):
    game: str
    rules: dict[str, Any]
    start: Setup
    seats: tuple[Seat, ...]
    #: The hash of the host's token.
    host: str
    anchor: str | None = None
    hints: bool = False
    timer: int | None = None
    offer: Offer | None = None
    rematch: str | None = None

    @property
    def waiting(self) -> bool:
        return any(seat.open for seat in self.seats)

    @property
    def hints_allowed(self) -> bool:
        """Always against computers alone; among people, only as a house rule."""
        return self.hints or sum(seat.bot is None for seat in self.seats) <= 1

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(name=seat.name, bot=seat.bot) for seat in self.seats)

    def held_by(self, bearer: str | None) -> list[int]:
        """The seats of whoever has the token with this hash."""
        return [n for n, seat in enumerate(self.seats) if tokens.same(seat.holder, bearer)]

    def hosted_by(self, bearer: str | None) -> bool:
        return tokens.same(self.host, bearer)

    def knows(self, bearer: str | None) -> bool:
        return self.hosted_by(bearer) or bool(self.held_by(bearer))

    def with_seat(self, number: int, seat: Seat) -> Self:
        return self.but(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))
