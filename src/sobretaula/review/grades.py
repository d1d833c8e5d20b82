"""What a move is called, by how much it lost."""

from typing import Literal, TypeAlias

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


def grade_of(loss: float, game: Replay) -> Grade:
    """Each of the faults begins at twice the loss of the one before."""
    least = least_fault(game)
    reached = [fault for rank, fault in enumerate(FAULTS) if loss >= least * 2**rank]
    return reached[-1] if reached else "best" if loss < NOISE else "good"


def least_fault(game: Replay) -> float:
    """Dice dilute a move, and so does each further player."""
    if game.players == 1:
        return 1.5
    return (0.04 if game.game.has_dice else 0.1) / game.players
