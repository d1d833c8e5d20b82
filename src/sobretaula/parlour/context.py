"""What a route works with: the server's parts, and who is asking.

These are plain functions, since FastAPI's dependencies would add a third to an action's cost.
"""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.responses import Response

from sobretaula.core import tokens
from sobretaula.core.errors import UnidentifiedError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.clubs import Clubs
from sobretaula.parlour.limits import Limits
from sobretaula.parlour.live.hub import Hub
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.people.holdings import Holdings
from sobretaula.parlour.people.people import STRANGER, Caller, People
from sobretaula.parlour.people.rows import Person
from sobretaula.parlour.planillas.planillas import Planillas
from sobretaula.parlour.puzzles.puzzles import Puzzles
from sobretaula.parlour.reviews.reviews import Reviews
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.thinking.thinker import Thinker

#: For the `openapi_extra` of a route that needs a token.
NEEDS_TOKEN: dict[str, Any] = {"security": [{"token": []}]}

#: The most that browsers allow. Each visit renews it.
_COOKIE_SECONDS = 400 * 24 * 3600


@dataclass(frozen=True)
class Context:
    settings: Settings
    limits: Limits
    hub: Hub
    engines: Thinker
    parlour: Parlour
    reviews: Reviews
    planillas: Planillas
    people: People
    holdings: Holdings
    clubs: Clubs
    puzzles: Puzzles

    @property
    def stores(self) -> list[Store[Any]]:
        return [self.parlour.tables, self.planillas, self.clubs.store, self.clubs.tournaments.store]

    @property
    def cookie_name(self) -> str:
        """Cookies ignore the port, so each parlour on a computer names its own."""
        return f"sobretaula-{self.hub.identity.id}"

    def for_request(self, purpose: str, key: str | None, request_id: str | None) -> tuple[str, str]:
        """A new id and a new token, which are the same again for a resend."""
        return tokens.for_request(self.hub.identity.secret, purpose, key, request_id)


def context(connection: HTTPConnection) -> Context:
    found: Context = connection.scope["app"].context
    return found


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def cookie_token(connection: HTTPConnection) -> str | None:
    return connection.cookies.get(context(connection).cookie_name)


async def caller(connection: HTTPConnection, token: str | None = None) -> Caller:
    """Who is asking: the bearer of a token, or else the person of the cookie."""
    people = context(connection).people
    if token := token or bearer_token(connection):
        return await people.identify(token)
    found = await people.identify(cookie_token(connection))
    return found if found.person else STRANGER


async def key_of(connection: HTTPConnection) -> str:
    """The caller's key, which they must have."""
    return required_key((await caller(connection)).key)


def required_key(key: str | None) -> str:
    if key is None:
        raise UnidentifiedError(Message("server.no_token"))
    return key


async def person(connection: HTTPConnection) -> Person:
    """The caller, who must be a person."""
    found = (await caller(connection)).person
    if found is None:
        raise UnidentifiedError(Message("people.unknown"))
    return found


def remember(connection: HTTPConnection, answer: Response, token: str | None) -> Response:
    """Have the browser keep a device's token where no script can reach it; or drop it."""
    answer.set_cookie(
        context(connection).cookie_name,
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
