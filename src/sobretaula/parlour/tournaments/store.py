"""A server's tournaments, and what a change to one causes at its tables and in its club."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour.clubs import listing
from sobretaula.parlour.clubs.club import Club, Member
from sobretaula.parlour.clubs.results import ledger
from sobretaula.parlour.clubs.results.result import Result
from sobretaula.parlour.clubs.stored import StoredClub, StoredTournament, tournament_rows
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Commit, Store
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.thinking.thinker import Lane, Thinker
from sobretaula.parlour.tournaments import adjustments, fixtures, rounds
from sobretaula.parlour.tournaments.model import Game, Tournament

#: Pairing this many entrants here is quicker than sending them to a worker.
_PAIRED_WITHOUT_WORKER = 6


class Tournaments:
    def __init__(self, parlour: Parlour, clubs: Store[StoredClub], engines: Thinker) -> None:
        self.store = Store(parlour.hub, tournament_rows())
        self.store.consequences.append(self._after_change)
        self._parlour = parlour
        self._clubs = clubs
        self._engines = engines

    async def with_club(self, tournament_id: str) -> tuple[StoredTournament, Club]:
        stored = await self.store.get(tournament_id)
        return stored, (await self._clubs.get(stored.club)).club

    async def change(
        self,
        tournament_id: str,
        key: str,
        edit: Callable[[Tournament, Club, Member], Tournament],
        request: str | None,
    ) -> Room[StoredTournament]:
        """Store what `edit` makes of it for a member. `edit` refuses what is not theirs to do."""

        async def fill(commit: Commit) -> None:
            stored = await commit.get(self.store, tournament_id)
            club = (await commit.get(self._clubs, stored.club)).club
            member = club.check_member(key)
            after = edit(stored.tournament, club, member)
            host = member.id if member.organiser else stored.host
            await commit.change(
                self.store, tournament_id, partial(_with_tournament, after, host), request
            )

        await self.with_club(tournament_id)
        return await self.store.together(tournament_id, fill, request)

    async def pair(
        self,
        tournament_id: str,
        key: str,
        number: int | None,
        request: str | None,
        charge: Callable[[Tournament], None],
    ) -> Room[StoredTournament]:
        """Pair the next round in a worker, and begin it if nothing has changed meanwhile."""
        stored, club = await self.with_club(tournament_id)
        club.check_organiser(key)
        drawn, paired = None, stored.tournament
        with suppress(ConflictError):  # It is raised below, where a resend is recognised.
            rounds.check_can_pair(paired)
            charge(paired)
            few = len(paired.entrants) <= _PAIRED_WITHOUT_WORKER and paired.plan.table_size == 2
            if few:
                drawn = rounds.draw(paired)
            else:
                drawn = await self._engines.run(rounds.draw, paired, lane=Lane.PAIRINGS)

        def begin(tournament: Tournament, club: Club, _: Member) -> Tournament:
            club.check_organiser(key)
            rounds.check_can_pair(tournament)
            if (
                drawn is None
                or tournament != paired
                or number not in (None, len(paired.rounds) + 1)
            ):
                raise ConflictError(Message("tournament.changed"))
            return rounds.begin(tournament, drawn, time.time())

        return await self.change(tournament_id, key, begin, request)

    async def after_table(self, before: Table, after: Table | None, commit: Commit) -> None:
        """A game's table has ended or been deleted. It decides only a game that is still open."""
        tournament_id, game_id = fixtures.parts_of(before.terms.fixture or "")
        try:
            stored = await commit.get(self.store, tournament_id)
            _, game = stored.tournament.find(game_id)
        except NotFoundError:
            return
        if game.table == before.id and game.places is None:
            changed = fixtures.after_table(stored.tournament, game, after)
            await commit.change(
                self.store, tournament_id, partial(_with_tournament, changed, stored.host)
            )

    async def withdraw(self, club: StoredClub, member: str, commit: Commit) -> None:
        """Whoever leaves the club leaves its unfinished tournaments, with their team."""
        for stored in await self._unfinished(club, commit):
            if (entrant := stored.tournament.entrant_of(club.club.aliases(member))) is not None:
                left = adjustments.leave(stored.tournament, entrant)
                await commit.change(
                    self.store, stored.id, partial(_with_tournament, left, stored.host)
                )

    async def check_can_merge(
        self, club: StoredClub, before: Club, one: str, other: str, commit: Commit
    ) -> None:
        """Two members cannot be merged while they could still be paired."""
        for stored in await self._unfinished(club, commit):
            event = stored.tournament
            active = {m for e in event.present for m in event.entrants[e].members}
            if active & before.aliases(one) and active & before.aliases(other):
                raise ConflictError(Message("clubs.merge_entrants", name=event.plan.name))

    async def _unfinished(self, club: StoredClub, commit: Commit) -> list[StoredTournament]:
        listed = club.listing.tournaments
        return [await commit.get(self.store, each.id) for each in listed if not each.over]

    async def _after_change(
        self, before: StoredTournament | None, after: StoredTournament | None, commit: Commit
    ) -> None:
        stored, now = after or before, time.time()
        assert stored is not None
        club = (await commit.get(self._clubs, stored.club)).club
        old, new = _games(before), _games(after)
        was_open, is_open = _open_tables(old), _open_tables(new)
        shown = []
        for table_id, game in is_open.items():
            if table_id not in was_open:
                table = self._parlour.lay(fixtures.terms_for(stored, game, club), table_id)
                await commit.create(self._parlour.tables, table)
                shown.append(listing.of_table(table, club, now, stored.id))
                await asyncio.sleep(0)  # Live tables go on while hundreds are created.
        gone = was_open.keys() - is_open.keys()
        for table_id in gone:
            await self._delete_if_unplayed(table_id, commit)
        summary = listing.of_tournament(after.id, after.tournament, now) if after else None

        def relisted(value: StoredClub) -> StoredClub:
            return listing.with_tournament(
                listing.with_tables(value, shown, gone), stored.id, summary
            )

        await commit.change(self._clubs, stored.club, relisted)
        if after:  # Deleting a tournament keeps its results in the club.
            await self._write_results(after, old, new, club, commit)

    async def _delete_if_unplayed(self, table_id: str, commit: Commit) -> None:
        """Delete a table that no longer decides a game, unless someone has played at it."""
        with suppress(NotFoundError):
            if not (await commit.get(self._parlour.tables, table_id)).played:
                await commit.delete(self._parlour.tables, table_id)

    async def _write_results(
        self,
        stored: StoredTournament,
        old: dict[int, Game],
        new: dict[int, Game],
        club: Club,
        commit: Commit,
    ) -> None:
        updates: dict[str, ledger.ResultUpdate] = {}
        for game_id in sorted(old.keys() | new.keys()):
            was, game = old.get(game_id), new.get(game_id)
            if was is game or _result_key(was) == _result_key(game):
                continue
            table = None
            if game and game.table and game.decided_by == "table":
                table = await commit.get(self._parlour.tables, game.table)
            result = fixtures.result_of(stored, game, club, table, time.time()) if game else None
            updates[fixtures.fixture_of(stored.id, game_id)] = partial(
                _revised, result, stored.host
            )
        if updates:
            await ledger.write(commit, self._clubs, stored.club, updates)


def _with_tournament(
    tournament: Tournament, host: str, stored: StoredTournament
) -> StoredTournament:
    if tournament == stored.tournament:
        return stored
    return replace(stored, tournament=fixtures.with_tables(tournament), host=host)


def _games(stored: StoredTournament | None) -> dict[int, Game]:
    return {game.id: game for game in stored.tournament.games()} if stored else {}


def _open_tables(games: dict[int, Game]) -> dict[str, Game]:
    return {game.table: game for game in games.values() if game.table and game.places is None}


def _result_key(game: Game | None) -> object:
    return (game.places, game.decided_by) if game and game.places else None


def _revised(new: Result | None, by: str, old: Result | None) -> Result | None:
    """A result that is taken back is void, and one that is corrected keeps what its table saw."""
    if old is None:
        return new
    if new is None:
        return old.corrected(time.time(), by, void=True)
    unrated = None if old.facts.unrated == "unfinished" else old.facts.unrated
    return old.corrected(time.time(), by, places=new.facts.places, unrated=unrated)
