"""Voiding or restoring, in a club, a result that belongs to one of its tournaments."""

from sobretaula.parlour.calls import Transaction
from sobretaula.parlour.clubs.results.result import Result
from sobretaula.parlour.crossings import effects
from sobretaula.parlour.tournaments import fixtures, notices, results


async def in_tournament(
    transaction: Transaction, result: Result, void: bool, by: str, note: str
) -> bool:
    """The tournament's game changes, and the club's result follows. False if it was so already."""
    stored = await transaction.get(transaction.parlour.tournaments, result.tournament or "")
    before, game_id = stored.tournament, fixtures.game_id_of(result.id)
    after = (results.void if void else results.restore)(before, game_id)
    told = notices.told(before, after, "reopened")
    await effects.save_tournament(transaction, stored, told, by, note)
    return after != before
