"""Playing at a table and following it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sobretaula.core.record import Record
from sobretaula.core.replay import steps
from sobretaula.parlour import frames, limits
from sobretaula.parlour.api.feed_routes import add_feed
from sobretaula.parlour.context import NEEDS_TOKEN, as_json, caller, context, required_key
from sobretaula.parlour.tables import chat
from sobretaula.parlour.tables.feed import TableFeed
from sobretaula.parlour.tables.inputs import NewChatLine
from sobretaula.parlour.tables.table import RECENT_STEPS
from sobretaula.parlour.tables.views import Log

router = APIRouter(prefix="/api/tables/{table_id}")
add_feed(router, TableFeed())


@router.get("/log", response_model=Log)
async def log(table_id: str, request: Request, since: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The game's events from number `since`, in words. The last dozen have their frames."""
    parlour = context(request).parlour
    table = await parlour.table(table_id)
    if since >= table.replay.events - len(table.recent):
        return as_json(Log(steps=frames.log(table.recent, since, 0)))
    context(request).limits.spend_on_replay(request, table.replay.events)
    whole = await parlour.record(table_id)
    replayed, framed = steps(table.replay.game, whole), len(whole.events) - RECENT_STEPS
    return as_json(Log(steps=await asyncio.to_thread(frames.log, replayed, since, framed)))


@router.get("/record", response_model=Record)
async def record(table_id: str, request: Request) -> Response:
    """The record, which `sobretaula verify` checks."""
    return as_json((await context(request).parlour.record(table_id)).to_json().encode())


@router.post("/chat", status_code=204, openapi_extra=NEEDS_TOKEN)
async def say(table_id: str, new: NewChatLine, request: Request) -> None:
    parts, who = context(request), await caller(request)
    key, name = required_key(who.key), who.person.name if who.person else None
    parts.limits.spend(limits.CHAT, request)
    line = chat.line(await parts.parlour.table(table_id), key, new.seat, name, new.text)
    await chat.say(parts.parlour, table_id, key, line, new.id)
