"""A television that shows a club."""

import time

from fastapi import APIRouter, Request, Response

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError
from sobretaula.parlour import limits
from sobretaula.parlour.clubs import screens
from sobretaula.parlour.clubs import views as wire
from sobretaula.parlour.clubs.access import member
from sobretaula.parlour.clubs.club import Screen
from sobretaula.parlour.clubs.fields import Resendable
from sobretaula.parlour.context import NEEDS_TOKEN, as_json, context, key_of

router = APIRouter(prefix="/api")

#: Asking for codes, and trying them.
CODES = limits.Rate("server.limit.requests", burst=60, a_second=0.2)


@router.post("/screens", status_code=201, response_model=wire.WaitingScreen)
async def wait(request: Request, asked: Resendable | None = None) -> Response:
    """A code to show. The token reads a club once one of its members has approved the code."""
    parts, now = context(request), time.time()
    parts.limits.spend(CODES, request)
    _, token = parts.for_request("screen", None, asked.id if asked else None)
    code, until = await parts.hub.database.transact(
        lambda connection: screens.wait(connection, tokens.hashed(token), now)
    )
    return as_json(wire.WaitingScreen(token=token, code=code, seconds=round(until - now)), 201)


@router.get("/screens/me", response_model=wire.ScreenStatus, openapi_extra=NEEDS_TOKEN)
async def status(request: Request) -> Response:
    key, read = await key_of(request), context(request).hub.database.read
    return as_json(
        wire.ScreenStatus(club=await read(lambda c: screens.club_of(c, key, time.time())))
    )


@router.post(
    "/clubs/{club_id}/screens",
    status_code=201,
    response_model=wire.ScreenAdded,
    openapi_extra=NEEDS_TOKEN,
)
async def approve(club_id: str, new: wire.NewScreen, request: Request) -> Response:
    """A member approves a television's code. With none, an organiser gets a read-only token."""
    parts, visit = context(request), await member(request, club_id)
    parts.limits.spend(CODES, request)
    screen_id, token = parts.for_request(f"screen of {club_id}", visit.key, new.id)
    answer = wire.ScreenAdded(id=screen_id, token=None if new.code else token)
    if not (code := new.code):
        visit.club.check_organiser(visit.key)
        key = tokens.hashed(token)
    else:
        try:
            key = await parts.hub.database.read(lambda c: screens.showing(c, code, time.time()))
        except NotFoundError:
            if any(screen.id == screen_id for screen in visit.club.screens):  # A resend.
                return as_json(answer, 201)
            raise
    screen = Screen(id=screen_id, key=key)
    await parts.clubs.change(club_id, lambda c: screens.with_screen(c, screen), visit.once(new.id))
    return as_json(answer, 201)
