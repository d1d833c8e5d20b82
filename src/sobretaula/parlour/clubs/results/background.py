"""The work on a club's figures that is too slow for a transaction: re-rating, and reviews.

What is left to do is stored, in the club's ledger and in each result. So after a restart, or the
death of another process, the work goes on when someone next looks at the figures.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from sobretaula.core.errors import NotFoundError, RecordError, SobretaulaError, UnavailableError
from sobretaula.parlour.calls import Call, Transaction
from sobretaula.parlour.clubs.results import ledger, ratings, rows
from sobretaula.parlour.clubs.results.ratings import Ladders, RatingUpdate
from sobretaula.parlour.clubs.results.result import Player, Result
from sobretaula.parlour.clubs.stored import Ledger, StoredClub

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

#: Results rated in one transaction, which a live table's next move may have to wait for.
_BATCH = 100
#: Rating this many here is quicker than sending them to a worker.
_RATED_WITHOUT_WORKER = 30
#: A reader waits for this many to be rated. With more, it is told that they are under way.
_MOST_TO_WAIT_FOR = 300

log = logging.getLogger(__name__)


class BackgroundWork:
    def __init__(self, parlour: "Parlour") -> None:
        self._call = Call(parlour)
        self._clubs, self._reviews = parlour.clubs, parlour.reviews
        self._read = parlour.hub.database.read
        self._tasks: dict[tuple[str, str], asyncio.Task[None]] = {}
        #: Clubs take turns, so that a review which someone is waiting for is not kept long.
        self._reviewing = asyncio.Lock()

    def catch_up(self, stored: StoredClub) -> None:
        self.rate(stored)
        self.review(stored)

    async def rest(self) -> None:
        """Wait until there is nothing left to do."""
        while self._tasks:
            await asyncio.wait(self._tasks.values())

    def rate(self, stored: StoredClub) -> asyncio.Task[None] | None:
        if stored.ledger.rated == stored.ledger.count:
            return None
        return self._start("rate", stored.id, self._rate)

    async def rated(self, stored: StoredClub) -> bool:
        """Whether the ratings are right, after a short wait if that is enough."""
        task = self.rate(stored)
        if task and stored.ledger.count - stored.ledger.rated <= _MOST_TO_WAIT_FOR:
            await asyncio.wait([task])
            stored = (await self._clubs.room(stored.id)).value
        return stored.ledger.rated == stored.ledger.count

    def review(self, stored: StoredClub) -> None:
        if stored.ledger.reviews_due:
            self._start("review", stored.id, self._review)

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def _start(
        self, kind: str, club_id: str, work: Callable[[str], Awaitable[None]]
    ) -> asyncio.Task[None]:
        async def run() -> None:
            try:
                with suppress(SobretaulaError):  # The club is gone, or the database is down.
                    await work(club_id)
            except Exception:
                log.exception("A club's figures could not be brought up to date")
            finally:
                del self._tasks[kind, club_id]

        if (kind, club_id) not in self._tasks:
            self._tasks[kind, club_id] = asyncio.create_task(run())
        return self._tasks[kind, club_id]

    async def _rate(self, club_id: str) -> None:
        ladders: Ladders = {}
        reached: tuple[int, int] | None = None
        while (stored := await self._clubs.get(club_id)).ledger.rated < stored.ledger.count:
            begun = stored.ledger
            through = min(begun.rated + _BATCH, begun.count)
            count = through - begun.rated
            batch = await self._read(
                partial(rows.in_order_of_play, club=club_id, skipped=begun.rated, most=count)
            )
            if not batch:  # The club has just been deleted.
                return
            if reached != (begun.corrections, begun.rated):
                before = batch[0].played_order
                ladders = await self._read(partial(rows.ladders, club=club_id, before=before))
            facts = ((result.number, result.facts.merged(stored.club)) for result in batch)
            games = [game for number, each in facts if (game := each.rated(number))]
            needed = ratings.needed_for(ladders, games)
            if len(games) <= _RATED_WITHOUT_WORKER:
                needed, steps = ratings.rate(needed, games)
            else:
                needed, steps = await self._call.parlour.thinker.run(ratings.rate, needed, games)
            for name, ladder in needed.items():
                ladders.setdefault(name, {}).update(ladder)
            store = partial(self._store_ratings, club_id, begun, through, steps)
            await self._call.commit(club_id, store)
            reached = begun.corrections, through

    async def _store_ratings(
        self,
        club_id: str,
        begun: Ledger,
        through: int,
        steps: list[RatingUpdate],
        transaction: Transaction,
    ) -> None:
        now = (await transaction.get(self._clubs, club_id)).ledger
        if (now.corrections, now.rated) != (begun.corrections, begun.rated):
            return
        # Pages read the figures again for each version, so only the last batch makes one.
        after = replace(now, rated=through, version=now.version + (through == now.count))
        await transaction.change(self._clubs, club_id, lambda stored: replace(stored, ledger=after))
        transaction.add(*rows.rerated(club_id, steps))

    async def _review(self, club_id: str) -> None:
        while (await self._clubs.get(club_id)).ledger.reviews_due:
            if (result := await self._read(lambda c: rows.review_due(c, club_id))) is None:
                return
            async with self._reviewing:
                figures = await self._figures(result)
            await self._call.commit(club_id, partial(self._store_review, club_id, result, figures))

    async def _figures(self, result: Result) -> dict[str, Any] | None:
        """Nothing if the table has been deleted, or cannot be reviewed."""
        table_id = result.played_at or ""
        try:
            await self._reviews.ask_of_table(self._call, table_id)
            await self._reviews.wait_for(table_id)
        except (NotFoundError, RecordError):
            return None
        except UnavailableError as error:
            if error.reason.key != "coach.failed":
                raise
            return None  # Otherwise one game that fails would block all the others.
        return (await self._reviews.figures([table_id])).get(table_id)

    async def _store_review(
        self, club_id: str, asked: Result, figures: dict[str, Any] | None, transaction: Transaction
    ) -> None:
        stored = await transaction.get(self._clubs, club_id)
        result = (await self._read(lambda c: rows.by_id(c, club_id, [asked.id])))[asked.id]
        if not result.review_due:  # Another process was quicker.
            return
        facts = result.facts.merged(stored.club)
        sides = tuple(tuple(_with_review(p, figures) for p in side) for side in facts.sides)
        after = replace(stored.ledger, reviews_due=stored.ledger.reviews_due - 1)
        await ledger.set_ledger(transaction, club_id, after)
        transaction.add(
            *rows.reviewed(
                club_id, replace(result, facts=replace(facts, sides=sides), review_due=False)
            )
        )


def _with_review(player: Player, figures: dict[str, Any] | None) -> Player:
    """Someone who never had a choice to make has shown no skill."""
    if figures is None or player.seat is None or not figures["players"][player.seat]["choices"]:
        return player
    own = figures["players"][player.seat]
    return replace(player, luck=own["luck"], error=own["error"])
