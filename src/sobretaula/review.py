"""Telling luck from skill, in any game, by GNU Backgammon's model.

A throw's luck is the value after it, less the mean over all throws. A move's loss is the best
move's value less the played one's, and a player's error is the sum of their losses. Values are
chances of winning, or points in a game played alone.

>>> record, _ = open_game(b'[FEN "B:W14,15,22,24:B10"] 1. 10x19x28 *', preset="english")
>>> choice = review(record).moments[0].choice
>>> choice.played, choice.best
('10x19x28', '10x17x26')
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal, TypeAlias

from sobretaula import catalog
from sobretaula.core.errors import RecordError, SetupError
from sobretaula.core.game import Coach
from sobretaula.core.record import Move, Record, Resignation, Throw, is_record
from sobretaula.core.replay import Replay, Step, opening, replay, standing, steps
from sobretaula.locales import Message, Seat

__all__ = ["Choice", "Moment", "Performance", "Review", "open_game", "review"]

#: The last three are no judgement: there was one move, the computer played it for a person, or
#: all moves were worth the same.
Grade: TypeAlias = Literal[
    "best", "good", "inaccuracy", "mistake", "blunder", "forced", "stand_in", "moot"
]
FAULTS: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")
UNJUDGED: tuple[Grade, ...] = ("forced", "stand_in", "moot")

#: Values that differ by less differ only by rounding.
_NOISE = 1e-9
#: Whoever resigns with this much of an equal share of the chances was not yet beaten.
_STILL_IN_IT = 0.5
#: A stand-in that makes this share of a seat's choices leaves too few to speak of its person.
_MOSTLY_AWAY = 0.25


@dataclass(frozen=True)
class Choice:
    """A move, judged. `losses` has every legal move, best first; `reason` speaks for `best`."""

    played: str
    best: str
    grade: Grade
    losses: Mapping[str, float]
    reason: Message | None

    @property
    def loss(self) -> float:
        """What is charged to the player, which is nothing for a stand-in's move."""
        return 0.0 if self.grade in UNJUDGED else self.losses[self.played]


@dataclass(frozen=True)
class Moment:
    """An event that stands, and every seat's value after it."""

    step: Step
    values: tuple[float, ...]
    luck: float | None = None
    choice: Choice | None = None

    @property
    def seat(self) -> int:
        return self.step.event.seat


@dataclass(frozen=True)
class Performance:
    """One seat's game. `grades` counts its moves; `total` is its score, in a game with scores."""

    luck: float
    error: float
    stand_in_error: float
    grades: Mapping[Grade, int]
    total: int | None

    @property
    def choices(self) -> int:
        """How many of its moves were judged."""
        return sum(count for grade, count in self.grades.items() if grade not in UNJUDGED)


@dataclass(frozen=True)
class Review:
    """A game from `start`, which is after any throw for who starts and is worth `values`."""

    start: Replay
    values: tuple[float, ...]
    moments: tuple[Moment, ...]

    @property
    def end(self) -> Replay:
        return self.moments[-1].step.after if self.moments else self.start

    @property
    def unit(self) -> Literal["points", "chance"]:
        return "points" if self.start.players == 1 else "chance"

    @property
    def players(self) -> tuple[Performance, ...]:
        return tuple(map(self._performance, range(self.start.players)))

    @property
    def verdicts(self) -> tuple[Message, ...]:
        """For each seat, the sentence that settles the argument."""
        players = self.players
        return tuple(_verdict(self, players, seat) for seat in range(len(players)))

    def _performance(self, seat: int) -> Performance:
        own = [moment for moment in self.moments if moment.seat == seat]
        choices = [moment.choice for moment in own if moment.choice]
        grades = [choice.grade for choice in choices]
        scores = self.start.game.scores(self.end.state)
        return Performance(
            luck=sum((moment.luck or 0.0 for moment in own), 0.0),
            error=sum((choice.loss for choice in choices), 0.0),
            stand_in_error=sum((c.losses[c.played] for c in choices if c.grade == "stand_in"), 0.0),
            grades={grade: grades.count(grade) for grade in dict.fromkeys(grades)},
            total=scores[seat] if scores else None,
        )


class Reviewing:
    """A review under way. Iterating does the work, an event at a time, and yields the share done."""

    def __init__(self, record: Record) -> None:
        self._record = record
        game = catalog.game(record.game)
        self._start, self._steps = opening(game, record), standing(steps(game, record))
        while self._steps and self._start.toss and isinstance(self._steps[0].event, Throw):
            self._start = self._steps.pop(0).after
        self._coach: Coach[Any] = game.coach()
        self._values = self._coach.evaluate(self._start.state)
        self._moments: list[Moment] = []

    def __iter__(self) -> Iterator[float]:
        for step in self._steps[len(self._moments) :]:
            self._moments.append(self._judge(step))
            yield len(self._moments) / len(self._steps)

    def so_far(self) -> Review:
        return Review(self._start, self._values, tuple(self._moments))

    def _judge(self, step: Step) -> Moment:
        before, event, after = step.before, step.event, step.after
        luck = self._coach.luck(before.state, event.dice) if isinstance(event, Throw) else None
        choice = self._choice(before, event) if isinstance(event, Move) else None
        shared = (1 / after.players,) * after.players
        values = shared if after.drawn else self._coach.evaluate(after.state)
        return Moment(step, values, luck, choice)

    def _choice(self, before: Replay, move: Move) -> Choice:
        played = before.spell(move.move)
        if len(before.moves()) == 1:
            return Choice(played, played, "forced", {played: 0.0}, None)
        ranked = self._coach.analyse(before.state)
        losses = {str(one.move): ranked[0].value - one.value for one in ranked}
        best = played if losses[played] < _NOISE else str(ranked[0].move)
        if move.by != "person" and self._record.players[move.seat].bot is None:
            return Choice(played, best, "stand_in", losses, None)
        if max(losses.values()) < _NOISE:
            return Choice(played, best, "moot", losses, None)
        reason = None if best == played else self._coach.explain(before.state, ranked[0].move)
        return Choice(played, best, grade_of(losses[played], before), losses, reason)


