"""Principal-variation search, compiled. It gives its time to the lines that can change the choice.

Margins are scores. Tune them in games at equal time, and not too quick: those favour cutting more.
"""

import numpy as np
from numba import from_dtype, int64, uint8

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import count, lowest
from sobretaula.dames.endgames.packing import Bytes
from sobretaula.dames.endings import plies_left, result_when_stuck
from sobretaula.dames.engine.leaves import static_score, table_score
from sobretaula.dames.engine.network import WEIGHTS, Network
from sobretaula.dames.engine.ordering import MOVE, credit, next_move, order
from sobretaula.dames.engine.search_state import (
    EXACT,
    INFINITY,
    LOWER_BOUND,
    MAX_PLY,
    PAST,
    PROVEN,
    SEARCH_STATE,
    STACK,
    UPPER_BOUND,
    WIN,
    SearchState,
    fetch_ahead,
    huff,
    load_entry,
    play,
    position_at,
    repeats,
    store_entry,
)
from sobretaula.dames.flags import AUTOMATIC_DRAWS, HUFFING
from sobretaula.dames.generator import (
    MAX_MOVES,
    can_step,
    captured_by,
    capturers,
    generate,
    inlined,
    may_decline,
)
from sobretaula.dames.huffing import generate_due

CONTEXT = (from_dtype(SEARCH_STATE), from_dtype(WEIGHTS), uint8[::1])

#: How far above the window the evaluation must be for the search to be skipped, for each ply.
_FUTILITY = 45
#: The same for a shallow search: in all, and for each ply.
_SHALLOW_CUT, _SHALLOW_CUT_A_PLY = 35, 16
#: How far below the window the evaluation must be, for each ply, for a ply less to be searched.
_HOPELESS = 100
#: A move is searched a ply more if it is so much better than every other, up to this score.
_SINGULAR, _DECIDED = 18, 600
#: How many plies less a lapse is searched, unless it then looks good.
_LAPSE_REDUCTION = 2
#: How many half plies less a late move is searched, by depth and by its place in the order.
_REDUCTION = (1 + 1.3 * np.outer(*[np.log(np.arange(1, 65))] * 2)).astype(np.int8)


@inlined
def _plies_not_worth_it(shortfall: int, depth: int) -> int:
    """How many plies less to search a position whose evaluation is so far below the window."""
    if depth > 8 or shortfall <= _HOPELESS * depth:
        return 0
    return 1 if depth == 1 or shortfall <= 2 * _HOPELESS * depth else 2


