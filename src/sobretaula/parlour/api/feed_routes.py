"""The three routes of anything that pages follow: its view, its actions and its socket."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request, Response, WebSocket
from starlette.requests import HTTPConnection

from sobretaula.core.errors import SobretaulaError
from sobretaula.locales import Message
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.following import Following
from sobretaula.parlour.api.messages import Answer, Greeting, Heartbeat
from sobretaula.parlour.api.requests import NEEDS_TOKEN, as_json, call_of


def add_feed(router: APIRouter, feed: Feed[Any, Any]) -> None:
    """Under a router whose prefix ends in the id, if the feed has one."""
    in_path = {"name": feed.parameter, "in": "path", "required": True, "schema": {"type": "string"}}
    by_id, view_type = {"parameters": [in_path] if feed.parameter else []}, feed.view_type
    sent = {"model": view_type | Answer | Heartbeat, "description": "What the socket sends"}

    def id_of(connection: HTTPConnection) -> str:
        return str(connection.path_params[feed.parameter]) if feed.parameter else ""

    @router.post("/actions", response_model=view_type, openapi_extra=NEEDS_TOKEN | by_id)
    async def action(
        request: Request,
        action: Annotated[feed.action_type, Body(discriminator="action")],  # type: ignore[name-defined]
    ) -> Response:
        """Do something. Answers the view, once the action is on disk."""
        call, thing_id = await call_of(request), id_of(request)
        call.caller.required_key()
        await feed.act(call, thing_id, action)
        await feed.asked(call, thing_id)
        return as_json(await feed.answer(call, thing_id))

    @router.get("", response_model=view_type, openapi_extra=by_id)
    async def view(request: Request) -> Response:
        """How it stands, for whoever is asking."""
        call, thing_id = await call_of(request), id_of(request)
        await feed.asked(call, thing_id)
        return as_json(await feed.view(call.reading(), thing_id, call.caller))

    @router.websocket("/live")
    async def follow(socket: WebSocket) -> None:
        await Following(feed, socket, id_of(socket)).run()

    @router.get("/live", responses={"1XX": sent}, openapi_extra=by_id)
    async def live(greeting: Greeting | None = None) -> None:
        """A WebSocket. Its first message is the greeting, and any others are actions."""
        raise SobretaulaError(Message("server.needs_socket"))
