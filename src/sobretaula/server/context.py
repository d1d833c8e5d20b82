"""What a route works with: the server's parts, and the token that came with the request.

These are plain functions, since FastAPI's dependencies would add a third to an action's cost.
"""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.responses import Response

from sobretaula.core import tokens
from sobretaula.core.errors import UnidentifiedError
from sobretaula.engines.thinking import Thinkers
from sobretaula.live.parlour import Parlour
from sobretaula.locales import Message
from sobretaula.reviews.reviews import Reviews
from sobretaula.server.limits import Limits
from sobretaula.server.settings import Settings

#: For the `openapi_extra` of a route that needs a token.
NEEDS_TOKEN: dict[str, Any] = {"security": [{"token": []}]}


@dataclass(frozen=True)
class Context:
    settings: Settings
    parlour: Parlour
    thinkers: Thinkers
    reviews: Reviews
    limits: Limits


def context(connection: HTTPConnection) -> Context:
    found: Context = connection.app.state.context
    return found


def token_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def visitor(connection: HTTPConnection) -> str | None:
    """The hash of the request's token, if it has one."""
    token = token_of(connection)
    return token and tokens.hashed(token)


def bearer(connection: HTTPConnection) -> str:
    """The hash of the request's token, which it must have."""
    found = visitor(connection)
    if found is None:
        raise UnidentifiedError(Message("server.no_token"))
    return found


def as_json(content: Any, status: int = 200) -> Response:
    """An answer. Bytes are taken to be JSON already."""
    body = content if isinstance(content, bytes) else to_json(content)
    return Response(body, status, media_type="application/json")
