"""What a review holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from sobretaula.core.replay import Replay, Step
from sobretaula.locales import Message
from sobretaula.review.grades import UNJUDGED, Grade
from sobretaula.review.verdicts import verdict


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
        return tuple(verdict(self, players, seat) for seat in range(len(players)))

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
