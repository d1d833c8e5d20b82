"""A slow solver that shares nothing with the real one but `Sheet` and the scoring."""

from functools import cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np

from sobretaula.generala import Keep, Sheet, State

ROLLS = list(combinations_with_replacement(range(1, 7), 5))
KEEPS = [keep for n in range(5) for keep in combinations_with_replacement(range(1, 7), n)]


@cache
def _tables():
    leads_to = np.zeros((len(KEEPS), len(ROLLS)))
    place = {roll: n for n, roll in enumerate(ROLLS)}
    for row, keep in enumerate(KEEPS):
        for thrown in product(range(1, 7), repeat=5 - len(keep)):
            leads_to[row, place[tuple(sorted(keep + thrown))]] += 6.0 ** -len(thrown)
    parts = [{part for n in range(5) for part in combinations(roll, n)} for roll in ROLLS]
    return leads_to, np.array([[keep in found for keep in KEEPS] for found in parts])


def keep_values(sheet: Sheet, value_of) -> dict[int, np.ndarray]:
    """The value of each keep after 0, 1 and 2 throws, given `value_of(box, points)`."""
    leads_to, allowed = _tables()
    rules, value_of = sheet.rules, cache(value_of)

    def stop(roll, served):
        if served and rules.served_generala_wins and len(set(roll)) == 1:
            return 1.0
        boxes = (box for box in sheet.fillable if sheet.takes(box, roll))
        return max(value_of(box, sheet.offer(box, roll, served)) for box in boxes)

    made, served = (np.array([stop(roll, s) for roll in ROLLS]) for s in (False, True))
    found, again = {}, np.full(len(ROLLS), -np.inf)
    for throws in (2, 1, 0):
        found[throws] = leads_to @ np.maximum(made, again)
        if throws == 0 or rules.rethrow_all_is_served:
            found[throws][0] = leads_to[0] @ np.maximum(served, again)
        again = np.where(allowed, found[throws], -np.inf).max(axis=1)
    return found


def duel_values(state: State) -> dict:
    """Each legal move's chance of winning, by minimax to the end of a game for two."""
    mine, theirs = state.sheets[state.turn], state.sheets[1 - state.turn]
    value_of = _duel_entry(mine, theirs)
    keeps = keep_values(mine, value_of)
    return {
        move: keeps[state.throws][KEEPS.index(move.faces)]
        if isinstance(move, Keep)
        else value_of(move.box, state.offers()[move.box])
        for move in state.moves()
    }


def _duel_entry(mine: Sheet, theirs: Sheet):
    return lambda box, points: 1 - _duel(theirs, mine.with_entry(box, points))


@cache
def _duel(mine: Sheet, theirs: Sheet) -> float:
    if mine.is_full:
        return (np.sign(mine.total - theirs.total) + 1) / 2
    return keep_values(mine, _duel_entry(mine, theirs))[0][0]
