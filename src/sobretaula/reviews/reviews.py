"""Making reviews beside live play, and keeping them.

They have a thread of their own, so a bot never queues behind one, and they take turns in it a
small piece at a time. A table's review has the table's id; a file's has a hash of its record.
Asking after a review that nobody is making sets this process to make it, which is how one survives
a restart or the death of another process.
"""

import asyncio
import base64
import hashlib
import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from sqlalchemy import Row

from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError, NotFoundError, RecordError, UnavailableError
from sobretaula.core.record import Record
from sobretaula.engines.thinking import Thinkers
from sobretaula.live.parlour import Parlour
from sobretaula.locales import Message
from sobretaula.storage import review_rows
from sobretaula.storage.database import RaceError
from sobretaula.wire.reviews import write_review

T = TypeVar("T")

#: Well over twice the longest game that people play.
MAX_EVENTS = 5000
#: Reviews in the making in one process. Others wait until they are asked after again.
AT_ONCE = 4

_EVENT_BYTES = 400
_PIECE_SECONDS = 0.02
_REPORT_SECONDS = 0.3
_LEASE_SECONDS = 10

log = logging.getLogger(__name__)


class Reviews:
    def __init__(self, parlour: Parlour, thinkers: Thinkers) -> None:
        self._parlour = parlour
        self._database = parlour.database
        self._thinkers = thinkers
        self._thread = ThreadPoolExecutor(1, "reviewer")
        self._making: dict[str, asyncio.Task[None]] = {}
        self._failed: set[str] = set()

    async def ask_of_table(self, table_id: str, charge: Callable[[], None]) -> None:
        """Want a table's game reviewed as it stands. `charge` is called if that is new work."""
        table = await self._parlour.table(table_id)
        if table.status != "over" and not table.terms.hints_allowed:
            raise NotAllowedError(Message("coach.not_until_over"))
        events = table.replay.events
        _check_length(events)
        row = await self._standing(table_id)
        if row is None or row.events < events:
            charge()
            await self._ask(lambda c: review_rows.ask_of_table(c, table_id, events, time.time()))

    async def ask_of_file(self, record: Record, charge: Callable[[], None]) -> str:
        """Want a sound record reviewed. Gives the review's id."""
        text, events = record.to_json(), len(record.events)
        _check_length(max(events, len(text) // _EVENT_BYTES))
        name = base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()[:12]).decode()
        if await self._standing(name) is None:
            charge()
        await self._ask(lambda c: review_rows.ask_of_file(c, name, text, events, time.time()))
        return name

    async def result(self, review_id: str) -> bytes | float:
        """The review as JSON in gzip, or the share of it that is done."""
        row = await self._standing(review_id)
        if row is None:
            raise NotFoundError(Message("coach.not_found"))
        if review_rows.is_current(row):
            return bytes(row.result)
        if review_id in self._failed:
            self._failed.remove(review_id)
            raise UnavailableError(Message("coach.failed"))
        idle = review_id not in self._making and row.leased_until < self._lapsed()
        if idle and len(self._making) < AT_ONCE:
            self._making[review_id] = asyncio.create_task(self._make(review_id))
        return 0.0 if idle else float(row.progress)

    async def record(self, review_id: str) -> Record:
        if not tokens.is_id(review_id):
            raise NotFoundError(Message("coach.not_found"))
        text = await self._database.read(lambda c: review_rows.record(c, review_id))
        if text is None:
            return await self._parlour.record(review_id)
        return await self.run(lambda: Record.model_validate_json(text))

    async def run(self, work: Callable[[], T]) -> T:
        """Do something in the reviews' thread."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def close(self) -> None:
        for task in self._making.values():
            task.cancel()
        await asyncio.gather(*self._making.values(), return_exceptions=True)
        self._thread.shutdown(cancel_futures=True)

    async def _standing(self, review_id: str) -> Row[Any] | None:
        if not tokens.is_id(review_id):
            return None
        return await self._database.read(lambda c: review_rows.standing(c, review_id))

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
        except Exception:
            log.exception("A review failed")
            self._failed.add(review_id)
        finally:
            del self._making[review_id]

    async def _lease_and_make(self, name: str, lease: str) -> None:
        async def store(**columns: Any) -> bool:
            columns.setdefault("leased_until", time.time() + _LEASE_SECONDS)
            return await self._database.transact(
                lambda c: review_rows.update(c, name, lease, **columns)
            )

        terms = (lease, self._lapsed(), time.time() + _LEASE_SECONDS)
        events = await self._database.transact(lambda c: review_rows.take(c, name, *terms))
        if events is None:
            return
        whole = await self.record(name)
        record = whole.model_copy(update={"events": whole.events[:events]})
        result, figures = await self.run(lambda: write_review(record, lambda _: None))
        await store(result=result, figures=figures, version=review_rows.VERSION, leased_until=0)


def _check_length(events: int) -> None:
    if events > MAX_EVENTS:
        raise RecordError(Message("coach.too_long", limit=MAX_EVENTS))
