"""What a position is worth where the search stops: by the network, or by the tables."""

import numpy as np

from sobretaula.dames.endgames.packing import Bytes
from sobretaula.dames.endgames.results import WON, distance_of, is_within, result_of
from sobretaula.dames.engine.network import Network, evaluate
from sobretaula.dames.engine.search_state import (
    EVALUATIONS,
    INFINITY,
    PAST,
    TABLE_WIN,
    SearchState,
    position_at,
)
from sobretaula.dames.flags import QUIET_PLIES_SHIFT
from sobretaula.dames.generator import inlined


@inlined
def _evaluation(state: SearchState, network: Network, ply: int) -> int:
    """It is remembered in the low 16 bits of the position's key."""
    key = state.keys[PAST + ply]
    slot = np.uint64(key % EVALUATIONS)
    if state.evaluations[slot] >> 16 != key >> 16:
        own, other, queens, side = position_at(state, ply)
        score = evaluate(network, own, other, queens, side, state.flags)
        state.evaluations[slot] = key >> 16 << 16 | score + INFINITY
    return int(state.evaluations[slot] & 0xFFFF) - INFINITY


@inlined
def static_score(state: SearchState, network: Network, ply: int) -> int:
    """The evaluation, fading as quiet moves pile up, so that the side ahead makes progress."""
    score = _evaluation(state, network, ply)
    if state.quiet[ply]:
        limit = state.flags >> QUIET_PLIES_SHIFT
        return int(score * (1 - min(state.quiet[ply] / (2 * limit + 1), 0.5)))
    return score


@inlined
def table_score(state: SearchState, tables: Bytes, ply: int, left: int, is_exact: bool) -> int:
    """Only a search that began in the tables gets here by a quiet move, and needs a distance."""
    position, start = (*position_at(state, ply), state.flags), state.stack_end[ply - 1]
    result, distance = result_of(tables, *position, state.stack, start), 0
    if abs(result) < WON:
        return 0
    if state.quiet[ply]:
        distance = distance_of(tables, *position, result, is_exact, state.stack, start)
    elif state.forzosa[ply] and not is_within(tables, *position, result, left, state.stack, start):
        return 0
    return 0 if distance > left else (TABLE_WIN - ply - distance) * result // WON
