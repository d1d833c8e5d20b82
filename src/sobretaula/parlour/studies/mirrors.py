"""The collections that follow what is played here: a person's own games, and a club's."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.crossings import studied_clubs
from sobretaula.parlour.studies import collecting, entries, rows
from sobretaula.parlour.studies.entries import Entry, Played
from sobretaula.parlour.studies.rows import Copy
from sobretaula.parlour.studies.views import Refreshed
from sobretaula.parlour.tables import rows as table_rows

#: The latest so many games are followed.
MAX_GAMES = 6000

_GAMES_A_REQUEST = 200


class Wanted(NamedTuple):
    at: float
    event: str | None
    winners: tuple[int, ...] | None


async def check_source(call: Call, source: str) -> None:
    if source not in (rows.BOARDS, rows.PLAYED):
        await studied_clubs.name_for_member(call.reading(), source, call.caller)


async def refresh(call: Call, collection_id: str, language: str) -> Refreshed:
    """Bring in some of the games that are missing, and drop those that are void or corrected.

    A game with notes is never touched.
    """
    person, reading = call.caller.required_person(), call.reading()
    collection = await collecting.mine(reading, collection_id, person)
    if not collection.is_mirror:
        return {"left": 0}
    wanted = await _wanted(call, person, collection.source or "")
    copies = await reading.query(lambda c: rows.copies(c, collection_id))
    kept = {copy.table_id for copy in copies if _stays(copy, wanted)}
    lacking = [table for table in wanted if table not in kept]
    missing = await reading.query(lambda c: table_rows.existing(c, lacking))
    made = await _entries(call, {t: wanted[t] for t in missing[:_GAMES_A_REQUEST]}, language)

    async def fill(transaction: Transaction) -> None:
        await collecting.mine(transaction, collection_id, person)
        now = await transaction.query(lambda c: rows.copies(c, collection_id))
        transaction.add(*(rows.delete_game(copy.id) for copy in now if not _stays(copy, wanted)))
        there = {copy.table_id for copy in now if _stays(copy, wanted)}
        added = [(tokens.new_id(), t, entry) for t, entry in made.items() if t not in there]
        await collecting.add(transaction, collection, added)

    await call.commit(person, fill)
    return {"left": len(missing[_GAMES_A_REQUEST:])}


def _stays(copy: Copy, wanted: dict[str, Wanted]) -> bool:
    if copy.edited_at is not None:
        return True
    game = wanted.get(copy.table_id)
    return game is not None and (
        game.winners is None or entries.result_of(game.winners) == copy.result
    )


async def _wanted(call: Call, person: str, source: str) -> dict[str, Wanted]:
    """By table, the oldest first."""
    reading = call.reading()
    if source == rows.PLAYED:
        return await _played_by(reading, person)
    name = await studied_clubs.name_for_member(reading, source, call.caller)
    games = await studied_clubs.games(reading, source, MAX_GAMES)
    return {game.table: Wanted(game.at, name, game.winners) for game in games}


async def _played_by(source: Source, person: str) -> dict[str, Wanted]:
    """With those that others played at their screen, and without those that they have hidden."""
    listed = await source.query(lambda c: source.parlour.tables.rows.listed(c, person, None))
    games = [
        one
        for one in listed
        if one.terms.game == catalog.pdn().game and one.progress["status"] == "over"
    ]
    return {one.id: Wanted(one.updated, None, None) for one in reversed(games[:MAX_GAMES])}


async def _entries(call: Call, wanted: dict[str, Wanted], language: str) -> dict[str, Entry]:
    played: dict[str, Played] = {}
    call.spend(limits.THINKING, 1 + len(wanted) / 10)
    for table, (at, event, winners) in wanted.items():
        with suppress(NotFoundError):
            record = await call.parlour.tables.record(call.reading(), table)
            played[table] = Played(record, date.fromtimestamp(at), event, winners)
    if not played:
        return {}
    made = await call.parlour.thinker.run(entries.of_played, list(played.values()), language)
    return dict(zip(played, made, strict=True))
