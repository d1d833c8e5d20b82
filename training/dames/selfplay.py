"""The engine against itself, compiled: games to learn from, and duels between two networks."""

import numba
import numpy as np

from sobretaula.dames import endgames
from sobretaula.dames.bits import count
from sobretaula.dames.endings import plies_left, result_when_stuck
from sobretaula.dames.engine.deepening import MAX_DEPTH, deepen
from sobretaula.dames.engine.network import LOGIT
from sobretaula.dames.engine.search_state import (
    PAST,
    PROVEN,
    key_of,
    new_search_state,
    play,
    position_at,
    repeats,
)
from sobretaula.dames.generator import captured_by, facing, generate
from sobretaula.dames.position import START

#: One ply of a game, as its mover saw it. `score` is the search's, and `result` the game's for
#: the mover. `is_quiet` says that the best move captures nothing, `strayed` that another was
#: played, and `is_last` that the next ply belongs to another game.
PLY = np.dtype(
    [
        *((name, "i8") for name in ("own", "other", "queens")),
        ("score", "i2"),
        ("result", "i1"),
        *((name, "?") for name in ("is_quiet", "strayed", "is_last")),
    ],
    align=True,
)

MAX_PLIES = 400
#: How often a move is any move at all, and how often any that is at most `NEAR` worse.
SLIP, WANDER, NEAR = 0.012, 0.06, LOGIT // 2
#: Past this score a game is nearly decided, and gets an eighth of the nodes.
DECIDED = 7 * LOGIT // 2
#: The share of games that are played on inside the endgame tables.
PLAYED_OUT = 0.15

_GOES_ON = 2
_OWN, _OTHER = START.own, START.other
compiled = numba.njit(nogil=True)


def play_games(rules, network, plies, nodes, seed, pieces=4, *, careful=False):
    """At least so many plies, at `nodes` a move. A `careful` game strays only in its opening."""
    out = np.zeros(plies + MAX_PLIES, PLY)
    state, tables = _searcher(rules, pieces, nodes)
    return out[: _fill(state, network, tables, out, nodes, careful, seed)]


def duel(rules, first, second, pairs, nodes, seed):
    """The points that `first` takes from each pair of games, colours swapped, from 0 to 1."""
    (one, tables), (two, _) = _searcher(rules, 4, nodes), _searcher(rules, 4, nodes)
    return _duel((one, two), (first, second), tables, pairs, nodes, seed)


def _searcher(rules, pieces, nodes):
    endgames.build(rules, pieces)
    state = new_search_state(1 << (8 * nodes).bit_length())
    state["flags"], state["table_pieces"] = rules.flags, pieces
    return state, endgames.for_play(rules).entries


@compiled
def _begin(state):
    state.own[0], state.other[0], state.queens[0], state.side[0] = _OWN, _OTHER, 0, 0
    state.quiet[0] = state.forzosa[0] = 0
    state.keys[PAST] = key_of(state.own[0], state.other[0], state.queens[0], state.side[0])
    state.transpositions[: 2 * state.slots] = 0


@compiled
def _advance(state, move):
    play(state, np.int64(0), move)
    for column in (state.own, state.other, state.queens, state.side, state.quiet, state.forzosa):
        column[0] = column[1]
    for index in range(PAST - state.quiet[0], PAST + 1):
        state.keys[index] = state.keys[index + 1]


@compiled
def _result(state):
    """List the moves. If the game is over, give 1, 0 or -1 for the mover."""
    root = np.int64(0)
    own, other, queens, side = position_at(state, root)
    state.choices = generate(own, other, queens, side, state.flags, state.moves, root)
    if not state.choices:
        return result_when_stuck(own, other, queens, state.flags)
    left = plies_left(own, other, state.quiet[0], state.forzosa[0], state.flags)
    return 0 if left <= 0 or repeats(state, root) else _GOES_ON


@compiled
def _in_tables(state):
    return count(state.own[0] | state.other[0]) <= state.table_pieces


@compiled
def _think(state, network, tables, nodes, margin):
    """Begin no new depth after half the nodes, so that little is thrown away."""
    state.age += 1
    state.nodes, state.max_nodes = 0, 1 << 60
    for depth in range(1, MAX_DEPTH):
        deepen(state, network, tables, depth, depth, margin)
        state.max_nodes = 4 * nodes
        if _in_tables(state) or state.nodes > nodes // 2 or (state.choices == 1 and depth > 1):
            break


@compiled
def _choose(state, network, tables, nodes, slips, wanders):
    _think(state, network, tables, nodes, NEAR * wanders)
    if slips:
        return np.random.randint(state.choices)
    near = 1
    while wanders and near < state.choices and state.scores[near] > state.scores[0] - NEAR:
        near += 1
    return np.random.randint(near)


@compiled
def _play_game(state, network, tables, game, nodes, careful):
    """Write one game's plies, and give their number."""
    _begin(state)
    random_plies, wandering_plies = np.random.randint(1, 5), np.random.randint(4, 14)
    played_out = np.random.random() < PLAYED_OUT
    plies = level = score = 0
    result = _result(state)
    while result == _GOES_ON:
        chance = 1.0 if careful else np.random.random()
        slips = plies < random_plies or chance < SLIP
        wanders = not slips and (plies < wandering_plies or chance < SLIP + WANDER)
        effort = nodes // 8 if abs(score) > DECIDED or plies < random_plies else nodes
        choice = _choose(state, network, tables, effort, slips, wanders)
        ply, score = game[plies], state.scores[0]
        own, other, queens, side = position_at(state, np.int64(0))
        ply.own, ply.other, ply.queens = facing(own, other, queens, side)
        ply.score, ply.is_quiet, ply.strayed = score, not captured_by(state.moves[0]), choice > 0
        plies += 1
        # Queens shuffling in a level position teach little, and can go on for long.
        level = level + 1 if queens and abs(score) < LOGIT // 6 else 0
        if level > 10 or plies == MAX_PLIES or (_in_tables(state) and not played_out):
            result = -np.sign(score) * (abs(score) > PROVEN)
        else:
            _advance(state, state.moves[choice])
            result = _result(state)
    game[plies - 1].is_last = True
    for back in range(plies):
        game[plies - 1 - back].result = result if back % 2 else -result
    return plies


@compiled
def _fill(state, network, tables, out, nodes, careful, seed):
    np.random.seed(seed)
    filled = 0
    while filled < len(out) - MAX_PLIES:
        filled += _play_game(state, network, tables, out[filled:], nodes, careful)
    return filled


@compiled
def _duel(states, networks, tables, pairs, nodes, seed):
    points = np.zeros(pairs)
    for game in range(2 * pairs):
        np.random.seed(seed * pairs + game // 2)
        for state in states:
            _begin(state)
        ply = game % 2
        while True:
            mover = states[ply % 2]
            result = _result(mover)
            if result != _GOES_ON:
                break
            if ply - game % 2 < 4:
                move = mover.moves[np.random.randint(mover.choices)]
            else:
                _think(mover, networks[ply % 2], tables, nodes, 0)
                move = mover.moves[0]
                if _in_tables(mover):
                    result = np.sign(mover.scores[0])
                    break
            for state in states:
                _advance(state, move)
            ply += 1
        points[game // 2] += (1 + (-result if ply % 2 else result)) / 4
    return points
