"""One game's result in a club. It is stored as JSON, so fields are only added."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.results.ratings import RatedGame

Unrated: TypeAlias = Literal["hints", "stand_in", "unfinished", "practice", "no_moves"]

MAX_EDITS = 100
#: More than any club has results.
NUMBERS = 2**30


@dataclass(frozen=True, kw_only=True)
class Player:
    """A member, one of the club's guests, or a computer, which may have a name."""

    member: str | None = None
    guest: str | None = None
    name: str | None = None
    bot: int | None = None
    #: Their seat at the table, and what its review found.
    seat: int | None = None
    luck: float | None = None
    error: float | None = None


@dataclass(frozen=True, kw_only=True)
class Facts:
    game: str
    at: float
    sides: tuple[tuple[Player, ...], ...]
    places: tuple[int, ...]
    #: By side, for whole sheets.
    scores: tuple[int | None, ...] | None = None
    void: bool = False
    unrated: Unrated | None = None

    @property
    def members(self) -> list[str]:
        return [player.member for _, player in self.players() if player.member]

    @property
    def counts(self) -> bool:
        """Whether it is in its members' figures."""
        return not self.void and self.unrated != "practice"

    @property
    def first_seats(self) -> list[int | None]:
        """The seat of each side's first player, where it is known."""
        return [side[0].seat for side in self.sides]

    @property
    def has_rivals(self) -> bool:
        """Whether members played on two sides."""
        return len({side for side, player in self.players() if player.member}) > 1

    def players(self) -> Iterator[tuple[int, Player]]:
        """Each, after the number of their side."""
        return ((number, player) for number, side in enumerate(self.sides) for player in side)

    def merged(self, club: Club) -> Self:
        """With each duplicate replaced by the member that was kept."""
        kept = club.merges
        if not any(member in kept for member in self.members):
            return self
        sides = [
            tuple(replace(p, member=kept[p.member]) if p.member in kept else p for p in side)
            for side in self.sides
        ]
        return replace(self, sides=tuple(sides))

    def rated(self, number: int) -> RatedGame | None:
        """The members' part in it. Guests and computers have no rating, and move none."""
        if self.void or self.unrated or not self.has_rivals:
            return None
        teams = [[player.member for player in side if player.member] for side in self.sides]
        placed = [(team, place) for team, place in zip(teams, self.places, strict=True) if team]
        return RatedGame(number, self.game, [t for t, _ in placed], [place for _, place in placed])


@dataclass(frozen=True, kw_only=True)
class Edit:
    at: float
    #: The member who made it, unless it followed from a planilla.
    by: str | None = None
    note: str = ""
    before: Facts


@dataclass(frozen=True, kw_only=True)
class Result:
    id: str
    #: Counts the club's results from 1.
    number: int = 0
    facts: Facts
    source: Literal["hand", "table", "planilla", "tournament"]
    #: The table or the planilla.
    played_at: str | None = None
    tournament: str | None = None
    #: Its table's review has yet to be copied here.
    review_due: bool = False
    trace: tuple[Edit, ...] = ()

    @property
    def played_order(self) -> int:
        """Ratings follow this: the second in which it was played, and then its number."""
        return int(self.facts.at) * NUMBERS + self.number

    def corrected(self, now: float, by: str | None, note: str = "", **changes: Any) -> Self:
        facts = replace(self.facts, **changes)
        if facts == self.facts:
            return self
        if len(self.trace) >= MAX_EDITS:
            raise ConflictError(Message("clubs.too_many_edits", limit=MAX_EDITS))
        edit = Edit(at=now, by=by, note=note, before=self.facts)
        return replace(self, facts=facts, trace=(*self.trace, edit))
