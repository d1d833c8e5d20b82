"""Principal-variation search with iterative deepening, compiled."""

import numpy as np
from numba import from_dtype, int8, int64

from sobretaula.core.jit import compiled
from sobretaula.dames.bits import ZERO, count
from sobretaula.dames.endgames.index import Entries, look_up
from sobretaula.dames.endings import plies_left, result_when_stuck
from sobretaula.dames.engine.mind import (
    EXACT,
    INFINITY,
    LOWER_BOUND,
    MAX_PLY,
    MIND,
    PAST,
    PROVEN,
    STACK,
    TABLE_WIN,
    UPPER_BOUND,
    WIN,
    Mind,
    play,
    position_at,
    recall,
    remember,
    repeats,
)
from sobretaula.dames.engine.network import WEIGHTS, Network, evaluate
from sobretaula.dames.flags import AUTOMATIC_DRAWS, QUIET_PLIES_SHIFT
from sobretaula.dames.generator import (
    MAX_MOVES,
    MOVE_BITS,
    can_step,
    captured_by,
    capturers,
    generate,
    inlined,
    may_decline,
)

MAX_DEPTH = 100

_CONTEXT = (from_dtype(MIND), from_dtype(WEIGHTS), int8[::1])
_MOVE = (1 << MOVE_BITS) - 1
_MAX_MERIT = 2**14
_FIRST_WINDOW = 30
#: How far above the window a shallow look must be for the deep one to be skipped, for each ply.
_FUTILITY, _SHALLOW_CUT = 110, 16
#: How many plies less a late move is searched, by depth and by its place in the order.
_REDUCTION = (0.5 + np.outer(*[np.log(np.arange(1, 65))] * 2) / 2).astype(np.int8)


@inlined
def _standing(mind: Mind, network: Network, ply: int) -> int:
    """The evaluation, fading as quiet moves pile up, so that the side ahead makes progress."""
    own, other, queens, side = position_at(mind, ply)
    score = evaluate(network, own, other, queens, side)
    if mind.quiet[ply]:
        limit = mind.flags >> QUIET_PLIES_SHIFT
        return int(score * (1 - min(mind.quiet[ply] / (2 * limit + 1), 0.5)))
    return score


@inlined
def _table_score(entry: int, ply: int, quiet: int, left: int) -> int:
    distance = abs(entry) - 1
    if entry == 0 or distance > left:
        return 0
    return (TABLE_WIN - ply - (distance if quiet else 0)) * (1 if entry > 0 else -1)


@inlined
def _order(mind: Mind, ply: int, start: int, end: int, remembered: int) -> None:
    """Write each move's promise in the bits above it."""
    merit = mind.merit[mind.side[ply]]
    for index in range(start, end):
        move = mind.stack[index]
        promise = merit[move & 4095] + _MAX_MERIT * (1 + 2 * count(captured_by(move)))
        if move & 4095 == remembered:
            promise += 64 * _MAX_MERIT
        elif move == mind.killers[ply]:
            promise += _MAX_MERIT // 2
        mind.stack[index] = move | promise << MOVE_BITS


@inlined
def _next_move(mind: Mind, start: int, end: int) -> int:
    """Bring the most promising move that is left to `start`."""
    best: int = mind.stack[start]
    for index in range(start + 1, end):
        move = mind.stack[index]
        best, mind.stack[index] = max(best, move), min(best, move)
    mind.stack[start] = best
    return best & _MOVE


