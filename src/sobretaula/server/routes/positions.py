"""Playing on the real rules without a table, for lessons and study."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictInt

from sobretaula import catalog
from sobretaula.core.checks import LEVELS, check_can_play
from sobretaula.core.game import Setup
from sobretaula.core.record import Model, Move, Throw
from sobretaula.core.replay import Replay, Step
from sobretaula.server import limits
from sobretaula.server.context import as_json, context
from sobretaula.table.actions import MoveText
from sobretaula.wire import views
from sobretaula.wire.positions import PositionView

router = APIRouter(prefix="/api")

MAX_STEPS = 3000

_ANALYSIS_SECONDS = 0.4
_NO_PROOF = "0" * 64


class Given(Model):
    """Dice that come up, or else a move."""

    dice: tuple[StrictInt, ...] | None = None
    move: MoveText = ""


class Position(Model):
    game: str
    rules: dict[str, Any] = Field(default_factory=dict)
    players: StrictInt = 2
    start: Setup = Setup()
    steps: Annotated[list[Given], Field(max_length=MAX_STEPS)] = Field(default_factory=list)

    def played(self) -> tuple[Replay, Step | None]:
        """The game after the steps, and the last of them."""
        game = catalog.game(self.game)
        replay = Replay.begin(game, game.rules.from_options(self.rules), self.players, self.start)
        last = None
        for given in self.steps:
            event = (
                Move(seat=replay.turn, move=replay.spell(given.move))
                if given.dice is None
                else Throw(seat=replay.turn, dice=given.dice, key=_NO_PROOF)
            )
            last = Step(replay, event, replay.after(event))
            replay = last.after
        return replay, last


@router.post("/positions", response_model=PositionView)
def play(position: Position) -> Response:
    """The frame after these steps, or why one of them is refused. Nothing is stored."""
    replay, last = position.played()
    says = [sentence.to_json() for sentence in last.tell()] if last else []
    move = last.event.move if last and isinstance(last.event, Move) else None
    return as_json(views.frame(replay) | {"says": says, "move": move})


@router.post("/positions/analysis")
async def analysis(position: Position, request: Request) -> Response:
    """Every legal move after these steps, best first, as the top level judges it."""
    parts = context(request)
    parts.limits.spend(limits.THINKING, request)
    return as_json({"moves": await parts.thinkers.think(partial(_judged, position))})


def _judged(position: Position, allowance: float | None) -> list[dict[str, Any]]:
    replay, _ = position.played()
    check_can_play(replay)
    game = replay.game
    game.prepare(replay.rules)
    bot = game.bot(max(LEVELS), min(allowance or _ANALYSIS_SECONDS, _ANALYSIS_SECONDS))
    return [
        {"move": str(one.move), "value": one.value} | game.detail(one)
        for one in bot.analyse(replay.state)
    ]
