"""Storing a table, a planilla, a tournament or a club, with all that this causes elsewhere.

Every change to one of them comes through here, and its effects are in the same transaction.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sobretaula.parlour import limits
from sobretaula.parlour.calls import Transaction
from sobretaula.parlour.clubs import listing, screens
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.results import ledger
from sobretaula.parlour.clubs.stored import StoredClub
from sobretaula.parlour.crossings import club_games
from sobretaula.parlour.people import devices
from sobretaula.parlour.people.door import DOOR, Request
from sobretaula.parlour.planillas.stored import StoredPlanilla
from sobretaula.parlour.tables import chat_rows
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tournaments import departures, fixtures, links, team_names
from sobretaula.parlour.tournaments.model import Fixture, Tournament
from sobretaula.parlour.tournaments.stored import StoredTournament, summary_of


async def open_table(transaction: Transaction, table: Table) -> None:
    _create_table(transaction, table)
    await club_games.relist(transaction, table.club, table.id, listing.of_table(table))


async def save_table(transaction: Transaction, before: Table, after: Table) -> None:
    table = transaction.update(transaction.parlour.tables, before, after)
    if table.terms is not before.terms:
        await _seats_changed(transaction, before, table)
    if table.club and table.status == "over" != before.status:
        await _game_ended(transaction, table)


async def delete_table(transaction: Transaction, table: Table) -> None:
    tables, terms = transaction.parlour.tables, table.terms
    transaction.delete(tables, table)
    # Its run of rematches closes over the gap.
    if earlier := await transaction.find(tables, terms.previous):
        transaction.update(
            tables, earlier, earlier.on(replace(earlier.terms, rematch=terms.rematch))
        )
    if later := await transaction.find(tables, terms.rematch):
        transaction.update(tables, later, later.on(replace(later.terms, previous=terms.previous)))
    if not (earlier or later):
        transaction.add(devices.delete_reaching(terms.run))
    await drop_requests(transaction, table.id)
    await club_games.relist(transaction, table.club, table.id, None)
    if found := await _open_fixture(transaction, table):  # Its game moves to a board.
        stored, game = found
        await save_tournament(
            transaction, stored, fixtures.after_table(stored.tournament, game, None)
        )
    transaction.delete_unused_people(table.people)


async def _game_ended(transaction: Transaction, table: Table) -> None:
    """A club's table has had its last move."""
    await club_games.relist(transaction, table.club, table.id, None)
    if not table.terms.fixture:
        await club_games.count_table(transaction, table)
    elif found := await _open_fixture(transaction, table):
        stored, game = found
        await save_tournament(
            transaction, stored, fixtures.after_table(stored.tournament, game, table)
        )


async def _seats_changed(transaction: Transaction, before: Table, table: Table) -> None:
    """A request for a seat lapses when the seat changes hands, or play moves to a rematch."""
    old, new = ([seat.occupant for seat in each.terms.seats] for each in (before, table))

    def lapses(request: Request) -> bool:
        seat = request.seat or 0
        return bool(table.terms.rematch) or len(old) != len(new) or old[seat] != new[seat]

    await drop_requests(transaction, table.id, lapses)
    if table.status != "over" and (entry := listing.of_table(table)) != listing.of_table(before):
        await club_games.relist(transaction, table.club, table.id, entry, only_if_listed=True)


async def save_planilla(
    transaction: Transaction, before: StoredPlanilla | None, after: StoredPlanilla
) -> None:
    """A planilla can be corrected after its end, or be unfinished again. Its result follows."""
    if before is None:
        transaction.create(transaction.parlour.planillas, after)
    else:
        transaction.update(transaction.parlour.planillas, before, after)
    entry = listing.of_planilla(after)
    if before is None or entry != listing.of_planilla(before):
        await club_games.relist(transaction, after.club, after.id, entry)
    if before and before.sheet is not after.sheet and (before.sheet.outcome or after.sheet.outcome):
        await club_games.count_planilla(transaction, after)


async def delete_planilla(transaction: Transaction, stored: StoredPlanilla) -> None:
    transaction.delete(transaction.parlour.planillas, stored)
    await club_games.relist(transaction, stored.club, stored.id, None)
    transaction.delete_unused_people(stored.people)


async def create_tournament(transaction: Transaction, stored: StoredTournament) -> None:
    tournament = await _with_team_names(transaction, stored.club, None, stored.tournament)
    stored = links.with_codes(replace(stored, tournament=tournament))
    transaction.create(transaction.parlour.tournaments, stored)
    await _games_changed(transaction, None, stored, None)


async def save_tournament(
    transaction: Transaction,
    before: StoredTournament,
    tournament: Tournament,
    by: str | None = None,
    note: str = "",
) -> None:
    """`by` is the member who made the change. It goes with `note` in any corrected result."""
    tournament = await _with_team_names(transaction, before.club, before.tournament, tournament)
    club = (await transaction.get(transaction.parlour.clubs, before.club)).club
    tournament = fixtures.with_tables(departures.withdrawn(tournament, club))
    if tournament != before.tournament:
        after = links.with_codes(replace(before, tournament=tournament))
        after = transaction.update(transaction.parlour.tournaments, before, after)
        await _games_changed(transaction, before, after, by, note)


async def delete_tournament(transaction: Transaction, stored: StoredTournament) -> None:
    """Its results stay in the club."""
    transaction.delete(transaction.parlour.tournaments, stored)
    await _games_changed(transaction, stored, None, None)


