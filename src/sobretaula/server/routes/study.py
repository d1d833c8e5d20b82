"""Learning from a table: the coach's hint, and its game as PDN."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from sobretaula import catalog
from sobretaula.core.checks import check_can_play
from sobretaula.core.errors import NotAllowedError, NotFoundError
from sobretaula.core.replay import Replay
from sobretaula.locales import Message
from sobretaula.server import limits
from sobretaula.server.context import NEEDS_TOKEN, as_json, context, key_of
from sobretaula.table import rights

router = APIRouter(prefix="/api/tables/{table_id}")


@router.get("/hint", openapi_extra=NEEDS_TOKEN)
async def hint(table_id: str, request: Request) -> Response:
    """The best move, and why. It is for whoever must move, at a table that allows hints."""
    parts, who = context(request), await key_of(request)
    table = await parts.parlour.table(table_id)
    rights.check_turn(table, who)
    if not table.terms.hints_allowed:
        raise NotAllowedError(Message("coach.no_hints"))
    check_can_play(table.replay)
    parts.limits.spend(limits.THINKING, request)
    return as_json(await parts.thinkers.think(lambda _: _advice(table.replay)))


@router.get("/pdn", response_class=Response)
async def pdn(
    table_id: str, request: Request, language: Literal["ca", "es", "en"] = "en"
) -> Response:
    """The game so far, as a PDN file. `language` is for the computers' names."""
    parts = context(request)
    record = await parts.parlour.record(table_id)
    if "pdn" not in catalog.GAMES[record.game].offers:
        raise NotFoundError(Message("coach.no_pdn"))
    parts.limits.spend(limits.THINKING, request)
    files = catalog.offering("pdn")
    text = await parts.thinkers.think(lambda _: files.write([files.from_record(record, language)]))
    saved_as = {"Content-Disposition": f'attachment; filename="{record.game}-{table_id}.pdn"'}
    return Response(text, headers=saved_as, media_type="application/x-pdn; charset=utf-8")


def _advice(replay: Replay) -> dict[str, Any]:
    replay.game.prepare(replay.rules)
    coach = replay.game.coach()
    best = coach.analyse(replay.state)[0].move
    return {"move": str(best), "reason": coach.explain(replay.state, best).to_json()}
