"""Writing results, in the transaction of whatever caused them.

Every write raises the club's `seq`. So if anything that was read here has since changed, the
commit loses its race and is made again.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.calls import Source, Transaction
from sobretaula.parlour.clubs.results import ratings, rows
from sobretaula.parlour.clubs.results.ratings import RatingUpdate
from sobretaula.parlour.clubs.results.result import Result
from sobretaula.parlour.clubs.stored import Ledger

#: Given a result as it is stored, or None, it gives what the result is to be.
ResultUpdate: TypeAlias = Callable[[Result | None], Result | None]


async def write(
    transaction: Transaction, club_id: str, updates: Mapping[str, ResultUpdate]
) -> None:
    """Add or correct these results. Call it once per transaction: it cannot read pending writes."""
    stored = await transaction.get(transaction.parlour.clubs, club_id)
    ledger, new, changed = stored.ledger, list[Result](), list[int]()
    known = await transaction.query(lambda connection: rows.by_id(connection, club_id, updates))
    for result_id, update in updates.items():
        if old := known.get(result_id):
            old = replace(old, facts=old.facts.merged(stored.club))
        if (result := update(old)) is None or result == old:
            continue
        result = replace(result, facts=result.facts.merged(stored.club))
        if old:
            transaction.add(*rows.corrected(club_id, result))
            changed += old.played_order, result.played_order
        else:
            new.append(replace(result, number=ledger.count + len(new) + 1))
    if new:  # One that is entered late comes before others that are already rated.
        last = await transaction.query(lambda connection: rows.last_played(connection, club_id))
        changed += (result.played_order for result in new if result.played_order < last)
    if changed:
        ledger = await _unrated_from(transaction, club_id, ledger, min(changed))
    if new:
        ledger = await _append(transaction, club_id, ledger, new)
    if ledger != stored.ledger:
        await set_ledger(transaction, club_id, ledger)


async def set_ledger(transaction: Transaction, club_id: str, ledger: Ledger) -> None:
    parlour, ledger = transaction.parlour, replace(ledger, version=ledger.version + 1)
    after = await transaction.change(parlour.clubs, club_id, lambda it: replace(it, ledger=ledger))
    transaction.afterwards(lambda: parlour.figures.catch_up(after))


async def _unrated_from(source: Source, club_id: str, ledger: Ledger, played_order: int) -> Ledger:
    """Mark the ratings from this moment of play on as needing to be worked out again."""
    before = await source.query(lambda c: rows.count_before(c, club_id, played_order))
    return replace(ledger, rated=min(ledger.rated, before), corrections=ledger.corrections + 1)


async def check_never_met(source: Source, club_id: str, one: str, other: str) -> None:
    ones, others = await source.query(
        lambda c: [rows.played_by(c, club_id, m) for m in (one, other)]
    )
    if both := ones & others:
        raise ConflictError(Message("clubs.merge_played", count=len(both)))


async def merge(transaction: Transaction, club_id: str, duplicate: str, kept: str) -> None:
    ledger = (await transaction.get(transaction.parlour.clubs, club_id)).ledger
    if theirs := await transaction.query(lambda c: rows.played_by(c, club_id, duplicate)):
        transaction.add(rows.moved(club_id, duplicate, kept))
        ledger = await _unrated_from(transaction, club_id, ledger, min(theirs))
        await set_ledger(transaction, club_id, ledger)


async def _append(
    transaction: Transaction, club_id: str, ledger: Ledger, new: list[Result]
) -> Ledger:
    """They are rated at once, unless earlier ratings are still being worked out."""
    steps: list[RatingUpdate] = []
    in_order = sorted(new, key=lambda result: result.played_order)
    games = [game for result in in_order if (game := result.facts.rated(result.number))]
    up_to_date = ledger.rated == ledger.count
    if games and up_to_date:
        members = {member for result in new for member in result.facts.members}
        ladders = await transaction.query(lambda c: rows.ladders(c, club_id, members=members))
        _, steps = ratings.rate(ladders, games)
    transaction.add(*rows.inserted(club_id, new, steps))
    count = new[-1].number
    due = ledger.reviews_due + sum(result.review_due for result in new)
    return replace(
        ledger, count=count, rated=count if up_to_date else ledger.rated, reviews_due=due
    )
