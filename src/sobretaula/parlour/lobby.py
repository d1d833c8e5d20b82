"""What the lobby needs: the games on offer, how some tables stand, and QR codes for invitations."""

import segno
from fastapi import APIRouter, Request, Response

from sobretaula import __version__, catalog
from sobretaula.core import tokens
from sobretaula.core.record import MAX_NAME
from sobretaula.parlour import limits
from sobretaula.parlour.context import as_json, caller, context
from sobretaula.parlour.tables.inputs import CHAT_LENGTH
from sobretaula.parlour.tables.summaries import (
    MyTables,
    ParlourInfo,
    QrCode,
    QrText,
    Summaries,
    game_info,
    summary,
)

router = APIRouter(prefix="/api")


@router.get("/parlour", response_model=ParlourInfo)
async def parlour(request: Request) -> Response:
    """The games, their options, and the address for invitations."""
    info = ParlourInfo(
        version=__version__,
        games=[game_info(game) for game in catalog.games()],
        public_url=context(request).settings.public_url,
        limits={"name": MAX_NAME, "chat": CHAT_LENGTH},
    )
    return as_json(info)


@router.post("/lobby", response_model=Summaries)
async def lobby(mine: MyTables, request: Request) -> Response:
    """How these tables stand, less any that are gone. It is a POST to keep tokens out of URLs."""
    known = [table for table in mine.tables if tokens.is_id(table.id)]
    keys = {table.id: (await caller(request, table.token)).key for table in known}
    listed = await context(request).parlour.listed(keys)
    return as_json(Summaries(tables=[summary(one, keys[one.id]) for one in listed]))


@router.post("/qr", response_model=QrCode)
def qr(asked: QrText, request: Request) -> Response:
    context(request).limits.spend(limits.THINKING, request)
    matrix = segno.make_qr(asked.text).matrix
    return as_json(QrCode(rows=["".join(map(str, row)) for row in matrix]))
