"""Reviews: what is asked about them, and how they are written.

A worker process imports this module to write a review, so it needs no server.
"""

import gzip
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Literal, NotRequired

from pydantic import Field, StrictInt
from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.core.critic import Line
from sobretaula.core.errors import NotFoundError
from sobretaula.core.record import Actor, Model, Player, Record
from sobretaula.core.replay import Replay, Step, replay
from sobretaula.locales import Message, MessageJson
from sobretaula.parlour.frames import Frame, ToldStep, frame, told
from sobretaula.parlour.puzzles.mistakes import mistakes_in
from sobretaula.parlour.reviews.judge import Choice, Moment, Performance, Review, review
from sobretaula.parlour.reviews.judge.grades import Grade
from sobretaula.parlour.reviews.judge.results import STATED_RESULT
from sobretaula.parlour.studies.positions import imagine
from sobretaula.parlour.tables.actions import MoveText

MAX_HISTORY = 200

_DIGITS = 5


class HistoryRequest(Model):
    ids: Annotated[list[str], Field(max_length=MAX_HISTORY)]


class Attempt(Model):
    """A move in place of the record's event with this number, counting from 0."""

    event: Annotated[StrictInt, Field(ge=0)]
    move: MoveText


class ReviewRequested(TypedDict):
    id: str


class ReviewProgress(TypedDict):
    #: From 0 to 1.
    progress: float


class PerformanceView(TypedDict):
    luck: float
    error: float
    stand_in_error: float
    grades: Mapping[Grade, int]
    total: int | None
    choices: int
    #: Playing alone, the points given up by leaving the game.
    unplayed: NotRequired[float]


class ReviewFigures(TypedDict):
    unit: Literal["chance", "points"]
    over: bool
    players: list[PerformanceView]


class HistoryView(TypedDict):
    reviews: dict[str, ReviewFigures]


class MomentEvent(TypedDict):
    #: A record's type of event, or "result" for one that a file only states.
    type: str
    seat: int
    by: Actor
    dice: NotRequired[Sequence[int]]
    move: NotRequired[str]


class GradedMove(TypedDict):
    grade: Grade
    loss: float


class BetterMove(TypedDict):
    move: str
    reason: MessageJson
    #: Every legal move, for trying again.
    options: dict[str, GradedMove]


class LineStep(TypedDict):
    event: MomentEvent
    says: list[MessageJson]
    frame: Frame


class Allowed(TypedDict):
    reason: MessageJson
    #: The play after the move that shows it.
    line: list[LineStep]


class ChoiceView(GradedMove):
    played: str
    better: BetterMove | None
    allows: Allowed | None


class ValuedFrame(TypedDict):
    frame: Frame
    #: What the position is worth to each seat.
    values: Sequence[float]


class MomentView(LineStep):
    #: The event's number in the record, which counts those taken back too.
    index: int
    values: Sequence[float]
    luck: float | None
    choice: ChoiceView | None


class TeamView(TypedDict):
    seats: Sequence[int]
    performance: PerformanceView


class ReviewView(ReviewFigures):
    game: str
    seats: Sequence[Player]
    #: A player without partners is a team of one.
    teams: list[TeamView]
    #: One for each seat.
    verdicts: list[MessageJson]
    start: ValuedFrame
    moments: list[MomentView]


def write_review(record: Record, progress: Callable[[float], None]) -> tuple[bytes, str, str]:
    """Review a game. Gives JSON: its `ReviewView` in gzip, its `ReviewFigures`, its mistakes."""
    game = catalog.game(record.game)
    game.prepare(game.rules.from_options(record.rules))
    judged = review(record, progress)
    figures: ReviewFigures = {
        "unit": judged.unit,
        "over": judged.end.outcome is not None,
        "players": list(map(_performance, judged.players)),
    }
    view = gzip.compress(to_json(_view(judged, figures, record)), 6)
    return view, to_json(figures).decode(), to_json(list(mistakes_in(judged, record))).decode()


def with_seats(view: bytes, seats: Sequence[Player]) -> bytes:
    """A `ReviewView` in gzip, with these players."""
    return gzip.compress(to_json(from_json(gzip.decompress(view)) | {"seats": seats}), 1)


def try_instead(record: Record, tried: Attempt) -> ToldStep:
    if tried.event >= len(record.events):
        raise NotFoundError(Message("coach.no_such_event", number=tried.event))
    earlier = record.model_copy(update={"events": record.events[: tried.event]})
    return told(imagine(replay(catalog.game(record.game), earlier), tried.move), framed=True)


def _view(judged: Review, figures: ReviewFigures, record: Record) -> ReviewView:
    return {
        **figures,
        "game": record.game,
        "seats": record.players,
        "teams": [
            {"seats": seats, "performance": _performance(team)}
            for seats, team in judged.teams.items()
        ],
        "verdicts": [verdict.to_json() for verdict in judged.verdicts],
        "start": {"frame": frame(judged.start), "values": judged.values},
        "moments": list(map(_moment, judged.moments)),
    }


def _performance(player: Performance) -> PerformanceView:
    return {
        "luck": player.luck,
        "error": player.error,
        "stand_in_error": player.stand_in_error,
        "grades": player.grades,
        "total": player.total,
        "choices": player.choices,
        "unplayed": player.unplayed,
    }


def _moment(judged: Moment) -> MomentView:
    shown = _step(judged.step, judged.tell())
    if judged.is_stated_result:
        shown["event"]["type"] = STATED_RESULT
    return {
        **shown,
        "index": judged.step.before.events,
        "values": [round(value, _DIGITS) for value in judged.values],
        "luck": judged.luck,
        "choice": _choice(judged.choice, judged.step.after) if judged.choice else None,
    }


def _step(step: Step, says: list[Message]) -> LineStep:
    event = step.event
    shown: MomentEvent = {"type": event.type, "seat": event.seat, "by": event.by}
    if event.type == "throw":
        shown["dice"] = event.dice
    if event.type == "move":
        shown["move"] = event.move
    return {"event": shown, "says": [one.to_json() for one in says], "frame": frame(step.after)}


def _choice(choice: Choice, after: Replay) -> ChoiceView:
    view: ChoiceView = {
        "played": choice.played,
        "grade": choice.grade,
        "loss": choice.loss,
        "better": None,
        "allows": None,
    }
    if choice.reason:
        options: dict[str, GradedMove] = {
            move: {"loss": round(loss, _DIGITS), "grade": choice.grades[move]}
            for move, loss in choice.losses.items()
        }
        view["better"] = {
            "move": choice.best,
            "reason": choice.reason.to_json(),
            "options": options,
        }
    if choice.allows:
        reason, line = choice.allows
        view["allows"] = {"reason": reason.to_json(), "line": list(played_out(after, line))}
    return view


def played_out(game: Replay, line: Line) -> Iterator[LineStep]:
    for action in line:
        step = imagine(game, action)
        yield _step(step, step.tell())
        game = step.after
