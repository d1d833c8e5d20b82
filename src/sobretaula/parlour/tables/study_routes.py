"""Learning from a table: the coach's hint, and its game as PDN."""

from datetime import date
from typing import Literal

from fastapi import APIRouter, Request, Response

from sobretaula import catalog
from sobretaula.core.checks import check_can_play
from sobretaula.core.errors import NotAllowedError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.context import NEEDS_TOKEN, as_json, context, key_of
from sobretaula.parlour.studies import files
from sobretaula.parlour.studies.positions import HintView
from sobretaula.parlour.tables import rights

router = APIRouter(prefix="/api/tables/{table_id}")


@router.get("/hint", response_model=HintView, openapi_extra=NEEDS_TOKEN)
async def hint(table_id: str, request: Request) -> Response:
    """The best move, and why. It is for whoever must move, at a table that allows hints."""
    parts, key = context(request), await key_of(request)
    table = await parts.parlour.table(table_id)
    rights.check_turn(table, key)
    if not table.terms.hints_allowed:
        raise NotAllowedError(Message("coach.no_hints"))
    check_can_play(table.replay)
    parts.limits.spend(limits.THINKING, request)
    move, reason = await parts.engines.hint(table.replay)
    return as_json(HintView(move=move, reason=reason.to_json()))


@router.get("/pdn", response_class=Response)
async def pdn(
    table_id: str, request: Request, language: Literal["ca", "es", "en"] = "en"
) -> Response:
    """The game so far, as a PDN file. `language` is for the computers' names."""
    parts = context(request)
    record = await parts.parlour.record(table_id)
    if catalog.game(record.game).pdn is None:
        raise NotFoundError(Message("coach.no_pdn"))
    parts.limits.spend_on_replay(request, len(record.events))
    listed = await parts.parlour.listed([table_id])
    laid_on = date.fromtimestamp(listed[0].created) if listed else None
    text = await parts.engines.run(files.export, record, language, laid_on)
    saved_as = {"Content-Disposition": f'attachment; filename="{record.game}-{table_id}.pdn"'}
    return Response(text, headers=saved_as, media_type="application/x-pdn; charset=utf-8")