def review(record: Record, progress: Callable[[float], None] | None = None) -> Review:
    """Judge a game, finished or not. `progress` is told the share done."""
    reviewing = Reviewing(record)
    for done in reviewing:
        if progress:
            progress(done)
    return reviewing.so_far()


def open_game(data: bytes, number: int = 1, preset: str | None = None) -> tuple[Record, int]:
    """A game of a record or a PDN file, and how many the file has. It must hold, dice and all."""
    if is_record(data):
        games, record = (), Record.from_json(data)
    else:
        games = catalog.offering("pdn").read(data, preset).games
    if not 1 <= number <= (count := len(games) or 1):
        raise RecordError(Message("coach.no_such_game", number=number, count=count))
    if games:
        if fault := games[number - 1].message:
            raise RecordError(fault)
        return games[number - 1].to_record(), count
    try:
        replay(catalog.game(record.game), record, check_dice=True)
    except SetupError as error:
        raise RecordError(error.reason) from error
    return record, count


def grade_of(loss: float, game: Replay) -> Grade:
    """Each of the faults begins at twice the loss of the one before."""
    least = _least_fault(game)
    reached = [fault for rank, fault in enumerate(FAULTS) if loss >= least * 2**rank]
    return reached[-1] if reached else "best" if loss < _NOISE else "good"


def _least_fault(game: Replay) -> float:
    """Dice dilute a move, and so does each further player."""
    if game.players == 1:
        return 1.5
    return (0.04 if game.game.has_dice else 0.1) / game.players


def _verdict(game: Review, players: Sequence[Performance], seat: int) -> Message:
    own, player, outcome = players[seat], Seat(seat), game.end.outcome
    last = game.moments[-1] if game.moments else None
    if last and outcome and isinstance(last.step.event, Throw) and last.seat in outcome.winners:
        if last.seat == seat:
            return Message("coach.verdict.one_throw", player=player)
        return Message("coach.verdict.their_throw", player=player, winner=Seat(last.seat))
    if (away := own.grades.get("stand_in", 0)) and away >= _MOSTLY_AWAY * (away + own.choices):
        return Message("coach.verdict.stand_in", player=player, count=away)
    if early := _early_resignation(game, seat):
        return early
    if not own.choices:
        return Message("coach.verdict.no_choice", player=player)
    if game.unit == "points":
        key = "coach.verdict.alone.lucky" if own.luck >= 0 else "coach.verdict.alone.unlucky"
        return Message(key, mean=game.values[0], luck=abs(own.luck), error=own.error)
    return _against_the_rest(game, players, seat)


def _early_resignation(game: Review, seat: int) -> Message | None:
    """For a seat that gave up with a fair chance, or won because the last rival did."""
    values, outcome = game.values, game.end.outcome
    for moment in game.moments if game.unit == "chance" else ():
        chance, values = values[moment.seat], moment.values
        if isinstance(moment.step.event, Resignation) and chance >= _STILL_IN_IT / len(values):
            if moment.seat == seat:
                return Message("coach.verdict.resigned", player=Seat(seat), chance=chance)
            if outcome and moment.step.after.outcome and seat in outcome.winners:
                names = {"player": Seat(seat), "rival": Seat(moment.seat)}
                return Message("coach.verdict.conceded", **names, chance=chance)
    return None


def _against_the_rest(game: Review, players: Sequence[Performance], seat: int) -> Message:
    """Sets the seat's luck and error against the mean of the others'."""
    own, others, outcome = players[seat], [*players[:seat], *players[seat + 1 :]], game.end.outcome

    def compared(edge: float) -> str:
        return "even" if abs(edge) < _least_fault(game.start) else "better" if edge > 0 else "worse"

    dice = compared(own.luck - fmean(other.luck for other in others))
    play = compared(fmean(other.error + other.stand_in_error for other in others) - own.error)
    if outcome is None or len(outcome.winners) in (0, len(players)):
        result, cause = "drew" if outcome else "so_far", None
    else:
        result = "won" if seat in outcome.winners else "lost"
        cause = "better" if result == "won" else "worse"
    if not game.start.game.has_dice:
        dice = "none"
    if cause in (dice, play):
        return Message(f"coach.verdict.{result}.{dice}_dice.{play}_play", player=Seat(seat))
    told = Message(f"coach.verdict.with.{play}_play")
    if dice != "none":
        told = Message("core.and", first=Message(f"coach.verdict.with.{dice}_dice"), last=told)
    return Message(f"coach.verdict.plain.{result}", player=Seat(seat), how=told)
