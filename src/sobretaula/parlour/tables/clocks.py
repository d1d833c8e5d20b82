"""Real clocks. Each event of the record holds the time left after it, and the clocks follow."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Self

from sobretaula.core.record import Move, TakeBack, Throw, TimeControl, Timeout
from sobretaula.core.replay import Step

#: Seconds that no action is charged for, since it and its view must cross a network.
LAG = 0.3
#: Seconds in which a tournament's player can come to the table, before their clock starts.
FIRST_TURN_GRACE = 30


@dataclass(frozen=True, slots=True)
class Clocks:
    control: TimeControl
    #: Each seat's seconds, as of its last event.
    left: tuple[float, ...]
    #: The seats that have had their first turn, which earns no increment.
    started: frozenset[int] = frozenset()
    #: How many increments each seat has earned, and not given back.
    increments: Counter[int] = field(default_factory=Counter)

    @classmethod
    def set(cls, control: TimeControl, seats: int) -> Self:
        return cls(control, (control.seconds,) * seats)

    def timed(self, step: Step, spent: float | None) -> Step:
        """The step with its time written in. `spent` is None if the clock was not running."""
        left = self._without(self._taken_back(step))[step.event.seat]
        if isinstance(step.event, Timeout):
            left = 0
        elif spent is not None:
            left = max(left - max(spent, 0), 0)
            if ends_turn(step) and step.event.seat in self.started:
                left += self.control.increment
            if ends_turn(step) and self.control.per_move:
                left = self.control.seconds
        return replace(step, event=step.event.model_copy(update={"time_left": round(left, 2)}))

    def after(self, step: Step) -> Self:
        seat, taken_back = step.event.seat, self._taken_back(step)
        left, increments = self._without(taken_back), self.increments - taken_back
        if step.event.time_left is not None:
            left[seat] = step.event.time_left
        started = self.started
        if ends_turn(step):
            increments[seat] += seat in started
            started |= {seat}
        return replace(self, left=tuple(left), started=started, increments=increments)

    def _taken_back(self, step: Step) -> Counter[int]:
        """The increments that each seat earned with the moves that this step undoes."""
        turns: Counter[int] = Counter()
        game = step.before
        while isinstance(step.event, TakeBack) and game.undo:
            turns[game.undo.turn] += game.players == 1 or game.turn != game.undo.turn
            game = game.undo
            if game.turn == step.event.seat:
                break
        return turns & self.increments

    def _without(self, increments: Counter[int]) -> list[float]:
        each = 0 if self.control.per_move else self.control.increment
        return [max(left - each * increments[seat], 0) for seat, left in enumerate(self.left)]


def ends_turn(step: Step) -> bool:
    """Someone who plays alone never passes the turn, so each of their moves counts as one."""
    if step.before.toss or not isinstance(step.event, Throw | Move):
        return False
    alone = step.after.players == 1 and isinstance(step.event, Move)
    return alone or step.after.turn != step.event.seat


def free_seconds(recent: Sequence[Step], pause: float) -> float:
    """The time that a page needs before its player can act.

    It shows the last step, and before that any that a computer made faster than they are shown.
    """
    if not recent:
        return LAG
    queued = takewhile(lambda step: step.event.by != "person", reversed(recent))
    steps = max(sum(1 for _ in queued), 1)
    return LAG + steps * pause * recent[-1].after.game.pauses_to_show_step
