"""Playing on the real rules without a table, for lessons and study."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from fastapi import APIRouter, Response

from sobretaula import catalog
from sobretaula.core.errors import NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import Calling, as_json
from sobretaula.parlour.calls import Call
from sobretaula.parlour.studies import positions
from sobretaula.parlour.studies.positions import AnalysisView, Position, PositionView
from sobretaula.parlour.tables import rows as table_rows
from sobretaula.parlour.tables import secrecy
from sobretaula.parlour.thinking.jobs import Question

T = TypeVar("T")

router = APIRouter(prefix="/api")

#: So many steps replay in a few milliseconds, which needs no worker and is not charged.
_FEW_STEPS = 100


@router.post("/positions", response_model=PositionView)
async def play(position: Position, call: Calling) -> Response:
    """The frame after these steps, or why one of them is refused. Nothing is stored."""
    if len(position.steps) > _FEW_STEPS:
        call.spend(limits.THINKING, limits.replay_cost(len(position.steps)))
    return as_json(await _replayed(positions.view, position, call))


@router.post("/positions/analysis", response_model=AnalysisView)
async def analysis(position: Position, call: Calling) -> Response:
    """Every legal move after these steps, best first, as the top level judges it.

    It refuses the position that a table without hints has reached.
    """
    call.spend(limits.THINKING, limits.replay_cost(len(position.steps)))
    asked = await _replayed(positions.question, position, call)
    if await _is_played_without_hints(call, asked):
        raise NotAllowedError(Message("coach.position_is_live"))
    return as_json(AnalysisView(moves=await call.parlour.thinker.analyse(asked)))


async def _is_played_without_hints(call: Call, asked: Question) -> bool:
    reading, game = call.reading(), catalog.game(asked.game)
    fingerprint = secrecy.fingerprint(game, asked.state)
    found = await reading.query(lambda c: table_rows.at_position(c, fingerprint))
    for table_id, stored in found.items():
        if table := await reading.find(call.parlour.tables, table_id):
            if stored == secrecy.UNKNOWN:
                await call.parlour.hub.database.transact(
                    partial(table_rows.set_position, table=table)
                )
            if secrecy.is_secret(table, game, asked.state):
                return True
    return False


async def _replayed(work: Callable[[Position], T], position: Position, call: Call) -> T:
    if len(position.steps) <= _FEW_STEPS:
        return work(position)
    return await call.parlour.thinker.run(work, position)
