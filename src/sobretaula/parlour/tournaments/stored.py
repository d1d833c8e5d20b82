"""A tournament as the store keeps it, and as its club lists it."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, or_, select

from sobretaula.locales import Message
from sobretaula.parlour.clubs.stored import TournamentSummary
from sobretaula.parlour.storage.club_schema import (
    tournament_changes,
    tournaments,
)
from sobretaula.parlour.storage.rows import DocumentRows
from sobretaula.parlour.tournaments import ranking, rounds
from sobretaula.parlour.tournaments.model import Tournament


@dataclass(frozen=True, eq=False)
class StoredTournament:
    id: str
    club: str
    tournament: Tournament
    #: The code of its public page, or nothing.
    public_code: str = ""
    seq: int = 0

    @property
    def people(self) -> frozenset[str]:
        """It points at members alone."""
        return frozenset()


TOURNAMENT_ROWS = DocumentRows(
    StoredTournament, tournaments, tournament_changes, Message("tournament.not_found")
)


def public_tournament(connection: Connection, code: str) -> str | None:
    """The id of the tournament whose public page has this code."""
    found: str | None = connection.scalar(select(tournaments.c.id).filter_by(public_code=code))
    return found


def tournaments_with(connection: Connection, club_id: str, members: Iterable[str]) -> list[str]:
    """The ids of a club's tournaments in which any of these members is mentioned."""
    mentioned = or_(*(tournaments.c.tournament.contains(m, autoescape=True) for m in members))
    return list(
        connection.scalars(select(tournaments.c.id).filter_by(club=club_id).where(mentioned))
    )


def summary_of(stored: StoredTournament, now: float) -> TournamentSummary:
    tournament = stored.tournament
    plan, over = tournament.plan, rounds.is_over(tournament)
    first = [row.entrant for row in ranking.standings(tournament) if row.place == 1] if over else []
    return TournamentSummary(
        id=stored.id,
        name=plan.name,
        game=plan.game,
        system=plan.system,
        entrants=len(tournament.entrants),
        round=len(tournament.rounds),
        over=over,
        winners=tuple(member for e in first for member in tournament.entrants[e].members),
        created=now,
        ended=now if over else None,
    )
