"""Playing at a table, following it, and learning from it."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from sobretaula import catalog
from sobretaula.core.errors import NotFoundError
from sobretaula.core.record import Record
from sobretaula.locales import Message
from sobretaula.parlour import frames, limits
from sobretaula.parlour.api.feed_routes import add_feed
from sobretaula.parlour.api.fields import Language
from sobretaula.parlour.api.requests import NEEDS_TOKEN, Calling, as_json
from sobretaula.parlour.tables import beside
from sobretaula.parlour.tables.feed import TableFeed
from sobretaula.parlour.tables.inputs import NewChatLine
from sobretaula.parlour.tables.table import RECENT_STEPS
from sobretaula.parlour.tables.views import HintView, Log

router = APIRouter(prefix="/api/tables/{table_id}")
add_feed(router, TableFeed())


@router.get("/log", response_model=Log)
async def log(table_id: str, call: Calling, since: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The game's events from number `since`, in words. The last dozen have their frames."""
    tables = call.parlour.tables
    table = await tables.get(table_id)
    if since >= table.replay.events - len(table.recent):
        return as_json(Log(steps=frames.log(table.recent, since, 0)))
    call.spend(limits.THINKING, limits.replay_cost(table.replay.events))
    whole = await tables.record(call.reading(), table_id)
    framed = len(whole.events) - RECENT_STEPS
    return as_json(
        Log(steps=await call.parlour.thinker.advise(frames.log_of, whole, since, framed))
    )


@router.get("/record", response_model=Record)
async def record(table_id: str, call: Calling) -> Response:
    """The record, which `sobretaula verify` checks."""
    return as_json((await call.parlour.tables.record(call.reading(), table_id)).to_json().encode())


@router.post("/chat", status_code=204, openapi_extra=NEEDS_TOKEN)
async def say(table_id: str, new: NewChatLine, call: Calling) -> None:
    await beside.say(call, table_id, new)


@router.get("/hint", response_model=HintView, openapi_extra=NEEDS_TOKEN)
async def hint(table_id: str, call: Calling) -> Response:
    """The best move, and why. It is for whoever must move, at a table that allows hints."""
    move, reason = await beside.hint(call, table_id)
    return as_json(HintView(move=move, reason=reason.to_json()))


@router.get("/pdn", response_class=Response)
async def pdn(table_id: str, call: Calling, language: Language = "en") -> Response:
    """The game so far, as a PDN file. `language` is for the computers' names."""
    tables, reading = call.parlour.tables, call.reading()
    record = await tables.record(reading, table_id)
    if (files := catalog.game(record.game).pdn) is None:
        raise NotFoundError(Message("coach.no_pdn"))
    call.spend(limits.THINKING, limits.replay_cost(len(record.events)))
    laid = await reading.query(lambda c: tables.rows.row(c, table_id).created_at)
    text = await call.parlour.thinker.run(files.export, record, language, date.fromtimestamp(laid))
    saved_as = {"Content-Disposition": f'attachment; filename="{record.game}-{table_id}.pdn"'}
    return Response(text, headers=saved_as, media_type="application/x-pdn; charset=utf-8")
