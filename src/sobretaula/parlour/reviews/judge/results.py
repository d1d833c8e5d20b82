"""What a review holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from sobretaula.core.critic import Consequence
from sobretaula.core.record import Resignation, Timeout
from sobretaula.core.replay import Replay, Step
from sobretaula.locales import Message, Seat
from sobretaula.parlour.reviews.judge.grades import UNJUDGED, Grade, teams_of

#: The seats that win or lose together. A player without partners is a team of one.
Team: TypeAlias = tuple[int, ...]

#: The `reason` of an outcome that a file states without saying how it came about.
STATED_RESULT = "result"


@dataclass(frozen=True)
class Choice:
    """A move, judged. `losses` has every legal move, best first; `reason` speaks for `best`.

    `grades` says what each legal move would have been called. A fault says what it `allows`.
    """

    played: str
    best: str
    grade: Grade
    losses: Mapping[str, float]
    reason: Message | None
    grades: Mapping[str, Grade] = field(default_factory=dict)
    allows: Consequence | None = None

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

    @property
    def is_stated_result(self) -> bool:
        """Whether it stands for a file's bare result, and not for anything that a player did."""
        ruling = self.step.after.ruling
        return ruling is not None and ruling.reason == STATED_RESULT

    def tell(self) -> list[Message]:
        if not self.is_stated_result:
            return self.step.tell()
        if self.step.after.drawn:
            return [Message("coach.stated.draw")]
        return [Message("coach.stated.loss", player=Seat(self.seat))]


@dataclass(frozen=True)
class Performance:
    """One seat's game. `grades` counts its moves; `total` is its score, in a game with scores."""

    luck: float
    error: float
    stand_in_error: float
    grades: Mapping[Grade, int]
    total: int | None
    #: Playing alone, the points that were still expected when the player left the game.
    unplayed: float = 0.0

    @property
    def choices(self) -> int:
        """How many of its moves were judged."""
        return sum(count for grade, count in self.grades.items() if grade not in UNJUDGED)


@dataclass(frozen=True)
class JudgedGame:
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
        return tuple(self._performance((seat,)) for seat in range(self.start.players))

    @property
    def teams(self) -> dict[Team, Performance]:
        """Each team's game, which is its players' added up."""
        return {team: self._performance(team) for team in teams_of(self.start)}

    def _performance(self, seats: Team) -> Performance:
        own = [moment for moment in self.moments if moment.seat in seats]
        choices = [moment.choice for moment in own if moment.choice]
        grades = [choice.grade for choice in choices]
        scores = self.start.game.scores(self.end.state)
        return Performance(
            luck=sum((moment.luck or 0.0 for moment in own), 0.0),
            error=sum((choice.loss for choice in choices), 0.0),
            stand_in_error=sum((c.losses[c.played] for c in choices if c.grade == "stand_in"), 0.0),
            grades={grade: grades.count(grade) for grade in dict.fromkeys(grades)},
            total=sum(scores[seat] for seat in seats) if scores else None,
            unplayed=self._unplayed(),
        )

    def _unplayed(self) -> float:
        last = self.moments[-1].step.event if self.moments else None
        if self.unit != "points" or not isinstance(last, Resignation | Timeout):
            return 0.0
        *_, before, after = self.values, *(moment.values for moment in self.moments)
        return before[0] - after[0]
