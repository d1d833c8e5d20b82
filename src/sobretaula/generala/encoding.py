"""Generala as numbers, for learning agents.

Actions 0 to 10 fill a box, from the top; 11 to 220 keep each set of up to four faces, the smaller
sets first. An observation lists, from 0 to 1:

    6     how many dice show each face
    3     the throws made this turn, one-hot
    1     whether the dice are served

and then for each seat, starting from the observer's:

    11    whether each box is open
    11    the points in each box, over the most that it can hold
    3     the total, whether it is to move, and whether it has resigned
"""

import numpy as np
from numpy.typing import NDArray

from sobretaula.core.checks import FACES
from sobretaula.generala import scoring
from sobretaula.generala.engine.hands import FIRST_ROLL, hand_of
from sobretaula.generala.notation import Keep, Move, parse
from sobretaula.generala.rules import BOXES, DICE, THROWS
from sobretaula.generala.state import State


class Encoding:
    actions = len(BOXES) + FIRST_ROLL

    def action(self, state: State, move: Move | str) -> int:
        move = parse(move)
        return len(BOXES) + hand_of(move.faces) if isinstance(move, Keep) else BOXES.index(move.box)

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        most = [scoring.possible_points(box, state.rules)[-1] for box in BOXES]
        seen = [state.dice.count(face) / DICE for face in FACES]
        seen += [state.throws == throw + 1 for throw in range(THROWS)]
        seen.append(state.served)
        for step in range(state.players):
            other = (seat + step) % state.players
            sheet = state.sheets[other]
            entries = (*sheet.entries, 0)[: len(BOXES)]
            seen += [entry is None for entry in entries]
            seen += [(entry or 0) / top for entry, top in zip(entries, most, strict=True)]
            seen += [sheet.total / sum(most), other == state.turn, other in state.resigned]
        return np.array(seen, np.float32)
