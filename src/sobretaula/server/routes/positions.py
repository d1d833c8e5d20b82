"""Playing on the real rules without a table, for lessons and study."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field, StrictInt

from sobretaula import catalog
from sobretaula.core.game import Setup
from sobretaula.core.record import Model, Move, Throw
from sobretaula.core.replay import Replay, Step
from sobretaula.locales import Message
from sobretaula.server.context import as_json
from sobretaula.tables import views
from sobretaula.tables.actions import MoveText

router = APIRouter(prefix="/api")

MAX_STEPS = 3000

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

    def played(self) -> tuple[Replay, list[Message]]:
        """The game after the steps, and what the last one did."""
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
        return replay, last.tell() if last else []


@router.post("/positions")
def play(position: Position) -> Response:
    """The frame after these steps, or why one of them is refused. Nothing is stored."""
    replay, says = position.played()
    return as_json(views.frame(replay) | {"says": [sentence.to_json() for sentence in says]})
