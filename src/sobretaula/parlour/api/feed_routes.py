"""The three routes of anything that pages follow: its view, its actions and its socket."""

from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.routing import APIRoute
from starlette.routing import request_response

from sobretaula.core.errors import SobretaulaError
from sobretaula.locales import Message
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.following import Following
from sobretaula.parlour.api.messages import Answer, Greeting, Heartbeat
from sobretaula.parlour.context import NEEDS_TOKEN, as_json, caller, context, key_of


def add_feed(router: APIRouter, feed: Feed[Any, Any]) -> None:
    """Under a router whose prefix ends in the id."""
    parameter = feed.parameter

    async def act(request: Request) -> Response:
        action, key = feed.parse(await request.body()), await key_of(request)
        parts = context(request)
        room = await feed.act(request, request.path_params[parameter], action, key)
        feed.saw(parts, room, key)
        return as_json(await feed.answer(parts, room, key))

    async def view(request: Request) -> Response:
        """How it stands, for whoever is asking."""
        parts, key = context(request), (await caller(request)).key
        room = await feed.store(parts).room(request.path_params[parameter], fresh=True)
        feed.saw(parts, room, key)
        await feed.prepare(parts, room)
        return as_json(feed.view(parts, room, key))

    async def follow(socket: WebSocket) -> None:
        await Following(feed, socket, socket.path_params[parameter]).run()

    class ActionRoute(APIRoute):
        """Reads its own body as the socket does, whatever type the request says that it is."""

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            self.app = request_response(act)  # It has no dependencies to set up and tear down.

    def action(action: Any) -> None:
        """Do something. Answers the view, once the action is on disk."""

    async def live(greeting: Greeting | None = None) -> None:
        """A WebSocket. Its first message is the greeting, and any others are actions."""
        raise SobretaulaError(Message("server.needs_socket"))

    action.__annotations__["action"] = feed.action_type
    in_path = {"name": parameter, "in": "path", "required": True, "schema": {"type": "string"}}
    by_id, view_type = {"parameters": [in_path]}, feed.view_type
    router.add_api_route(
        "/actions",
        action,
        methods=["POST"],
        response_model=view_type,
        route_class_override=ActionRoute,
        openapi_extra=NEEDS_TOKEN | by_id,
    )
    router.add_api_route("", view, response_model=view_type, openapi_extra=by_id)
    router.add_api_websocket_route("/live", follow)
    sent = {"model": view_type | Answer | Heartbeat, "description": "What the socket sends"}
    router.add_api_route("/live", live, responses={"1XX": sent}, openapi_extra=by_id)
