"""Keeping score sheets for real dice. Each is one row, read afresh and rewritten whole."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Executable, delete, insert, select, update

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError, NotFoundError
from sobretaula.live.parlour import Parlour
from sobretaula.locales import Message
from sobretaula.storage.schema import planillas

OFFERING = catalog.offering("planilla")


@dataclass(frozen=True)
class Kept:
    """A planilla as it is stored."""

    id: str
    seq: int
    #: The hash of the token that may write on it.
    host: str
    planilla: Any
    #: The key of the request that made the last change, by which its resend is known.
    request: str | None = None

    def view(self) -> dict[str, Any]:
        return {"id": self.id, "seq": self.seq, **OFFERING.view(self.planilla)}

    def columns(self) -> dict[str, Any]:
        sheet = json.dumps(self.planilla.to_document() | {"request": self.request})
        return {"seq": self.seq, "sheet": sheet, "updated_at": time.time()}


async def create(parlour: Parlour, planilla: Any, host: str) -> Kept:
    kept = Kept(tokens.new_id(), 0, host, planilla)
    row = insert(planillas).values(id=kept.id, host=host, created_at=time.time(), **kept.columns())
    await parlour.database.transact(lambda connection: connection.execute(row))
    return kept


async def load(parlour: Parlour, planilla_id: str) -> Kept:
    return await parlour.database.read(lambda connection: _load(connection, planilla_id))


async def change(
    parlour: Parlour,
    planilla_id: str,
    bearer: str,
    seq: int,
    edit: Callable[[Any], Any],
    request: str | None,
) -> Kept:
    """Store what `edit` makes of the planilla, if it is still at `seq`."""
    kept = await _owned(parlour, planilla_id, bearer)
    if request is not None and request == kept.request:
        return kept
    if seq == kept.seq:
        edited = replace(kept, seq=seq + 1, planilla=edit(kept.planilla), request=request)
        if edited.planilla == kept.planilla:
            return kept
        row = update(planillas).where(planillas.c.id == kept.id, planillas.c.seq == seq)
        if await _store(parlour, kept.id, row.values(edited.columns())):
            return edited
        # The race may have been lost to this very request, sent twice.
        kept = await load(parlour, planilla_id)
        if request is not None and request == kept.request:
            return kept
    raise ConflictError(Message("planilla.refused.stale"))


async def remove(parlour: Parlour, planilla_id: str, bearer: str) -> None:
    await _owned(parlour, planilla_id, bearer)
    await _store(parlour, planilla_id, delete(planillas).where(planillas.c.id == planilla_id))


async def _owned(parlour: Parlour, planilla_id: str, bearer: str) -> Kept:
    kept = await load(parlour, planilla_id)
    if not tokens.same(kept.host, bearer):
        raise NotAllowedError(Message("planilla.refused.not_the_scorer"))
    return kept


def _load(connection: Connection, planilla_id: str) -> Kept:
    query = select(planillas).where(planillas.c.id == planilla_id)
    row = connection.execute(query).first() if tokens.is_id(planilla_id) else None
    if row is None:
        raise NotFoundError(Message("planilla.refused.not_found"))
    document = json.loads(row.sheet)
    planilla = OFFERING.Planilla.from_document(document)
    return Kept(row.id, row.seq, row.host, planilla, document["request"])


async def _store(parlour: Parlour, planilla_id: str, statement: Executable) -> bool:
    """Run a statement and tell the followers. False if it found no row."""

    def run(connection: Connection) -> bool:
        found = connection.execute(statement).rowcount > 0
        for notice, parameters in parlour.database.notice(planilla_id):
            connection.execute(notice, parameters)
        return found

    found = await parlour.database.transact(run)
    parlour.fanout.wake(planilla_id)
    return found
