"""A television that shows a club."""

from fastapi import APIRouter, Response

from sobretaula.core import tokens
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import NEEDS_TOKEN, Calling, as_json
from sobretaula.parlour.calls import Transaction
from sobretaula.parlour.clubs import access, screens
from sobretaula.parlour.clubs import views as wire
from sobretaula.parlour.clubs.club import Screen
from sobretaula.parlour.clubs.fields import Resendable
from sobretaula.parlour.crossings import effects

router = APIRouter(prefix="/api")

#: Asking for codes, and trying them.
CODES = limits.Rate("server.limit.requests", burst=60, a_second=0.2)


@router.post("/screens", status_code=201, response_model=wire.WaitingScreen)
async def wait(call: Calling, asked: Resendable | None = None) -> Response:
    """A code to show. The token reads a club once one of its members has approved the code."""
    now = call.parlour.hub.clock.now()
    call.spend(CODES)
    _, token = call.made_for("screen", asked.id if asked else None)
    code, until = await call.parlour.hub.database.transact(
        lambda connection: screens.wait(connection, tokens.hashed(token), now)
    )
    return as_json(wire.WaitingScreen(token=token, code=code, seconds=round(until - now)), 201)


@router.get("/screens/me", response_model=wire.ScreenStatus, openapi_extra=NEEDS_TOKEN)
async def status(call: Calling) -> Response:
    key, reading = call.caller.required_key(), call.reading()
    return as_json(
        wire.ScreenStatus(club=await reading.query(lambda c: screens.club_of(c, key, reading.now)))
    )


@router.post(
    "/clubs/{club_id}/screens",
    status_code=201,
    response_model=wire.ScreenAdded,
    openapi_extra=NEEDS_TOKEN,
)
async def approve(club_id: str, new: wire.NewScreen, call: Calling) -> Response:
    """A member approves a television's code. With none, an organiser gets a read-only token."""
    call.spend(CODES)
    screen_id, token = call.made_for(f"screen of {club_id}", new.id)
    code = new.code

    async def fill(transaction: Transaction) -> None:
        visit = await (access.member if code else access.organiser)(
            transaction, club_id, call.caller
        )
        key, now = tokens.hashed(token), transaction.now
        if code:
            key = await transaction.query(lambda c: screens.showing(c, code, now))
        club = screens.with_screen(visit.club, Screen(id=screen_id, key=key))
        await effects.save_club(transaction, visit.stored, club)

    await call.commit(club_id, fill, new.id)
    return as_json(wire.ScreenAdded(id=screen_id, token=None if code else token), 201)