async def _with_team_names(
    transaction: Transaction, club_id: str, before: Tournament | None, after: Tournament
) -> Tournament:
    if before and before.entrants is after.entrants:
        return after
    stored = await transaction.get(transaction.parlour.clubs, club_id)
    await save_club(transaction, stored, team_names.to_club(stored.club, before, after))
    return team_names.from_club(after, stored.club, len(before.entrants) if before else 0)


async def _games_changed(
    transaction: Transaction,
    before: StoredTournament | None,
    after: StoredTournament | None,
    by: str | None,
    note: str = "",
) -> None:
    """Lay the tables of new games, clear away those of lost ones, and count the new results."""
    parlour, stored, now = transaction.parlour, after or before, transaction.now
    assert stored is not None
    club = (await transaction.get(parlour.clubs, stored.club)).club
    old, new = _games(before), _games(after)
    was_open, is_open = _open_tables(old), _open_tables(new)
    laid, gone = [], was_open.keys() - is_open.keys()
    for table_id, game in is_open.items():
        if table_id not in was_open:
            laid.append(parlour.tables.lay(fixtures.terms_for(stored, game, club), table_id))
            _create_table(transaction, laid[-1])
            await asyncio.sleep(0)  # Live tables go on while hundreds are created.
    summary = summary_of(after, now) if after else None

    def relisted(value: StoredClub) -> StoredClub:
        value = listing.with_tables(value, [*map(listing.of_table, laid)], gone, now)
        return listing.with_tournament(value, stored.id, summary)

    await transaction.change(parlour.clubs, stored.club, relisted)
    if summary is None or summary.over:
        await drop_requests(transaction, stored.id)
    for table_id in gone:
        if (table := await transaction.find(parlour.tables, table_id)) and not table.played:
            await delete_table(transaction, table)
    updates: dict[str, ledger.ResultUpdate] = {}
    for game_id in sorted(old.keys() | new.keys()) if after else ():
        if fixtures.outcome_of(old.get(game_id)) != fixtures.outcome_of(
            decided := new.get(game_id)
        ):
            at_table = decided.table if decided and decided.decided_by == "table" else None
            table = await transaction.find(parlour.tables, at_table)
            result = fixtures.result_of(stored, decided, club, table, now) if decided else None
            updates[fixtures.fixture_of(stored.id, game_id)] = partial(
                fixtures.revised, result, by, note, now
            )
    if updates:
        await ledger.write(transaction, stored.club, updates)


async def save_club(transaction: Transaction, stored: StoredClub, club: Club) -> None:
    """Whoever leaves it leaves its tournaments, and nobody can ask to be them any more."""
    parlour, before = transaction.parlour, stored.club
    if club == before:
        return
    transaction.update(parlour.clubs, stored, replace(stored, club=club))
    transaction.add(*screens.statements(stored.id, before, club))
    if club.members is before.members:
        return

    def lapses(request: Request) -> bool:
        was, member = before.by_id[request.member or ""], club.by_id[request.member or ""]
        changed_hands = (was.id, was.person) != (member.id, member.person)
        return changed_hands or member.removed or club.member_of(request.asker) is not None

    await drop_requests(transaction, stored.id, lapses)
    if {member.id for member in before.active} - {member.id for member in club.active}:
        for summary in stored.listing.tournaments:
            if not summary.over:
                event = await transaction.get(parlour.tournaments, summary.id)
                await save_tournament(transaction, event, event.tournament)


async def delete_club(transaction: Transaction, stored: StoredClub, heir: str) -> None:
    """Its results and tournaments go. Its open games stay, and what organisers held is `heir`'s."""
    parlour = transaction.parlour
    for summary in stored.listing.tournaments:
        await delete_tournament(transaction, await transaction.get(parlour.tournaments, summary.id))
    for listed in stored.listing.tables:
        await club_games.hand_on(transaction, listed, heir)
    await drop_requests(transaction, stored.id)
    transaction.delete(parlour.clubs, await transaction.get(parlour.clubs, stored.id))
    transaction.delete_unused_people(stored.people)


async def drop_requests(
    transaction: Transaction, subject: str, lapses: Callable[[Request], bool] = lambda _: True
) -> None:
    """Of those who ask to be let in to this table, tournament or club."""
    doors = transaction.parlour.door
    if (await doors.room(DOOR)).value.at(subject):
        await transaction.change(
            doors, DOOR, lambda door: door.without(lambda r: r.subject == subject and lapses(r))
        )


def _create_table(transaction: Transaction, table: Table) -> None:
    transaction.create(transaction.parlour.tables, table)
    transaction.size += limits.TABLE_BYTES
    if table.terms.previous:
        transaction.add(chat_rows.carry_over(table.terms.previous, table.id))


async def _open_fixture(
    transaction: Transaction, table: Table
) -> tuple[StoredTournament, Fixture] | None:
    """The game of a tournament that a table is still to decide."""
    stored = await transaction.find(transaction.parlour.tournaments, table.terms.tournament)
    game = _open_tables(_games(stored)).get(table.id)
    return (stored, game) if stored and game else None


def _games(stored: StoredTournament | None) -> dict[int, Fixture]:
    return {game.id: game for game in stored.tournament.games()} if stored else {}


def _open_tables(games: dict[int, Fixture]) -> dict[str, Fixture]:
    return {game.table: game for game in games.values() if game.table and game.places is None}
