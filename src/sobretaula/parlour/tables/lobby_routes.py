"""What the lobby needs: the games on offer, and QR codes for invitations."""

import segno
from fastapi import APIRouter, Response

from sobretaula import __version__, catalog
from sobretaula.core.record import MAX_NAME
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import Calling, as_json
from sobretaula.parlour.tables.inputs import CHAT_LENGTH
from sobretaula.parlour.tables.summaries import (
    ParlourInfo,
    QrCode,
    QrText,
    game_info,
)

router = APIRouter(prefix="/api")


@router.get("/parlour", response_model=ParlourInfo)
async def parlour(call: Calling) -> Response:
    """The games, their options, and the address for invitations."""
    info = ParlourInfo(
        version=__version__,
        games=[game_info(game) for game in catalog.games()],
        public_url=call.parlour.settings.public_url,
        pocket_url=call.parlour.settings.pocket_url,
        limits={"name": MAX_NAME, "chat": CHAT_LENGTH},
    )
    return as_json(info)


@router.post("/qr", response_model=QrCode)
async def qr(asked: QrText, call: Calling) -> Response:
    call.spend(limits.THINKING)
    matrix = segno.make_qr(asked.text, mask=0).matrix  # Choosing a mask is most of the work.
    return as_json(QrCode(rows=["".join(map(str, row)) for row in matrix]))
