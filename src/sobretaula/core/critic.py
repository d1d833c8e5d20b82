"""What a review asks of a game, beyond what its coach knows of one position."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from sobretaula.core.coach import Coach
from sobretaula.core.protocols import State
from sobretaula.locales import Message

S = TypeVar("S", bound=State)

#: Play that did not happen: moves as text, and throws as their faces.
Line: TypeAlias = tuple[str | tuple[int, ...], ...]


class Rating(NamedTuple):
    move: str
    value: float
    #: The pieces that it gives away, which a game all but decided hides from the value.
    given_away: int = 0


class Consequence(NamedTuple):
    """What a move allows, in words, and the play after the move that shows it."""

    reason: Message
    line: Line = ()


class Critic(Generic[S]):
    """Judges one game, and is shown it from the last event to the first.

    This one only asks the coach. A game's own may use what it has seen of later positions, and
    say more about a bad move.
    """

    def __init__(self, coach: Coach[S]) -> None:
        self._coach = coach

    def evaluate(self, state: S) -> tuple[float, ...]:
        return self._coach.evaluate(state)

    def luck(self, state: S, dice: Sequence[int]) -> float:
        return self._coach.luck(state, dice)

    def rate(self, state: S, played: str) -> list[Rating]:
        """Every legal move, best first. A move that was forced need not have its true value."""
        if len(state.moves()) == 1:
            return [Rating(played, 0.0)]
        return [Rating(str(one.move), one.value) for one in self._coach.analyse(state)]

    def rate_afresh(self, state: S, played: str) -> list[Rating]:
        """Like `rate`, for a position on its own, with no later ones to learn from."""
        return self.rate(state, played)

    def explain(self, state: S, move: Any) -> Message:
        """What speaks for a move of the state that was rated last."""
        return self._coach.explain(state, move)

    def consequence(self, state: S, played: Rating, best: Rating) -> Consequence:
        """What a worse move allows, in the state that was rated last."""
        return Consequence(tell_fall(best.value, played.value))


def tell_fall(before: float, after: float) -> Message:
    """A fall in the chance of winning. It is never told as one from 2% to 2%, or to 0%."""
    if after < 0.01:
        return Message("coach.allows.almost_nothing")
    if before - after <= 0.01:
        return Message("coach.allows.a_little_less")
    return Message("coach.allows.fall", before=before, after=after)
