"""What a club's tables and planillas cause in it: a place in its list, and at the end a result."""

import time
from contextlib import suppress
from functools import partial

from sobretaula import catalog
from sobretaula.core.errors import NotFoundError
from sobretaula.parlour.clubs import listing
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.results import endings, ledger
from sobretaula.parlour.clubs.results.result import Facts, Result
from sobretaula.parlour.clubs.stored import ClubSeat, ClubTable, StoredClub
from sobretaula.parlour.live.store import Commit, Store
from sobretaula.parlour.planillas.planillas import StoredPlanilla
from sobretaula.parlour.tables.owners import FORGOTTEN
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tournaments.store import Tournaments


class ClubGames:
    def __init__(self, clubs: Store[StoredClub], tournaments: Tournaments) -> None:
        self._clubs = clubs
        self._tournaments = tournaments

    async def after_table(self, before: Table | None, after: Table | None, commit: Commit) -> None:
        table = after or before
        if table is None or table.terms.club is None:
            return
        if before and before.status == "over":
            await self._forget_guests(commit, table.terms.club, before, table)
            return
        ended = after is None or after.status == "over"
        if table.terms.fixture:
            if before and ended:
                await self._tournaments.after_table(before, after, commit)
            return
        if not ended and before and before.terms.seats == table.terms.seats:
            return
        if (club := await self._club(commit, table.terms.club)) is None:
            return
        now = time.time()
        entry = None if ended else listing.of_table(table, club, now)
        await self._relist(commit, table.terms.club, table.id, entry)
        if after and ended and (facts := endings.of_table(table, club, now)).members:
            to_review = len(table.terms.seats) > 1 and not facts.unrated
            result = Result(
                id=table.id, facts=facts, source="table", played_at=table.id, review_due=to_review
            )
            await ledger.write(commit, self._clubs, table.terms.club, {table.id: lambda _: result})

    async def after_planilla(
        self, before: StoredPlanilla | None, after: StoredPlanilla | None, commit: Commit
    ) -> None:
        """A planilla can be corrected after its end, or be unfinished again. Its result follows."""
        stored = after or before
        if stored is None or stored.club is None or not _matters(before, after):
            return
        if (club := await self._club(commit, stored.club)) is None:
            return
        sheet, game, now = stored.sheet, catalog.planilla().game, time.time()
        members = endings.members_on(club, sheet.names, stored.members)
        seats = (
            ClubSeat(name=n, bot=None, member=m) for n, m in zip(sheet.names, members, strict=True)
        )
        entry = ClubTable(
            id=stored.id,
            kind="planilla",
            game=game,
            status="playing",
            seats=tuple(seats),
            tournament=None,
            created=now,
        )
        await self._relist(
            commit, stored.club, stored.id, entry if after and not sheet.outcome else None
        )
        if after and before:
            facts = endings.of_planilla(game, sheet, members, now) if sheet.outcome else None
            writing = partial(_from_planilla, stored.id, facts)
            await ledger.write(commit, self._clubs, stored.club, {stored.id: writing})

    async def _forget_guests(
        self, commit: Commit, club_id: str, before: Table, after: Table
    ) -> None:
        """A guest is only a name in the result, so it goes when it goes from the table."""
        for old, new in zip(before.terms.seats, after.terms.seats, strict=True):
            if new.name == FORGOTTEN != old.name and await self._club(commit, club_id):
                writing = partial(_without_guest, old.name or "")
                await ledger.write(commit, self._clubs, club_id, {after.id: writing})

    async def _club(self, commit: Commit, club_id: str) -> Club | None:
        """A game outlives its club, and then counts for nothing."""
        with suppress(NotFoundError):
            return (await commit.get(self._clubs, club_id)).club
        return None

    async def _relist(
        self, commit: Commit, club_id: str, table_id: str, entry: ClubTable | None
    ) -> None:
        shown, gone = ([entry], []) if entry else ([], [table_id])
        await commit.change(self._clubs, club_id, lambda it: listing.with_tables(it, shown, gone))


def _without_guest(name: str, result: Result | None) -> Result | None:
    return result and result.with_guest_renamed(name, FORGOTTEN)


def _matters(before: StoredPlanilla | None, after: StoredPlanilla | None) -> bool:
    if before is None or after is None:
        return True
    old, new = before.sheet, after.sheet
    return old is not new and bool(old.outcome or new.outcome or old.names != new.names)


def _from_planilla(planilla_id: str, facts: Facts | None, old: Result | None) -> Result | None:
    if old is None:
        if facts is None or not facts.members:
            return None
        return Result(id=planilla_id, facts=facts, source="planilla", played_at=planilla_id)
    if any(edit.by for edit in old.trace):  # An organiser has had the last word.
        return old
    changes = vars(facts) | {"at": old.facts.at} if facts else {"void": True}
    return old.corrected(time.time(), None, **changes)
