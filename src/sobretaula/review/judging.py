"""Going through a game with its coach."""

from collections.abc import Callable, Iterator
from typing import Any

from sobretaula import catalog
from sobretaula.core.game import Coach
from sobretaula.core.record import Move, Record, Throw
from sobretaula.core.replay import Replay, Step, opening, standing, steps
from sobretaula.review.grades import NOISE, grade_of
from sobretaula.review.results import Choice, Moment, Review


class Reviewing:
    """A review under way. Iterating does the work, an event at a time."""

    def __init__(self, record: Record) -> None:
        self._record = record
        game = catalog.game(record.game)
        self._start, self._steps = opening(game, record), standing(steps(game, record))
        while self._steps and self._start.toss and isinstance(self._steps[0].event, Throw):
            self._start = self._steps.pop(0).after
        self._coach: Coach[Any] = game.coach()
        self._values = self._coach.evaluate(self._start.state)
        self._moments: list[Moment] = []

    def __iter__(self) -> Iterator[Moment]:
        for step in self._steps[len(self._moments) :]:
            self._moments.append(self._judge(step))
            yield self._moments[-1]

    @property
    def done(self) -> float:
        """The share of the events that have been judged."""
        return len(self._moments) / len(self._steps) if self._steps else 1.0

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
        best = played if losses[played] < NOISE else str(ranked[0].move)
        if move.by != "person" and self._record.players[move.seat].bot is None:
            return Choice(played, best, "stand_in", losses, None)
        if max(losses.values()) < NOISE:
            return Choice(played, best, "moot", losses, None)
        reason = None if best == played else self._coach.explain(before.state, ranked[0].move)
        return Choice(played, best, grade_of(losses[played], before), losses, reason)


def review(record: Record, progress: Callable[[float], None] | None = None) -> Review:
    """Judge a game, finished or not. `progress` is told the share done."""
    reviewing = Reviewing(record)
    for _ in reviewing:
        if progress:
            progress(reviewing.done)
    return reviewing.so_far()
