"""ResultUpdate results, in the transaction of whatever caused them.

Every write raises the club's `seq`. So if anything that was read here has since changed, the
commit loses its race and is made again.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.results import ratings, rows
from sobretaula.parlour.clubs.results.ratings import RatingUpdate
from sobretaula.parlour.clubs.results.result import Result
from sobretaula.parlour.clubs.stored import Ledger, StoredClub
from sobretaula.parlour.live.store import Commit, Store

#: Given a result as it is stored, or None, it gives what the result is to be.
ResultUpdate: TypeAlias = Callable[[Result | None], Result | None]


async def write(
    commit: Commit,
    clubs: Store[StoredClub],
    club_id: str,
    updates: Mapping[str, ResultUpdate],
    request: str | None = None,
) -> None:
    """Add or correct these results. Call it once per commit: it cannot read pending writes."""
    stored, read = await commit.get(clubs, club_id), clubs.hub.database.read
    ledger, new = stored.ledger, list[Result]()
    known = await read(lambda connection: rows.by_id(connection, club_id, updates))
    for result_id, update in updates.items():
        if old := known.get(result_id):
            old = replace(old, facts=old.facts.merged(stored.club))
        if (result := update(old)) is None or result == old:
            continue
        result = replace(result, facts=result.facts.merged(stored.club))
        if old:
            commit.add(*rows.corrected(club_id, result))
            ledger = invalidate_ratings(ledger, result.number)
        else:
            new.append(replace(result, number=ledger.count + len(new) + 1))
    if new:
        ledger = await _append(commit, clubs, club_id, ledger, new)
    if ledger != stored.ledger:
        await set_ledger(commit, clubs, club_id, ledger, request)


async def set_ledger(
    commit: Commit,
    clubs: Store[StoredClub],
    club_id: str,
    ledger: Ledger,
    request: str | None = None,
) -> None:
    ledger = replace(ledger, version=ledger.version + 1)
    await commit.change(clubs, club_id, lambda stored: replace(stored, ledger=ledger), request)


def invalidate_ratings(ledger: Ledger, number: int) -> Ledger:
    """Mark the ratings from this result on as needing to be worked out again."""
    return replace(ledger, rated=min(ledger.rated, number - 1), upsets=ledger.upsets + 1)


async def merge(
    commit: Commit, clubs: Store[StoredClub], club_id: str, duplicate: str, kept: str
) -> None:
    stored, read = await commit.get(clubs, club_id), clubs.hub.database.read
    theirs, others = await read(
        lambda c: [rows.numbers_of(c, club_id, m) for m in (duplicate, kept)]
    )
    if both := theirs & others:
        raise ConflictError(Message("clubs.merge_played", count=len(both)))
    if theirs:
        commit.add(rows.moved(club_id, duplicate, kept))
        await set_ledger(commit, clubs, club_id, invalidate_ratings(stored.ledger, min(theirs)))


async def _append(
    commit: Commit, clubs: Store[StoredClub], club_id: str, ledger: Ledger, new: list[Result]
) -> Ledger:
    """They are rated at once, unless earlier ratings are still being worked out."""
    steps: list[RatingUpdate] = []
    games = [game for result in new if (game := result.facts.rated(result.number))]
    up_to_date = ledger.rated == ledger.count
    if games and up_to_date:
        members = {member for result in new for member in result.facts.members}
        read = clubs.hub.database.read
        ladders = await read(lambda c: rows.ladders(c, club_id, ledger.count, members))
        _, steps = ratings.rate(ladders, games)
    commit.add(*rows.inserted(club_id, new, steps))
    count = new[-1].number
    due = ledger.reviews_due + sum(result.review_due for result in new)
    return replace(
        ledger, count=count, rated=count if up_to_date else ledger.rated, reviews_due=due
    )
