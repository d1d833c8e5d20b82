"""Parxís as numbers, for learning agents."""

import numpy as np
from numpy.typing import NDArray

from sobretaula.parxis.board import GOAL, SQUARE, START, STEPS
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import COLOUR_COUNT, NOBODY, PIECES
from sobretaula.parxis.state import State
from sobretaula.parxis.turn import CAPTURE_BONUS, GOAL_BONUS, SIXES_ALLOWED


class Encoding:
    """An action is the step that a piece leaves: 0 for the nest, 1 for the start square, to 71.

    An observation has 395 values. Colours go round the board from the observer's own.

    ======  ==================================================================================
    4 × 73  for each colour and step, the share of four pieces that stand there
    4       the colour to move
    6 + 2   the face, or the bonus of 10 or 20, that is to be played
    2       one six has just been thrown, or more
    73      the step of the piece last moved in this turn
    4 × 4   for each start square that is full, the colour that arrived last
    ======  ==================================================================================
    """

    actions = GOAL

    def action(self, state: State, move: Move | str) -> int:
        return state._walk(move).origin

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        position = state._position
        colours = np.roll(np.arange(COLOUR_COUNT), -state._side(seat))
        pieces = np.zeros((COLOUR_COUNT, STEPS))
        for owner in range(state.players):
            for piece in state._pieces_of(owner):
                pieces[piece // PIECES, position["steps"][piece]] += 1 / PIECES
        last = position["last_moved"]
        latest = position["later"][SQUARE[colours, START]] // PIECES
        parts = (
            pieces[colours],
            colours == position["turn"],
            np.arange(1, 7) == position["die"],
            np.array([GOAL_BONUS, CAPTURE_BONUS]) == position["bonus"],
            np.array([state.sixes == 1, state.sixes >= SIXES_ALLOWED]),
            (np.arange(STEPS) == position["steps"][last]) & (last != NOBODY),
            latest[:, np.newaxis] == colours,
        )
        return np.concatenate([part.ravel() for part in parts], dtype=np.float32)
