"""Dames as numbers, for learning agents."""

import numpy as np
from numpy.typing import NDArray

from sobretaula.dames.bits import BOARD, each, turned
from sobretaula.dames.endings import FORZOSA_PLIES
from sobretaula.dames.notation import Move
from sobretaula.dames.state import State

#: Room for the captures that share an origin and a destination but take different pieces.
_VARIANTS = 8
_BITS = np.array(list(each(BOARD)))


class Encoding:
    """Squares are counted from the seat's own back row, so both seats see the same game.

    An action is ``(variant × 32 + origin) × 32 + destination``. An observation is the seat's men
    and queens, the opponent's men and queens (32 numbers each), then whether the seat is to move,
    and how near the draws by quiet moves, repetition and forzosa are.

    A huff is the action from the piece's square to itself. Only in a game with huffing, 32 more
    numbers at the end mark the pieces that may be huffed.
    """

    actions = _VARIANTS * 32 * 32

    def action(self, state: State, move: Move | str) -> int:
        wanted = state.parse(move)
        taken: set[int] = set()
        for legal in state.moves():
            origin, destination = (
                32 - square if state.turn else square - 1
                for square in (legal.origin, legal.destination)
            )
            number = origin * 32 + destination
            while number in taken:
                # A composed position may have more variants than there is room for: borrow.
                number += 32 * 32
                number = number % self.actions + number // self.actions
            if legal == wanted:
                break
            taken.add(number)
        return number

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        position = state.position
        planes = [
            position.of(player) & kind
            for player in (seat, 1 - seat)
            for kind in (~position.queens, position.queens)
        ]
        planes += [state.huffable] if state.rules.capture == "huff" else []
        facing = np.array([turned(plane) if seat else plane for plane in planes])
        clocks = [
            seat == state.turn,
            state.quiet / (2 * state.rules.quiet_moves),
            state.history.count(position) / 2,
            state.forzosa / (FORZOSA_PLIES + 1),
        ]
        order = _BITS if state.rules.board == "english" else _BITS[np.arange(32) ^ 3]
        squares = facing[:, None] >> order & 1
        parts = [squares[:4].ravel(), np.minimum(clocks, 1), squares[4:].ravel()]
        return np.concatenate(parts).astype(np.float32)
