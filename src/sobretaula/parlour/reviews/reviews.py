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
from typing import Any, TypeAlias

from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError, NotFoundError, UnavailableError
from sobretaula.core.record import Record
from sobretaula.locales import Message
from sobretaula.parlour.reviews import rows as review_rows
from sobretaula.parlour.reviews.opened_files import OpenedFile, check_length
from sobretaula.parlour.reviews.rows import StoredReview
from sobretaula.parlour.storage.database import RaceError
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.thinking.thinker import Thinker

#: Reviews a record in a worker, telling its progress. Gives the result, a history's figures, and
#: people's mistakes.
Writer: TypeAlias = Callable[[Record, Callable[[float], None]], tuple[bytes, str, str]]
#: Told the events of a game that is new work. It may refuse by raising.
Charge: TypeAlias = Callable[[int], None]

#: Reviews in the making in one process. Others wait until they are asked after again.
AT_ONCE = 4

_REPORT_SECONDS = 0.5
_LEASE_SECONDS = 10

log = logging.getLogger(__name__)


class Reviews:
    def __init__(self, parlour: Parlour, engines: Thinker, write: Writer) -> None:
        self._parlour = parlour
        self._database = parlour.database
        self._engines = engines
        self._write = write
        self._making: dict[str, asyncio.Task[None]] = {}
        self._failed: set[str] = set()

    async def ask_of_table(self, table_id: str, charge: Charge) -> None:
        """Want a table's game reviewed as it stands."""
        table = await self._parlour.table(table_id)
        if table.status != "over" and not table.terms.hints_allowed:
            raise NotAllowedError(Message("coach.not_until_over"))
        events = table.replay.events
        check_length(events)
        stored = await self._find(table_id)
        if stored is None or stored.events < events:
            charge(events)
            await self._ask(lambda c: review_rows.ask_of_table(c, table_id, events, time.time()))

    async def ask_of_file(self, file: OpenedFile, charge: Charge) -> None:
        if await self._find(file.review_id) is None:
            charge(file.events)
        await self._ask(lambda c: review_rows.ask_of_file(c, *file, time.time()))

    async def result(self, review_id: str) -> bytes | float:
        """What the writer gave, or the share of the review that is done."""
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
            return await self._parlour.record(review_id)
        return await asyncio.to_thread(Record.model_validate_json, text)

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
        job = asyncio.create_task(self._engines.review(self._write, record, progress=note))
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
