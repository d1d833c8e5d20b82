"""The legal moves of a position, each with what it would do."""

from typing import NamedTuple

from sobretaula.parxis.board import GOAL, NEST, PLACES
from sobretaula.parxis.moves import count_of, landing, victim
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import NOBODY, PIECES, Position, kernel


class Walk(NamedTuple):
    """A piece's way from one step to another. `captive` is the piece captured, or `NOBODY`."""

    piece: int
    origin: int
    target: int
    length: int
    captive: int

    @property
    def captures(self) -> bool:
        return self.captive != NOBODY

    @property
    def path(self) -> list[int]:
        """Each step walked, the way back from a bounce included."""
        ahead = range(self.origin + 1, self.origin + self.length + 1)
        return [step if step <= GOAL else 2 * GOAL - step for step in ahead]


def legal_walks(position: Position) -> dict[Move, Walk]:
    walks: dict[Move, Walk] = {}
    if legal := int(position["legal"]):
        colour = int(position["turn"])
        for n in range(PIECES):
            if legal >> n & 1:
                walk = Walk(*_walk(position, PIECES * colour + n))
                move = Move(PLACES[colour][walk.origin], PLACES[colour][walk.target])
                walks.setdefault(move, walk)
    return walks


@kernel
def _walk(position: Position, piece: int) -> tuple[int, int, int, int, int]:
    colour, origin = position.turn, position.steps[piece]
    target = landing(position, piece, position.die, position.bonus)
    length = 1 if origin == NEST else position.bonus + count_of(position, colour, position.die)
    return piece, origin, target, length, victim(position, colour, target)
