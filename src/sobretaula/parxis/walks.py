"""A legal move with all that it does."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sobretaula.parxis.board import BOARDS, COLOURS
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import NOBODY

#: A walk as compiled code writes it down.
WALK = np.dtype(
    [
        *((name, "u1") for name in ("arms", "colour", "origin", "target", "length")),
        *((name, "i1") for name in ("die", "other_die", "captured")),
    ]
)


@dataclass(frozen=True, slots=True)
class Walk:
    """A piece's way from one place to another."""

    move: Move
    #: ``str(move)``
    text: str
    colour: str
    #: The faces that it spends: none for a bonus, and both for an entry by their sum.
    dice: tuple[int, ...]
    #: Each place walked, the way back from a bounce included.
    path: tuple[str, ...]
    #: The colour of the piece that it captures.
    captured: str | None
    origin_step: int
    target_step: int

    @property
    def captures(self) -> bool:
        return self.captured is not None


@lru_cache(maxsize=8192)
def unpack_walk(packed: bytes) -> Walk:
    """From the bytes of a `WALK`. Games repeat the same few thousand, which are made once."""
    arms, colour, origin, target, length, *dice, captured = np.frombuffer(packed, WALK)[0].item()
    board = BOARDS[arms]
    route, ahead = board.route(COLOURS[colour]), range(origin + 1, origin + length + 1)
    move = Move(route[origin], route[target])
    return Walk(
        move=move,
        text=str(move),
        colour=COLOURS[colour],
        dice=tuple(filter(None, dice)),
        path=tuple(route[min(step, 2 * board.goal_step - step)] for step in ahead),
        captured=None if captured == NOBODY else COLOURS[captured],
        origin_step=origin,
        target_step=target,
    )
