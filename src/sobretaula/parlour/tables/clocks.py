"""Real clocks. Each event of the record holds the time left after it, and the clocks follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self

from sobretaula.core.record import Move, Throw, TimeControl, Timeout
from sobretaula.core.replay import Step

#: Seconds that no action is charged for, since it and its view must cross a network.
LAG = 0.3


@dataclass(frozen=True, slots=True)
class Clocks:
    control: TimeControl
    #: Each seat's seconds, as of its last event.
    left: tuple[float, ...]
    #: The seats that have had their first turn, which is free.
    started: frozenset[int] = frozenset()

    @classmethod
    def set(cls, control: TimeControl, seats: int) -> Self:
        return cls(control, (control.seconds,) * seats)

    def timed(self, step: Step, spent: float | None) -> Step:
        """The step with its time written in. `spent` is None if the clock was not running."""
        left = self.left[step.event.seat]
        if isinstance(step.event, Timeout):
            left = 0
        elif spent is not None:
            left = max(left - max(spent, 0), 0)
            if ends_turn(step):
                control = self.control
                left = control.seconds if control.per_move else left + control.increment
        return replace(step, event=step.event.model_copy(update={"time_left": round(left, 2)}))

    def after(self, step: Step) -> Self:
        seat, left = step.event.seat, list(self.left)
        if step.event.time_left is not None:
            left[seat] = step.event.time_left
        started = self.started | {seat} if ends_turn(step) else self.started
        return replace(self, left=tuple(left), started=started)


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
