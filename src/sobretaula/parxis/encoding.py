"""Parxís as numbers, for learning agents."""

import numpy as np
from numpy.typing import NDArray

from sobretaula.core.checks import FACES
from sobretaula.parxis.board import BOARDS, SQUARE, START
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import NOBODY, PIECES, Position
from sobretaula.parxis.rules import Rules
from sobretaula.parxis.state import State, position_of, seating_of
from sobretaula.parxis.turn import CAPTURE_BONUS, GOAL_BONUS, STREAK_ALLOWED


class Encoding:
    """An action is the step that a piece leaves: 0 for the nest, 1 for the start square, and so on.

    A route has S steps: 73, 107 or 141 on a board of C = 4, 6 or 8 colours. So there are S - 1
    actions. Two dice have as many again, for playing the smaller of two different dice.

    An observation has 395 values in the usual game. Colours go round from the observer's own.

    ======  ==================================================================================
    C × S   for each colour and step, the share of four pieces that stand there
    C       the colour in turn
    6 + 2   the face to be played, the larger if there are two; and the bonus of 10 or 20
    2       one six or double has just been thrown, or more
    S       the step of the piece last moved in this turn
    C × C   for each start square that is full, the colour that arrived last
    6 + S   with two dice: the other face, and the step of a barrier that a double has opened
    C + C   in teams: the colour whose pieces are moved, and the colours of the observer's team
    ======  ==================================================================================
    """

    def __init__(self, rules: Rules) -> None:
        self._goal = BOARDS[rules.board].goal_step
        self.actions = self._goal * rules.dice

    def action(self, state: State, move: Move | str) -> int:
        walk = state.walk(move)
        plays_smaller = len(walk.dice) == 1 and walk.dice[0] < max(state.dice)
        return walk.origin_step + self._goal * plays_smaller

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        position, own = position_of(state), seating_of(state).numbers[seat]
        colours, steps = np.roll(np.arange(state.board.arms), -own), np.arange(self._goal + 1)
        squares, last = SQUARE[position["board"]], position["last_moved"]
        latest = position["later"][squares[colours, START]] // PIECES
        parts = [
            self._pieces(state, position)[colours],
            colours == position["turn"],
            np.equal(FACES, position["die"]),
            np.equal([GOAL_BONUS, CAPTURE_BONUS], position["bonus"]),
            np.array([position["streak"] == 1, position["streak"] >= STREAK_ALLOWED]),
            (steps == position["steps"][last]) & (last != NOBODY),
            latest[:, np.newaxis] == colours,
        ]
        if state.rules.dice == 2:
            opened = squares[position["mover"], steps] == (position["opened"] or NOBODY)
            parts += [np.equal(FACES, position["other_die"]), opened]
        if state.rules.team_size > 1:
            teams = position["team"]
            parts += [colours == position["mover"], teams[colours] == teams[own]]
        return np.concatenate([part.ravel() for part in parts], dtype=np.float32)

    def _pieces(self, state: State, position: Position) -> NDArray[np.float64]:
        seating, steps = seating_of(state), position["steps"].reshape(-1, PIECES)
        shares = np.zeros((state.board.arms, self._goal + 1))
        for seat, colour in enumerate(seating.numbers):
            if seat not in seating.off_board:
                np.add.at(shares[colour], steps[colour, : state.rules.pieces], 1 / PIECES)
        return shares
