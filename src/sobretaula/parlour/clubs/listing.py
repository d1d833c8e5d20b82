"""Keeping a club's list of open tables and of tournaments in step with them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from sobretaula import catalog
from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.stored import ClubTable, StoredClub, TournamentSummary
from sobretaula.parlour.planillas.stored import StoredPlanilla
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Seat

#: Beyond this the oldest are no longer listed. They still count when they end.
MAX_TABLES = 400
MAX_TOURNAMENTS = 1_000


def of_table(table: Table) -> ClubTable:
    seats = table.terms.seats
    return ClubTable(
        id=table.id,
        kind="table",
        game=table.terms.game,
        status="waiting" if table.status == "waiting" else "playing",
        seats=tuple(
            Seat(person=s.person, partners=s.partners, bot=s.bot, label=s.label) for s in seats
        ),
        tournament=table.terms.tournament,
    )


def of_planilla(stored: StoredPlanilla) -> ClubTable | None:
    """None for one that is over."""
    if stored.sheet.outcome:
        return None
    seats = tuple(Seat(person=link.person, label=link.label) for link in stored.columns)
    game = catalog.planilla().game
    return ClubTable(id=stored.id, kind="planilla", game=game, status="playing", seats=seats)


def with_tables(
    stored: StoredClub, shown: Sequence[ClubTable], gone: Collection[str], now: float
) -> StoredClub:
    old = {table.id: table for table in stored.listing.tables if table.id not in gone}
    new = [replace(table, created=now) for table in shown if table.id not in old]
    for table in shown:
        if table.id in old:
            old[table.id] = replace(table, created=old[table.id].created)
    return _with(stored, tables=(*new, *old.values())[:MAX_TABLES])


def with_tournament(
    stored: StoredClub, tournament_id: str, summary: TournamentSummary | None
) -> StoredClub:
    listed = {each.id: each for each in stored.listing.tournaments}
    if summary is None:
        listed.pop(tournament_id, None)
    elif old := listed.get(tournament_id):
        kept = {
            "created": old.created,
            "ended": (old if old.over and summary.over else summary).ended,
        }
        listed[tournament_id] = summary.model_copy(update=kept)
    elif len(listed) >= MAX_TOURNAMENTS:
        raise ConflictError(Message("clubs.too_many_tournaments", limit=MAX_TOURNAMENTS))
    else:
        listed = {tournament_id: summary} | listed
    return _with(stored, tournaments=tuple(listed.values()))


def _with(stored: StoredClub, **changes: Any) -> StoredClub:
    listing = replace(stored.listing, **changes)
    return stored if listing == stored.listing else replace(stored, listing=listing)
