"""Principal-variation search with iterative deepening, compiled.

In the hottest loops an index is made unsigned, which spares Numba's check for a negative one.
"""

import numpy as np
from numba import from_dtype, int64, uint8

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import ZERO, count, lowest
from sobretaula.dames.endgames.packing import Bytes
from sobretaula.dames.endgames.results import WON, distance_of, is_within, result_of
from sobretaula.dames.endings import plies_left, result_when_stuck
from sobretaula.dames.engine.network import WEIGHTS, Network, evaluate
from sobretaula.dames.engine.search_state import (
    EVALUATIONS,
    EXACT,
    INFINITY,
    LOWER_BOUND,
    MAX_PLY,
    PAST,
    PROVEN,
    SEARCH_STATE,
    STACK,
    TABLE_WIN,
    UPPER_BOUND,
    WIN,
    SearchState,
    huff,
    load_entry,
    play,
    position_at,
    repeats,
    store_entry,
)
from sobretaula.dames.flags import AUTOMATIC_DRAWS, HUFFING, QUIET_PLIES_SHIFT
from sobretaula.dames.generator import (
    MAX_MOVES,
    MOVE_BITS,
    can_step,
    captured_by,
    capturers,
    generate,
    inlined,
    may_decline,
    origin_of,
)
from sobretaula.dames.huffing import generate_due, is_huff

MAX_DEPTH = 100

_CONTEXT = (from_dtype(SEARCH_STATE), from_dtype(WEIGHTS), uint8[::1])
_MOVE = (1 << MOVE_BITS) - 1
_MAX_HISTORY = 2**14
_FIRST_WINDOW = 30
#: How far above the window a shallow look must be for the deep one to be skipped, for each ply.
_FUTILITY, _SHALLOW_CUT = 110, 16
#: How many plies less a lapse is searched, unless it then looks good.
_LAPSE_REDUCTION = 2
#: How many plies less a late move is searched, by depth and by its place in the order.
_REDUCTION = (0.5 + np.outer(*[np.log(np.arange(1, 65))] * 2) / 2).astype(np.int8)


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
def _static_score(state: SearchState, network: Network, ply: int) -> int:
    """The evaluation, fading as quiet moves pile up, so that the side ahead makes progress."""
    score = _evaluation(state, network, ply)
    if state.quiet[ply]:
        limit = state.flags >> QUIET_PLIES_SHIFT
        return int(score * (1 - min(state.quiet[ply] / (2 * limit + 1), 0.5)))
    return score


@inlined
def _table_score(state: SearchState, tables: Bytes, ply: int, left: int, is_exact: bool) -> int:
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


@inlined
def _order(state: SearchState, ply: int, start: int, end: int, stored_move: int) -> None:
    """Write each move's priority in the bits above it."""
    history = state.history[state.side[ply]]
    for index in range(start, end):
        move = state.stack[np.uint64(index)]
        priority = history[move & 4095] + _MAX_HISTORY * (1 + 2 * count(captured_by(move)))
        if move & 4095 == stored_move:
            priority += 64 * _MAX_HISTORY
        elif move == state.killers[ply]:
            priority += _MAX_HISTORY // 2
        state.stack[np.uint64(index)] = move | priority << MOVE_BITS


@inlined
def _next_move(state: SearchState, start: int, end: int) -> int:
    """Bring the most promising move that is left to `start`."""
    best: int = state.stack[np.uint64(start)]
    for index in range(start + 1, end):
        move = state.stack[np.uint64(index)]
        best, state.stack[np.uint64(index)] = max(best, move), min(best, move)
    state.stack[np.uint64(start)] = best
    return best & _MOVE


