"""How long a game will last, for whoever is planning a table."""

from typing import Any

from fastapi import APIRouter
from pydantic import Field, StrictInt

from sobretaula import catalog
from sobretaula.core.checks import check_range
from sobretaula.core.record import Model
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import Calling

router = APIRouter(prefix="/api")

#: An estimate is a small part of the work of a hint.
_COST = 0.1


class PlannedGame(Model):
    game: str
    rules: dict[str, Any] = Field(default_factory=dict)
    players: StrictInt = 2


class GameLength(Model):
    #: Null for a game that does not estimate it.
    throws: int | None


@router.post("/length")
async def length(planned: PlannedGame, call: Calling) -> GameLength:
    """About how many throws such a game takes, all players together. Nothing is stored."""
    call.spend(limits.THINKING, _COST)
    game = catalog.game(planned.game)
    check_range("players", planned.players, game.seats)
    rules = game.rules.from_options(planned.rules)
    return GameLength(throws=game.expected_throws(rules, planned.players))
