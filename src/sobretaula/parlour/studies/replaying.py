"""Where a request's steps are replayed: at once if they are few, and else in a worker."""

from collections.abc import Callable
from typing import TypeVar

from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call
from sobretaula.parlour.studies.positions import Position

T = TypeVar("T")

#: So many steps replay in a few milliseconds, which needs no worker and is not charged.
_FEW_STEPS = 100


async def replayed(work: Callable[[Position], T], position: Position, call: Call) -> T:
    if len(position.steps) <= _FEW_STEPS:
        return work(position)
    call.spend(limits.THINKING, limits.replay_cost(len(position.steps)))
    return await call.parlour.thinker.run(work, position)
