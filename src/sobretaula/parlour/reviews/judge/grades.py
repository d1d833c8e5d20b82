"""What a move is called, by how much it lost."""

from typing import Literal, TypeAlias

from sobretaula.core.critic import Rating
from sobretaula.core.replay import Replay

#: The last three are no judgement: there was one move, the computer played it for a person, or
#: all moves were worth the same.
Grade: TypeAlias = Literal[
    "best", "good", "inaccuracy", "mistake", "blunder", "forced", "stand_in", "moot"
]
FAULTS: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")
UNJUDGED: tuple[Grade, ...] = ("forced", "stand_in", "moot")

#: Values that differ by less differ only by rounding.
NOISE = 1e-9
#: A smaller chance is too little to be blamed for halving it.
_LAST_HOPE = 0.005


def grade_of(move: Rating, best: Rating, game: Replay) -> Grade:
    """Each of the faults begins at twice the loss of the one before.

    A player who is far behind has little chance left to lose. So halving what is left is an
    inaccuracy at least, and so is giving away a piece. Giving away more is a mistake.
    """
    loss, least = best.value - move.value, least_fault(game)
    by_loss = sum(loss >= least * 2**rank for rank in range(len(FAULTS)))
    halves = best.value >= _LAST_HOPE and move.value <= best.value / 2
    if gravity := max(by_loss, halves, min(move.given_away, 2)):
        return FAULTS[gravity - 1]
    return "best" if loss < NOISE else "good"


def least_fault(game: Replay) -> float:
    """Each further rival dilutes a move. Alone, it is in points."""
    if game.players == 1:
        return 1.5
    return game.game.least_fault / len(teams_of(game))


def teams_of(game: Replay) -> tuple[tuple[int, ...], ...]:
    return game.game.teams(game.rules, game.players)
