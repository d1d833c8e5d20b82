"""A moment of a game as a board draws it, and an event in words."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, NotRequired, TypeAlias

from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.core.record import Event, Record
from sobretaula.core.replay import Replay, Step, steps
from sobretaula.locales import MessageJson

if TYPE_CHECKING:
    Board: TypeAlias = Mapping[str, Any]
    EventJson: TypeAlias = dict[str, Any]
else:
    Board = reduce(or_, (game.board_type for game in catalog.games()))
    EventJson = Event


class OutcomeView(TypedDict):
    winners: Sequence[int]
    reason: str
    ranking: Sequence[int]
    says: MessageJson


class TossView(TypedDict):
    contenders: Sequence[int]
    faces: Sequence[int]


class Frame(TypedDict):
    turn: int
    dice_due: int
    moves: Sequence[str]
    outcome: OutcomeView | None
    board: Board
    #: Set while the players throw for who starts.
    toss: TossView | None


class ToldStep(TypedDict):
    #: Counts events from 0.
    index: int
    event: EventJson
    says: list[MessageJson]
    frame: NotRequired[Frame]


def frame(replay: Replay) -> Frame:
    game, outcome, toss = replay.game, replay.outcome, replay.toss
    return {
        "turn": replay.turn,
        "dice_due": 0 if outcome else replay.dice_due,
        "moves": replay.moves(),
        "outcome": None
        if outcome is None
        else {
            "winners": outcome.winners,
            "reason": outcome.reason,
            "ranking": outcome.ranking,
            "says": replay.tell_outcome().to_json(),
        },
        "board": game.board(replay.state),
        "toss": None if toss is None else {"contenders": toss.contenders, "faces": toss.faces},
    }


def told(step: Step, *, framed: bool = False) -> ToldStep:
    """With `framed`, it has the frame that the step leads to."""
    said: ToldStep = {
        "index": step.before.events,
        "event": {key: value for key, value in vars(step.event).items() if value is not None},
        "says": [sentence.to_json() for sentence in step.tell()],
    }
    if framed:
        said["frame"] = frame(step.after)
    return said


def log_of(record: Record, since: int, framed_since: int) -> list[ToldStep]:
    return log(steps(catalog.game(record.game), record), since, framed_since)


def log(played: Iterable[Step], since: int, framed_since: int) -> list[ToldStep]:
    """The steps from number `since` on."""
    return [
        told(step, framed=step.before.events >= framed_since)
        for step in played
        if step.before.events >= since
    ]
