"""A club as the store keeps it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from sobretaula.core.record import Model
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.fields import System
from sobretaula.parlour.people.person import stored
from sobretaula.parlour.storage.club_schema import (
    club_changes,
    clubs,
)
from sobretaula.parlour.storage.rows import DocumentRows
from sobretaula.parlour.tables.terms import Seat


@dataclass(frozen=True, kw_only=True)
class ClubTable:
    """A table or a planilla that is not over."""

    id: str
    kind: Literal["table", "planilla"]
    game: str
    status: Literal["waiting", "playing"]
    seats: tuple[Seat, ...]
    tournament: str | None = None
    created: float = 0


class TournamentSummary(Model):
    id: str
    name: str
    game: str
    system: System
    entrants: int
    #: How many rounds have been paired.
    round: int
    over: bool
    #: The members in first place, once it is over.
    winners: tuple[str, ...]
    created: float
    ended: float | None = None


@dataclass(frozen=True, kw_only=True)
class Listing:
    """What is going on in a club, newest first."""

    tables: tuple[ClubTable, ...] = ()
    tournaments: tuple[TournamentSummary, ...] = ()

    @cached_property
    def people(self) -> frozenset[str]:
        return stored(p for table in self.tables for seat in table.seats for p in seat.players)

    @cached_property
    def tournament_ids(self) -> set[str]:
        return {each.id for each in self.tournaments}


@dataclass(frozen=True, kw_only=True)
class Ledger:
    """Counters that say how up to date a club's figures are."""

    #: How many results there are; and for how many, in order of play, the ratings are right.
    count: int = 0
    rated: int = 0
    #: Rises whenever a correction invalidates ratings, so that work under way is discarded.
    corrections: int = 0
    #: Rises when any figure changes, so that pages know to read them again.
    version: int = 0
    #: How many results wait for their table's review.
    reviews_due: int = 0


@dataclass(frozen=True, eq=False)
class StoredClub:
    id: str
    club: Club
    listing: Listing = field(default_factory=Listing)
    ledger: Ledger = field(default_factory=Ledger)
    seq: int = 0

    @property
    def people(self) -> frozenset[str]:
        return self.club.people

    def with_club(self, club: Club) -> "StoredClub":
        return self if club == self.club else replace(self, club=club)


CLUB_ROWS = DocumentRows(StoredClub, clubs, club_changes, Message("clubs.not_found"))
