"""A request as a `Call`, and the answer to it."""

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from fastapi import Depends
from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.responses import Response

from sobretaula.parlour.calls import Call
from sobretaula.parlour.limits import client_at
from sobretaula.parlour.people.directory import STRANGER

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour

#: For the `openapi_extra` of a route that needs a token.
NEEDS_TOKEN: dict[str, Any] = {"security": [{"token": []}]}

#: For a route that answers a file.
CSV: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/csv": {}}}},
}
PDN: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/plain": {}}}},
}

#: The most that browsers allow. Each visit renews it.
_COOKIE_SECONDS = 400 * 24 * 3600


def parlour_of(connection: HTTPConnection) -> "Parlour":
    parlour: Parlour = connection.app.state.parlour
    return parlour


def client_of(connection: HTTPConnection) -> str:
    return client_at(connection.client.host if connection.client else "")


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def token_of(connection: HTTPConnection) -> str | None:
    return bearer_token(connection) or connection.cookies.get(_cookie_name(connection))


async def call_of(connection: HTTPConnection) -> Call:
    """It is by the bearer of a token, or else by the person of the cookie."""
    parlour = parlour_of(connection)
    if token := bearer_token(connection):
        caller = await parlour.people.identify(token)
    else:
        found = await parlour.people.identify(connection.cookies.get(_cookie_name(connection)))
        caller = found if found.person else STRANGER
    return Call(parlour, caller, client_of(connection))


Calling: TypeAlias = Annotated[Call, Depends(call_of)]


def remember(connection: HTTPConnection, answer: Response, token: str | None) -> Response:
    """Have the browser keep a device's token where no script can reach it; or drop it."""
    answer.set_cookie(
        _cookie_name(connection),
        token or "",
        max_age=_COOKIE_SECONDS if token else 0,
        httponly=True,
        samesite="lax",
        secure=connection.scope["scheme"] == "https",
    )
    return answer


def as_json(content: Any, status: int = 200) -> Response:
    """An answer. Bytes are taken to be JSON already."""
    body = content if isinstance(content, bytes) else to_json(content)
    return Response(body, status, media_type="application/json")


def download(content: bytes | str, name: str) -> Response:
    kind = "text/csv" if name.endswith(".csv") else "text/plain"
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, kind)


def _cookie_name(connection: HTTPConnection) -> str:
    """Cookies ignore the port, so each parlour on a computer names its own."""
    return f"sobretaula-{parlour_of(connection).hub.identity.id}"