@inlined
def _credit(state: SearchState, ply: int, depth: int, start: int, refutation: int) -> None:
    """Raise the history score of the move that refuted, and lower that of those tried before it."""
    history, bonus = state.history[state.side[ply]], min(32 * depth * depth, _MAX_HISTORY // 4)
    for index in range(start, refutation + 1):
        move = state.stack[np.uint64(index)] & 4095
        change = bonus if index == refutation else -bonus
        history[move] += change - history[move] * bonus // _MAX_HISTORY
    state.killers[ply] = state.stack[refutation] & _MOVE


@compiled(int64(*_CONTEXT, int64, int64, int64, int64), _nrt=False, error_model="numpy")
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
        return _table_score(state, tables, ply, left, depth >= 0)

    start = state.stack_end[ply - 1]
    if ply == MAX_PLY - 1 or start + MAX_MOVES > STACK:
        return _static_score(state, network, ply)
    best, on_main_line = -INFINITY, beta - alpha > 1
    if depth <= 0 and (not can_capture or may_decline(own, other, queens, side, flags)):
        best = _static_score(state, network, ply)
        if not can_capture or best >= beta:
            return best

    # Near a draw by the count, a position is not worth what it is far from one.
    key = state.keys[PAST + ply] + (left if left <= depth + 8 else 0)
    stored_move = 0
    if depth > 0:
        stored_move, bound, known_depth, score = load_entry(state, key, ply)
        settles = bound & (LOWER_BOUND if score >= beta else UPPER_BOUND)
        if settles and known_depth >= depth and not on_main_line:
            return score

    if depth > 0 and not on_main_line and not can_capture and abs(beta) < PROVEN:
        if depth <= 2 and not capturers(other, own, queens, 1 - side, flags):
            score = _static_score(state, network, ply) - _FUTILITY * depth
            if score >= beta:
                return score
        if depth >= 4:
            high = beta + 40 + _SHALLOW_CUT * depth
            score = search(state, network, tables, ply, depth * 2 // 5, high - 1, high)
            if score >= high:
                return score if score > PROVEN else score - (high - beta)

    end = state.stack_end[ply] = generate(own, other, queens, side, flags, state.stack, start)
    if end > start + 1:
        _order(state, ply, start, end, stored_move)
    due = end - start
    if flags & HUFFING and can_capture:
        due = generate_due(own, other, queens, side, flags, state.stack, end) - end
    best_move, floor = stored_move, alpha
    for index in range(start, end):
        move = _next_move(state, index, end)
        # Past the horizon a lapse is tried only to escape a proven loss.
        if depth <= 0 and not captured_by(move) and best > -PROVEN:
            continue
        play(state, ply, move)
        is_lapse = flags & HUFFING != 0 and state.huffable[ply + 1] != 0
        # A forced move costs no depth, so that a combination is seen to its end.
        next_depth = max(depth - (due > 1 or is_lapse), 0)
        alpha, score = max(alpha, best), INFINITY
        if is_lapse and index > start and next_depth > 0 and best > -PROVEN:
            shallow = max(next_depth - _LAPSE_REDUCTION, 0)
            score = -search(state, network, tables, ply + 1, shallow, -alpha - 1, -alpha)
        elif index > start and depth >= 3 and not can_capture and best > -PROVEN:
            less = _REDUCTION[min(depth, 64) - 1, min(index - start, 63)] - on_main_line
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
                _credit(state, ply, depth, start, index)
            break

    if depth > 0:
        bound = LOWER_BOUND if best >= beta else EXACT if best > floor else UPPER_BOUND
        store_entry(state, key, ply, best_move, bound, depth, best)
    return best


@inlined
def _look(
    state: SearchState, network: Network, tables: Bytes, depth: int, low: int, high: int
) -> int:
    """The chooser's score of the position after a choice."""
    if state.side[1] == state.side[0]:
        return search(state, network, tables, 1, depth, low, high)
    return -search(state, network, tables, 1, depth - 1, -high, -low)


@inlined
def _score_of_choice(
    state: SearchState, network: Network, tables: Bytes, choice: int, depth: int, floor: int
) -> int:
    """The score of one of the moves to choose from: exact, if it is above the floor."""
    if is_huff(state.moves[choice]):
        huff(state, ZERO, origin_of(state.moves[choice]))
    else:
        play(state, ZERO, state.moves[choice])
    guess, window = state.scores[choice], _FIRST_WINDOW if depth > 3 else 2 * INFINITY
    if floor > -INFINITY:
        score = _look(state, network, tables, depth, floor, floor + 1)
        if score <= floor:
            return score
        guess = max(guess, score)
    while True:
        low, high = max(guess - window, floor), min(guess + window, INFINITY)
        guess = _look(state, network, tables, depth, low, high)
        if low < guess < high or guess <= floor or state.nodes > state.max_nodes:
            return guess
        window *= 3


@inlined
def is_settled(state: SearchState, depth: int, margin: int) -> bool:
    """Whether the choices that matter are proven, by a search deep enough to find no quicker."""
    for choice in range(state.choices if margin > INFINITY else 1):
        score = abs(state.scores[choice])
        if score < PROVEN or depth < 2 * ((WIN if score > TABLE_WIN else TABLE_WIN) - score):
            return False
    return True


@compiled(int64(*_CONTEXT, int64, int64, int64), _nrt=False)
def deepen(
    state: SearchState,
    network: Network,
    tables: Bytes,
    first_depth: int,
    last_depth: int,
    margin: int,
) -> int:
    """Score and sort the choices, ever deeper. Those within `margin` of the best are exact.

    Gives how many choices, from the first, have their score from the deepest search.
    """
    for depth in range(first_depth, last_depth + 1):
        best = -INFINITY
        for choice in range(state.choices):
            floor = max(best - margin, -INFINITY)
            score = _score_of_choice(state, network, tables, choice, depth, floor)
            if state.nodes > state.max_nodes:
                return choice or int(state.choices)
            best, move, place = max(best, score), state.moves[choice], choice
            # A score at the floor is only a bound: the order that it had says more.
            while place and floor < score and state.scores[place - 1] < score:
                state.moves[place], state.scores[place] = (
                    state.moves[place - 1],
                    state.scores[place - 1],
                )
                place -= 1
            state.moves[place], state.scores[place] = move, score
        if is_settled(state, depth, margin):
            break
    return int(state.choices)