@compiled(int64(*CONTEXT, int64, int64, int64, int64), _nrt=False, error_model="numpy")
def search(
    state: SearchState,
    network: Network,
    tables: Bytes,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The score of the position at `ply`. It means nothing once the nodes have run out."""
    state.nodes += 1
    own, other, queens, side = position_at(state, ply)
    flags, quiet, huffable = state.flags, state.quiet[ply], state.huffable[ply]

    if not other:
        return WIN - ply
    can_capture = capturers(own, other, queens, side, flags) != 0
    can_move = can_capture or can_step(own, other, queens, side)
    if not can_move and not huffable:
        return result_when_stuck(own, other, queens, flags) * (WIN - ply)
    left = plies_left(own, other, quiet, state.forzosa[ply], flags)
    in_tables = count(own | other) <= state.table_pieces
    # Even where repeating ends nothing it wins nothing, but there it cannot spoil a known win.
    if quiet and (
        left <= 0 or ((flags & AUTOMATIC_DRAWS or not in_tables) and repeats(state, ply))
    ):
        return 0
    if huffable and ply < MAX_PLY - 1:
        # Each huff, and then the same position with the huff given up. None is a turn.
        best, pieces = -INFINITY, huffable
        state.stack_end[ply], state.huffable[ply] = state.stack_end[ply - 1], 0
        while pieces and best < beta:
            huff(state, ply, lowest(pieces))
            best = max(best, search(state, network, tables, ply + 1, depth, max(alpha, best), beta))
            pieces &= pieces - 1
        if can_move and best < beta:
            best = max(best, search(state, network, tables, ply, depth, max(alpha, best), beta))
        state.huffable[ply] = huffable
        return best
    if in_tables:
        return table_score(state, tables, ply, left, depth >= 0)

    start = state.stack_end[ply - 1]
    if ply == MAX_PLY - 1 or start + MAX_MOVES > STACK:
        return static_score(state, network, ply)
    best, on_main_line = -INFINITY, beta - alpha > 1
    if depth <= 0 and (not can_capture or may_decline(own, other, queens, side, flags)):
        best = static_score(state, network, ply)
        if not can_capture or best >= beta:
            return best

    # Near a draw by the count, a position is not worth what it is far from one.
    key = state.keys[PAST + ply] + (left if left <= depth + 8 else 0)
    stored_move = bound = known_depth = known = 0
    if depth > 0:
        stored_move, bound, known_depth, known = load_entry(state, key, ply)
        settles = bound & (LOWER_BOUND if known >= beta else UPPER_BOUND)
        if settles and known_depth >= depth and not on_main_line:
            return known

    if depth > 0 and not on_main_line and not can_capture and abs(beta) < PROVEN:
        static = static_score(state, network, ply)
        is_futile = depth <= 2 and static - _FUTILITY * depth >= beta
        if is_futile and not capturers(other, own, queens, 1 - side, flags):
            return static - _FUTILITY * depth
        depth -= _plies_not_worth_it(alpha - static, depth)
        if depth == 0:
            return static + _HOPELESS
        high, shallow = beta + _SHALLOW_CUT + _SHALLOW_CUT_A_PLY * depth, depth // 3
        falls_short = bound & UPPER_BOUND and known < high and known_depth >= shallow
        if depth >= 4 and static >= beta - _SHALLOW_CUT and not falls_short:
            score = search(state, network, tables, ply, shallow, high - 1, high)
            if score >= high:
                return score if score > PROVEN else score - (high - beta)
    if depth >= 4 and not stored_move and not can_capture:
        depth -= 1  # No earlier search thought it worth a look.

    end = state.stack_end[ply] = generate(own, other, queens, side, flags, state.stack, start)
    if end > start + 1:
        order(state, ply, start, end, stored_move)
        if depth > 1:
            fetch_ahead(state, ply, start, end)
    due = end - start
    if flags & HUFFING and can_capture:
        due = generate_due(own, other, queens, side, flags, state.stack, end) - end

    is_singular = depth >= 4 and due > 1 and ply < MAX_PLY // 4 and abs(known) < _DECIDED
    is_singular &= stored_move != 0 and bound & LOWER_BOUND != 0 and known_depth >= depth - 3
    for index in range(start, end if is_singular else start):
        if state.stack[index] & 4095 != stored_move:
            play(state, ply, state.stack[index] & MOVE)
            low = known - _SINGULAR
            if -search(state, network, tables, ply + 1, depth * 2 // 5 - 1, -low, 1 - low) >= low:
                if low >= beta and not on_main_line:
                    return low  # Two moves refute.
                is_singular = False
                break

    best_move, floor = stored_move, alpha
    for index in range(start, end):
        move = next_move(state, index, end)
        # Past the horizon a lapse is tried only to escape a proven loss.
        if depth <= 0 and not captured_by(move) and best > -PROVEN:
            continue
        play(state, ply, move)
        is_lapse = flags & HUFFING != 0 and state.huffable[ply + 1] != 0
        # A forced move, or the only good one, costs no depth: a combination is seen to its end.
        is_forced = due == 1 or (is_singular and index == start)
        next_depth = max(depth - (is_lapse or not is_forced), 0)
        alpha, score = max(alpha, best), INFINITY
        if is_lapse and index > start and next_depth > 0 and best > -PROVEN:
            shallow = max(next_depth - _LAPSE_REDUCTION, 0)
            score = -search(state, network, tables, ply + 1, shallow, -alpha - 1, -alpha)
        elif index > start and depth >= 3 and not can_capture and best > -PROVEN:
            less = (_REDUCTION[min(depth, 64) - 1, min(index - start, 63)] - on_main_line) // 2
            if less > 0:
                shallow = max(next_depth - less, 1)
                score = -search(state, network, tables, ply + 1, shallow, -alpha - 1, -alpha)
        if score > alpha and index > start and on_main_line and depth > 0:
            score = -search(state, network, tables, ply + 1, next_depth, -alpha - 1, -alpha)
        if score > alpha:
            score = -search(state, network, tables, ply + 1, next_depth, -beta, -alpha)
        if state.nodes > state.max_nodes:
            return 0
        best = max(best, score)
        if score > alpha:
            best_move = move
        if score >= beta:
            if depth > 0 and end > start + 1:
                credit(state, ply, depth, start, index)
            break

    if depth > 0:
        bound = LOWER_BOUND if best >= beta else EXACT if best > floor else UPPER_BOUND
        store_entry(state, key, ply, best_move, bound, depth, best)
    return best
