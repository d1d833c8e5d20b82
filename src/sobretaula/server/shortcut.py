"""The straight way to the busiest route.

FastAPI's routing and argument solving are a quarter of an action's cost. So a well-formed action
is handed to its endpoint from here, and any other goes the usual way to have its fault named.
"""

from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError
from starlette import types
from starlette.requests import Request

from sobretaula.core.errors import SobretaulaError
from sobretaula.server.refusals import refusal
from sobretaula.server.routes import play
from sobretaula.table.actions import Action

_ACTION: TypeAdapter[Action] = TypeAdapter(Action)
_ROUTE = next(r for r in play.router.routes if isinstance(r, APIRoute) and r.endpoint is play.act)


class Shortcut:
    def __init__(self, app: types.ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: types.Scope, receive: types.Receive, send: types.Send) -> None:
        found = scope.get("method") == "POST" and _ROUTE.path_regex.match(scope["path"])
        if not found:
            return await self._app(scope, receive, send)
        scope["route"] = _ROUTE
        try:
            message = await receive()
            if action := _action_in(message):
                answer: types.ASGIApp = await play.act(found["table_id"], action, Request(scope))
            else:
                answer, receive = self._app, _again(message, receive)
        except SobretaulaError as error:
            answer = refusal(error)
        return await answer(scope, receive, send)


def _action_in(message: types.Message) -> Action | None:
    try:
        return None if message.get("more_body") else _ACTION.validate_json(message.get("body", b""))
    except ValidationError:
        return None


def _again(message: types.Message, receive: types.Receive) -> types.Receive:
    unread = [message]

    async def replay() -> types.Message:
        return unread.pop() if unread else await receive()

    return replay
