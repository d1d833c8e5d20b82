"""Making reviews beside live play, and keeping them.

A table's review has the table's id; a file's has a hash of its record. Asking after a review that
nobody is making sets this process to make it, which is how one survives a restart or the death of
another process.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError, NotFoundError, UnavailableError
from sobretaula.core.record import Player, Record
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Reading
from sobretaula.parlour.reviews import rows as review_rows
from sobretaula.parlour.reviews.opened_files import OpenedFile, check_length
from sobretaula.parlour.reviews.rows import StoredReview
from sobretaula.parlour.reviews.views import with_seats, write_review
from sobretaula.parlour.storage.database import RaceError
from sobretaula.parlour.tables import beside
from sobretaula.parlour.tables.cast import cast_at

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

#: Reviews in the making in one process. Others wait until they are asked after again.
AT_ONCE = 4

_REPORT_SECONDS = 0.5
_LEASE_SECONDS = 10
#: About what a review stores for each event.
_EVENT_BYTES = 100

log = logging.getLogger(__name__)


class Reviews:
    def __init__(self, parlour: "Parlour") -> None:
        self._parlour = parlour
        self._database = parlour.hub.database
        self._making: dict[str, asyncio.Task[None]] = {}
        self._failed: set[str] = set()

    async def ask_of_table(self, call: Call, table_id: str) -> None:
        """Want a table's game reviewed as it stands."""
        table = await self._parlour.tables.get(table_id)
        if table.status != "over" and not table.terms.hints_allowed:
            raise NotAllowedError(Message("coach.not_until_over"))
        events = table.replay.events
        check_length(events)
        await beside.note_help(call, table)
        stored = await self._find(table_id)
        if stored is None or stored.events < events:
            _charge(call, events, 0)
            await self._ask(lambda c: review_rows.ask_of_table(c, table_id, events, time.time()))

    async def ask_of_file(self, call: Call, file: OpenedFile) -> None:
        if await self._find(file.review_id) is None:
            _charge(call, file.events, len(file.record_json))
        await self._ask(lambda c: review_rows.ask_of_file(c, *file, time.time()))

    async def view(self, review_id: str) -> bytes | float:
        """Its JSON in gzip, or the share that is done. A table's has today's names."""
        result = await self._result(review_id)
        if isinstance(result, bytes) and (players := await self._players(review_id)):
            return await self._parlour.thinker.advise(with_seats, result, players)
        return result

    async def wait_for(self, review_id: str) -> None:
        while not isinstance(await self._result(review_id), bytes):
            # It may be in another process, or waiting for its turn in this one.
            making = self._making.get(review_id)
            await (asyncio.wait([making]) if making else asyncio.sleep(_REPORT_SECONDS))

    async def rest(self) -> None:
        """Wait until no review is being made."""
        while self._making:
            await asyncio.wait(self._making.values())

    async def _players(self, review_id: str) -> tuple[Player, ...]:
        reading, rows = Reading(self._parlour), self._parlour.tables.rows
        terms = await reading.query(lambda c: rows.terms(c, review_id))
        return (await cast_at(reading, terms)).players if terms else ()

    async def _result(self, review_id: str) -> bytes | float:
        stored = await self._find(review_id)
        if stored is None:
            raise NotFoundError(Message("coach.not_found"))
        if stored.result is not None:
            return stored.result
        if review_id in self._failed:
            self._failed.remove(review_id)
            raise UnavailableError(Message("coach.failed"))
        idle = review_id not in self._making and stored.leased_until < self._lapsed()
        if idle and len(self._making) < AT_ONCE:
            self._making[review_id] = asyncio.create_task(self._make(review_id))
        return 0.0 if idle else stored.progress

    async def figures(self, review_ids: Collection[str]) -> dict[str, Any]:
        """The writer's figures, for those of these reviews that have been made."""
        ids = list(filter(tokens.is_id, review_ids))
        return await self._database.read(lambda c: review_rows.figures(c, ids))

    async def record(self, review_id: str) -> Record:
        if not tokens.is_id(review_id):
            raise NotFoundError(Message("coach.not_found"))
        text = await self._database.read(lambda c: review_rows.record(c, review_id))
        if text is None:
            return await self._parlour.tables.record(Reading(self._parlour), review_id)
        return Record.model_validate_json(text)

    async def close(self) -> None:
        for task in self._making.values():
            task.cancel()
        await asyncio.gather(*self._making.values(), return_exceptions=True)

    async def _find(self, review_id: str) -> StoredReview | None:
        if not tokens.is_id(review_id):
            return None
        return await self._database.read(lambda c: review_rows.find(c, review_id))

    async def _ask(self, ask: Callable[[Any], None]) -> None:
        with suppress(RaceError):  # Another process asked at the same moment.
            await self._database.transact(ask)

    def _lapsed(self) -> float:
        """With no other process, any lease that is not in `_making` is from before a restart."""
        return time.time() if self._database.shared else math.inf

    async def _make(self, review_id: str) -> None:
        try:
            await self._lease_and_make(review_id, tokens.new_id())
        except (NotFoundError, UnavailableError, RaceError):
            pass  # It is gone, or it will be taken up again when next asked after.
        finally:
            del self._making[review_id]

    async def _lease_and_make(self, review_id: str, lease: str) -> None:
        done = 0.0

        def note(progress: float) -> None:
            nonlocal done
            done = progress

        async def store(**columns: Any) -> bool:
            columns.setdefault("leased_until", time.time() + _LEASE_SECONDS)
            return await self._database.transact(
                lambda c: review_rows.update(c, review_id, lease, **columns)
            )

        terms = (lease, self._lapsed(), time.time() + _LEASE_SECONDS)
        events = await self._database.transact(lambda c: review_rows.take(c, review_id, *terms))
        if events is None:
            return
        whole = await self.record(review_id)
        record = whole.model_copy(update={"events": whole.events[:events]})
        if await self._players(review_id):  # Names are kept with their people alone.
            record = record.model_copy(
                update={"players": tuple(Player(bot=p.bot) for p in record.players)}
            )
        job = asyncio.create_task(self._parlour.thinker.review(write_review, record, progress=note))
        try:
            while not (await asyncio.wait([job], timeout=_REPORT_SECONDS))[0]:
                if not await store(progress=done):
                    return
        finally:
            job.cancel()
        if error := job.exception():
            log.error("A review failed", exc_info=error)
            self._failed.add(review_id)
            await store(leased_until=0)
            return
        result, figures, mistakes = job.result()
        written = {"result": result, "figures": figures, "mistakes": mistakes}
        await store(**written, version=review_rows.VERSION, leased_until=0)


def _charge(call: Call, events: int, size: int) -> None:
    call.spend(limits.WHOLE_GAMES, limits.review_cost(events))
    call.spend(limits.STORAGE, size + events * _EVENT_BYTES)
