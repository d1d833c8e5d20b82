"""Reading the endgame tables, for tests and benchmarks."""

from itertools import combinations

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.dames import endgames
from sobretaula.dames.bits import BOARD, each
from sobretaula.dames.endgames.index import OTHER_MEN_SQUARES, OWN_MEN_SQUARES, materials
from sobretaula.dames.endgames.results import WON, distance_of, result_of
from sobretaula.dames.endings import quiet_limit
from sobretaula.dames.generator import MAX_MOVES

#: Wins and losses for the mover, by the number of pieces on each side.
COUNTS = {
    "traditional": [
        (1200, 673), (10989, 72778), (51347, 1654079),
        (93310, 1939), (1373390, 519762), (1772515, 47),
    ],
    "spanish": [
        (1200, 673), (11994, 28604), (73976, 987412),
        (51013, 2179), (656824, 199430), (1536521, 939),
    ],
    "english": [
        (716, 402), (2510, 87290), (7279, 1742913),
        (97740, 15), (793856, 174168), (1773169, 9),
    ],
}  # fmt: skip

_SPARE = np.empty(MAX_MOVES, np.int64)


def stored(state):
    """The tables' result, from `LOST` to `WON`, and the distance of either of those, else 0."""
    position = (endgames.for_play(state.rules).entries, *state.position, state.rules.flags)
    result = result_of(*position, _SPARE, 0)
    return result, distance_of(*position, result, True, _SPARE, 0) if abs(result) == WON else 0


def after(state, move):
    """The same for whoever plays the move, by the rules as `State` has them."""
    reached = state.play(move)
    result, distance = stored(reached)
    distance = distance + 1 if reached.quiet else 1
    sides = (pieces.bit_count() for pieces in state.position[:2])
    if abs(result) == WON and distance > quiet_limit(*sides, state.rules.flags):
        result //= WON
    return -result, distance if abs(result) == WON else 0


def merit(value):
    """The winner hurries, and the loser delays."""
    result, distance = value
    return result, -result * distance


def counts(rules):
    """Wins and losses with up to four pieces, as `COUNTS` has them."""
    tables, found = endgames.for_play(rules), {}
    for material in materials(4):
        squares = OWN_MEN_SQUARES, BOARD, OTHER_MEN_SQUARES, BOARD
        groups = map(_groups, squares, material)
        tally = _tally(tables.entries, *groups, rules.flags, _SPARE)
        found[material.sides] = found.get(material.sides, 0) + np.array(tally)
    return [tuple(found[sides]) for sides in sorted(found)]


def _groups(squares, size):
    groups = combinations([1 << bit for bit in each(squares)], size)
    return np.array([sum(group) for group in groups], np.int64)


@compiled()
def _tally(tables, own_men, own_queens, other_men, other_queens, flags, spare):
    wins = losses = 0
    first = np.int64(0)
    for a in own_men:
        for b in other_men:
            for c in own_queens:
                for d in other_queens:
                    if a + b + c + d == a | b | c | d:
                        result = result_of(tables, a | c, b | d, c | d, first, flags, spare, first)
                        wins, losses = wins + (result > 0), losses + (result < 0)
    return wins, losses