@inlined
def _credit(mind: Mind, ply: int, depth: int, start: int, refutation: int) -> None:
    """Raise the merit of the move that refuted, and lower that of those tried before it."""
    merit, bonus = mind.merit[mind.side[ply]], min(32 * depth * depth, _MAX_MERIT // 4)
    for index in range(start, refutation + 1):
        move = mind.stack[index] & 4095
        change = bonus if index == refutation else -bonus
        merit[move] += change - merit[move] * bonus // _MAX_MERIT
    mind.killers[ply] = mind.stack[refutation] & _MOVE


@compiled(int64(*_CONTEXT, int64, int64, int64, int64), _nrt=False, error_model="numpy")
def search(
    mind: Mind, network: Network, tables: Entries, ply: int, depth: int, alpha: int, beta: int
) -> int:
    """The score of the position at `ply`. It means nothing once the nodes have run out."""
    mind.nodes += 1
    own, other, queens, side = position_at(mind, ply)
    flags, quiet = mind.flags, mind.quiet[ply]

    can_capture = capturers(own, other, queens, side, flags) != 0
    if not can_capture and not can_step(own, other, queens, side):
        return result_when_stuck(own, other, queens, flags) * (WIN - ply)
    left = plies_left(own, other, quiet, mind.forzosa[ply], flags)
    in_tables = count(own | other) <= mind.table_pieces
    # Even where repeating ends nothing it wins nothing, but there it cannot spoil a known win.
    if quiet and (left <= 0 or ((flags & AUTOMATIC_DRAWS or not in_tables) and repeats(mind, ply))):
        return 0
    if in_tables:
        return _table_score(look_up(tables, own, other, queens, side), ply, quiet, left)

    start = mind.stack_end[ply - 1]
    if ply == MAX_PLY - 1 or start + MAX_MOVES > STACK:
        return _standing(mind, network, ply)
    best, on_main_line = -INFINITY, beta - alpha > 1
    if depth <= 0 and (not can_capture or may_decline(own, other, queens, side, flags)):
        best = _standing(mind, network, ply)
        if not can_capture or best >= beta:
            return best

    # Near a draw by the count, a position is not worth what it is far from one.
    key = mind.keys[PAST + ply] + (left if left <= depth + 8 else 0)
    remembered = 0
    if depth > 0:
        remembered, bound, known_depth, score = recall(mind, key, ply)
        settles = bound & (LOWER_BOUND if score >= beta else UPPER_BOUND)
        if settles and known_depth >= depth and not on_main_line:
            return score

    if depth > 0 and not on_main_line and not can_capture and abs(beta) < PROVEN:
        if depth <= 2 and not capturers(other, own, queens, 1 - side, flags):
            score = _standing(mind, network, ply) - _FUTILITY * depth
            if score >= beta:
                return score
        if depth >= 4:
            high = beta + 40 + _SHALLOW_CUT * depth
            score = search(mind, network, tables, ply, depth * 2 // 5, high - 1, high)
            if score >= high:
                return score if score > PROVEN else score - (high - beta)

    end = mind.stack_end[ply] = generate(own, other, queens, side, flags, mind.stack, start)
    if end > start + 1:
        _order(mind, ply, start, end, remembered)
    # A forced move costs no depth, so that a combination is seen to its end.
    next_depth = max(depth - (end > start + 1), 0)
    best_move, floor = remembered, alpha
    for index in range(start, end):
        move = _next_move(mind, index, end)
        if depth <= 0 and not captured_by(move):
            continue
        play(mind, ply, move)
        alpha, score = max(alpha, best), INFINITY
        if index > start and depth >= 3 and not can_capture and best > -PROVEN:
            less = _REDUCTION[min(depth, 64) - 1, min(index - start, 63)] - on_main_line
            if less > 0:
                shallow = max(next_depth - less, 1)
                score = -search(mind, network, tables, ply + 1, shallow, -alpha - 1, -alpha)
        if score > alpha and index > start and on_main_line and depth > 0:
            score = -search(mind, network, tables, ply + 1, next_depth, -alpha - 1, -alpha)
        if score > alpha:
            score = -search(mind, network, tables, ply + 1, next_depth, -beta, -alpha)
        if mind.nodes > mind.max_nodes:
            return 0
        best = max(best, score)
        if score > alpha:
            best_move = move
        if score >= beta:
            if depth > 0 and end > start + 1:
                _credit(mind, ply, depth, start, index)
            break

    if depth > 0:
        bound = LOWER_BOUND if best >= beta else EXACT if best > floor else UPPER_BOUND
        remember(mind, key, ply, best_move, bound, depth, best)
    return best


@inlined
def _score_of_choice(
    mind: Mind, network: Network, tables: Entries, choice: int, depth: int, floor: int
) -> int:
    """The score of one of the moves to choose from: exact, if it is above the floor."""
    play(mind, ZERO, mind.moves[choice])
    guess, window = mind.scores[choice], _FIRST_WINDOW if depth > 3 else 2 * INFINITY
    if floor > -INFINITY:
        score = -search(mind, network, tables, 1, depth - 1, -floor - 1, -floor)
        if score <= floor:
            return score
        guess = max(guess, score)
    while True:
        low, high = max(guess - window, floor), min(guess + window, INFINITY)
        guess = -search(mind, network, tables, 1, depth - 1, -high, -low)
        if low < guess < high or guess <= floor or mind.nodes > mind.max_nodes:
            return guess
        window *= 3


@inlined
def _is_settled(mind: Mind, depth: int, choices: int) -> bool:
    """Whether the first so many choices are proven, by a search deep enough to find no quicker."""
    for choice in range(choices):
        score = abs(mind.scores[choice])
        if score < PROVEN or depth < 2 * ((WIN if score > TABLE_WIN else TABLE_WIN) - score):
            return False
    return True


@compiled(int64(*_CONTEXT, int64, int64, int64), _nrt=False)
def deepen(
    mind: Mind, network: Network, tables: Entries, first_depth: int, last_depth: int, margin: int
) -> int:
    """Score and sort the choices, ever deeper. Those within `margin` of the best are exact.

    Gives how many choices, from the first, have their score from the deepest search.
    """
    for depth in range(first_depth, last_depth + 1):
        best = -INFINITY
        for choice in range(mind.choices):
            floor = max(best - margin, -INFINITY)
            score = _score_of_choice(mind, network, tables, choice, depth, floor)
            if mind.nodes > mind.max_nodes:
                return choice or int(mind.choices)
            best, move, place = max(best, score), mind.moves[choice], choice
            # A score at the floor is only a bound: the order that it had says more.
            while place and floor < score and mind.scores[place - 1] < score:
                mind.moves[place], mind.scores[place] = (
                    mind.moves[place - 1],
                    mind.scores[place - 1],
                )
                place -= 1
            mind.moves[place], mind.scores[place] = move, score
        if _is_settled(mind, depth, mind.choices if margin > INFINITY else 1):
            break
    return int(mind.choices)
