"""Clubs and tournaments as the store keeps them."""

import time
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from sqlalchemy import Row, bindparam

from sobretaula.core.record import Model
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.storage import club_schema, documents
from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.rows import DocumentRows
from sobretaula.parlour.tournaments.model import System, Tournament


class ClubSeat(Model):
    """Open if it has neither a name nor a bot."""

    name: str | None
    bot: int | None
    member: str | None


class ClubTable(Model):
    """A table or a planilla that is not over."""

    id: str
    kind: Literal["table", "planilla"]
    game: str
    status: Literal["waiting", "playing"]
    seats: tuple[ClubSeat, ...]
    tournament: str | None
    created: float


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


@dataclass(frozen=True, kw_only=True)
class Listing:
    """What is going on in a club, newest first."""

    tables: tuple[ClubTable, ...] = ()
    tournaments: tuple[TournamentSummary, ...] = ()

    @property
    def tournament_ids(self) -> set[str]:
        return {each.id for each in self.tournaments}


@dataclass(frozen=True, kw_only=True)
class Ledger:
    """Counters that say how up to date a club's figures are."""

    #: The number of the last result, and of the last one up to which the ratings are right.
    count: int = 0
    rated: int = 0
    #: Rises whenever a correction invalidates ratings, so that work under way is discarded.
    upsets: int = 0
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

    def with_club(self, club: Club) -> "StoredClub":
        return self if club == self.club else replace(self, club=club)


@dataclass(frozen=True, eq=False)
class StoredTournament:
    id: str
    club: str
    tournament: Tournament
    #: The organiser who last changed it. Entrants with no device play on theirs.
    host: str
    seq: int = 0


class ClubRows(DocumentRows[StoredClub]):
    """A result changes only the ledger, so the members are not written again for each."""

    def __init__(self) -> None:
        head = club_schema.clubs
        missing = Message("clubs.not_found")
        super().__init__(head, club_schema.club_changes, missing, _parts, _club, _people)
        self._set = head.update().where(head.c.id == bindparam("this"))
        self._set_parts: dict[tuple[str, ...], Any] = {}

    def updated(
        self, before: StoredClub, after: StoredClub
    ) -> tuple[dict[str, Any], list[Statement]]:
        parts = _parts(after, before)
        # The writer sends together the rows of one statement, so they must set the same columns.
        statement = self._set_parts.setdefault(tuple(parts), self._set.values())
        row = {"this": after.id, "seq": after.seq, "updated_at": time.time(), **parts}
        return {}, [(statement, row)]

    def same_people(self, before: StoredClub, after: StoredClub) -> bool:
        return before.club is after.club


def tournament_rows() -> DocumentRows[StoredTournament]:
    def encode(stored: StoredTournament) -> dict[str, Any]:
        text = documents.dump(stored.tournament)
        return {"club": stored.club, "host": stored.host, "tournament": text}

    def decode(row: Row[Any]) -> StoredTournament:
        tournament = documents.load(Tournament, row.tournament)
        return StoredTournament(row.id, row.club, tournament, row.host, row.seq)

    head, changes = club_schema.tournaments, club_schema.tournament_changes
    return DocumentRows(head, changes, Message("tournament.not_found"), encode, decode)


def _parts(stored: StoredClub, before: StoredClub | None = None) -> dict[str, Any]:
    return {
        name: documents.dump(getattr(stored, name))
        for name in ("club", "listing", "ledger")
        if getattr(stored, name) is not getattr(before, name, None)
    }


def _club(row: Row[Any]) -> StoredClub:
    return StoredClub(
        row.id,
        documents.load(Club, row.club),
        documents.load(Listing, row.listing),
        documents.load(Ledger, row.ledger),
        row.seq,
    )


def _people(stored: StoredClub) -> list[str]:
    return [member.person for member in stored.club.members if member.person]
