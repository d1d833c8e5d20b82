"""Playing at a table and following it."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, WebSocket
from pydantic import AfterValidator, BaseModel, StringConstraints, ValidationError

from sobretaula.core import tokens
from sobretaula.core.errors import UnavailableError
from sobretaula.core.record import Model, Nonce, SeatNumber, plain
from sobretaula.core.replay import steps
from sobretaula.live import company
from sobretaula.live.fanout import Follower
from sobretaula.server import limits, live
from sobretaula.server.context import NEEDS_TOKEN, as_json, bearer, context, visitor
from sobretaula.table import actions
from sobretaula.table.actions import Action, RequestId
from sobretaula.wire import views

router = APIRouter(prefix="/api/tables/{table_id}")


class Greeting(BaseModel):
    token: str | None = None
    nonce: Nonce | None = None


class ChatLine(Model):
    text: Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.CHAT_LENGTH),
        AfterValidator(plain),
    ]
    seat: SeatNumber | None = None
    id: RequestId | None = None


@router.post("/actions", openapi_extra=NEEDS_TOKEN)
async def act(table_id: str, action: Action, request: Request) -> Response:
    """Throw, play, or change something at the table. Answers the view, once it is stored."""
    parlour, who = context(request).parlour, bearer(request)
    if action.action == "rematch":
        context(request).limits.spend(limits.NEW_TABLES, request)
    key = action.id and tokens.request_key(who, action.id)
    room = await parlour.change(table_id, lambda table: actions.apply(table, action, who), key)
    return as_json(room.view(who, parlour.pause))


@router.get("")
async def view(table_id: str, request: Request) -> Response:
    """The table as it stands. With a token, `you` says what it holds."""
    parlour = context(request).parlour
    room = await parlour.room(table_id, fresh=True)
    return as_json(room.view(visitor(request), parlour.pause))


@router.get("/log")
async def log(table_id: str, request: Request, since: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The game's events from number `since`, in words. The last dozen have their frames."""
    parlour = context(request).parlour
    table = (await parlour.room(table_id, fresh=True)).table
    if since >= table.replay.events - len(table.recent):
        return as_json({"steps": views.log(table.recent, since, table.replay.events)})
    context(request).limits.spend(limits.THINKING, request)
    whole = await parlour.record(table_id)
    replayed = steps(table.replay.game, whole)
    return as_json(
        {"steps": await asyncio.to_thread(views.log, replayed, since, len(whole.events))}
    )


@router.get("/record")
async def record(table_id: str, request: Request) -> Response:
    """The record, which `sobretaula verify` checks."""
    return as_json((await context(request).parlour.record(table_id)).to_json().encode())


@router.post("/chat", status_code=204, openapi_extra=NEEDS_TOKEN)
async def chat(table_id: str, line: ChatLine, request: Request) -> None:
    parts, who = context(request), bearer(request)
    parts.limits.spend(limits.CHAT, request)
    await company.say(parts.parlour, table_id, who, line.seat, line.text, line.id)


@router.websocket("/live")
async def follow(socket: WebSocket, table_id: str) -> None:
    parlour = context(socket).parlour
    arrived = False

    async def view(follower: Follower) -> bytes:
        nonlocal arrived
        room = await parlour.room(table_id, fresh=not arrived)
        if not arrived:
            arrived = True
            await company.tell_presence(parlour, table_id)
        return room.view(follower.bearer, parlour.pause)

    async def hear(follower: Follower, text: str) -> None:
        with suppress(ValidationError, UnavailableError):
            greeting = Greeting.model_validate_json(text)
            if greeting.token:
                follower.bearer = tokens.hashed(greeting.token)
                await company.tell_presence(parlour, table_id)
            if follower.bearer and greeting.nonce:
                await company.give_nonce(parlour, table_id, follower.bearer, greeting.nonce)

    try:
        await live.follow(socket, table_id, view, hear)
    finally:
        if arrived:
            await company.tell_presence(parlour, table_id)
