"""Playing on the real rules without a table, for lessons and study."""

from collections.abc import Callable
from typing import TypeVar

from fastapi import APIRouter, Request, Response

from sobretaula.core.errors import NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour.context import as_json, context
from sobretaula.parlour.studies import positions
from sobretaula.parlour.studies.positions import AnalysisView, Position, PositionView
from sobretaula.parlour.tables.secrecy import is_played_without_hints

T = TypeVar("T")

router = APIRouter(prefix="/api")

#: So many steps replay in a few milliseconds, which needs no worker and is not charged.
_FEW_STEPS = 100


@router.post("/positions", response_model=PositionView)
async def play(position: Position, request: Request) -> Response:
    """The frame after these steps, or why one of them is refused. Nothing is stored."""
    if len(position.steps) > _FEW_STEPS:
        context(request).limits.spend_on_replay(request, len(position.steps))
    return as_json(await _replayed(positions.view, position, request))


@router.post("/positions/analysis", response_model=AnalysisView)
async def analysis(position: Position, request: Request) -> Response:
    """Every legal move after these steps, best first, as the top level judges it.

    It refuses the position that a table without hints has reached.
    """
    parts = context(request)
    parts.limits.spend_on_replay(request, len(position.steps))
    asked = await _replayed(positions.question, position, request)
    tables = (room.value for room in parts.parlour.tables.rooms.values())
    if is_played_without_hints(asked.game, asked.state, tables):
        raise NotAllowedError(Message("coach.position_is_live"))
    return as_json(AnalysisView(moves=await parts.engines.analyse(asked)))


async def _replayed(work: Callable[[Position], T], position: Position, request: Request) -> T:
    if len(position.steps) <= _FEW_STEPS:
        return work(position)
    return await context(request).engines.run(work, position)
