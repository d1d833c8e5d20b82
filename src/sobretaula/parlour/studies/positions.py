"""Positions that belong to no table, for lessons and study."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.core.checks import check_can_play
from sobretaula.core.errors import SetupError
from sobretaula.core.game import Setup
from sobretaula.core.record import Model, Move, Throw
from sobretaula.core.replay import Replay, Step
from sobretaula.locales import Message, MessageJson
from sobretaula.parlour.frames import Frame, frame
from sobretaula.parlour.tables.actions import MoveText
from sobretaula.parlour.thinking.jobs import Question

MAX_STEPS = 3000

_NO_PROOF = "0" * 64


class PositionStep(Model):
    """Dice that come up, or else a move."""

    dice: Annotated[tuple[StrictInt, ...], Field(fail_fast=True)] | None = None
    move: MoveText = ""


class Position(Model):
    game: str
    rules: dict[str, Any] = Field(default_factory=dict)
    players: StrictInt = 2
    start: Setup = Setup()
    steps: list[PositionStep] = Field(default_factory=list, max_length=MAX_STEPS, fail_fast=True)


class PositionView(Frame):
    #: The last step in words, and its move as records spell it.
    says: list[MessageJson]
    move: str | None


class ValuedMove(TypedDict):
    move: str
    value: float


if TYPE_CHECKING:
    AnalysedMove: TypeAlias = dict[str, Any]
else:
    _DETAILED = (
        TypedDict(
            f"Analysed{game.name.title()}Move", ValuedMove.__annotations__ | detail.__annotations__
        )
        for game in catalog.games()
        if (detail := game.detail_type)
    )
    AnalysedMove = reduce(or_, _DETAILED, ValuedMove)


class AnalysisView(TypedDict):
    #: Best first.
    moves: Sequence[AnalysedMove]


class ThoughtView(TypedDict):
    #: In plies.
    depth: int
    nodes: int
    best: AnalysedMove
    #: Whether more time would change nothing.
    is_final: bool


class ScoredMove(ValuedMove):
    score: int


class BookView(TypedDict):
    moves: Sequence[ScoredMove]


def imagine(game: Replay, action: str | tuple[int, ...]) -> Step:
    """A move, or a throw of these faces, that nobody really made."""
    if isinstance(action, str):
        event: Move | Throw = Move(seat=game.turn, move=game.spell(action))
    else:
        event = Throw(seat=game.turn, dice=action, key=_NO_PROOF)
    return Step(game, event, game.after(event))


def view(position: Position) -> PositionView:
    reached, last = _play(position)
    return {
        **frame(reached),
        "says": [sentence.to_json() for sentence in last.tell()] if last else [],
        "move": last.event.move if last and isinstance(last.event, Move) else None,
    }


def question(position: Position) -> Question:
    """The position for the engines, or the reason why there is no move to choose in it."""
    reached, _ = _play(position)
    check_can_play(reached)
    return Question.of(reached)


def with_successors(position: Position) -> tuple[str, dict[str, str]]:
    """The position reached, in the game's notation, and that after each legal move."""
    reached, _ = _play(position)
    written = reached.game.position
    if (here := written(reached.state)) is None:
        raise SetupError(Message("coach.not_studied"))
    return here, {move: written(reached.state.play(move)) or "" for move in reached.moves()}


def _play(position: Position) -> tuple[Replay, Step | None]:
    """The game after the steps, and the last of them."""
    game, last = catalog.game(position.game), None
    rules = game.rules.from_options(position.rules)
    reached = Replay.begin(game, rules, position.players, position.start)
    for step in position.steps:
        last = imagine(reached, step.move if step.dice is None else step.dice)
        reached = last.after
    return reached, last
