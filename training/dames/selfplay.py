"""The engine against itself, compiled: positions with the results that they should predict."""

import numba
import numpy as np

from sobretaula.dames import endgames
from sobretaula.dames.bits import count
from sobretaula.dames.endgames.tables import Tables
from sobretaula.dames.endings import plies_left, result_when_stuck
from sobretaula.dames.engine.network import LOGIT
from sobretaula.dames.engine.search import MAX_DEPTH, deepen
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

#: The mover's view of a position with no capture due. `target` is what the network learns;
#: `result` and `score` are the game's result and the search's score, to fit chances with.
SAMPLE = np.dtype(
    [
        *((name, "i8") for name in ("own", "other", "queens")),
        *((name, "f4") for name in ("target", "result", "score")),
    ]
)

MAX_PLIES = 400
#: How much of a position's target comes from later in the game, and not from its own search.
LOOK_AHEAD = 0.8
#: A far win is worth a little less than a near one, which teaches the winner to get on with it.
DISCOUNT = 0.996
#: The target of a proven win whose game was not followed to the end.
SURE = 0.95

_OWN, _OTHER = START.own, START.other
compiled = numba.njit(nogil=True)


def play_games(rules, network, samples, nodes, seed, slips=0.03):
    """So many samples, from games at `nodes` a move in which a share of the moves are random."""
    out = np.zeros(samples + MAX_PLIES, SAMPLE)
    _fill(_mind(rules), network, _tables(rules).entries, out, nodes, slips, seed)
    return out[:samples]


def duel(rules, first, second, pairs, nodes, seed):
    """The points that `first` takes from each pair of games, colours swapped, from 0 to 1."""
    searches, tables = (_mind(rules), _mind(rules)), _tables(rules).entries
    return _duel(searches, (first, second), tables, pairs, nodes, seed)


def _tables(rules) -> Tables:
    endgames.build(rules)
    return Tables.load(endgames.for_play(rules).flags, 4)


def _mind(rules):
    search = new_search_state(2**15)
    search["flags"], search["table_pieces"] = rules.flags, 4
    return search


@compiled
def _begin(search):
    search.own[0], search.other[0], search.queens[0], search.side[0] = _OWN, _OTHER, 0, 0
    search.quiet[0] = search.forzosa[0] = 0
    search.keys[PAST] = key_of(search.own[0], search.other[0], search.queens[0], search.side[0])
    search.transpositions[: 2 * search.slots] = 0


@compiled
def _advance(search, move):
    play(search, np.int64(0), move)
    for column in (
        search.own,
        search.other,
        search.queens,
        search.side,
        search.quiet,
        search.forzosa,
    ):
        column[0] = column[1]
    for index in range(PAST - search.quiet[0], PAST + 1):
        search.keys[index] = search.keys[index + 1]


@compiled
def _result(search):
    """List the moves. If the game is over, give 1, 0 or -1 for the mover, and else 2."""
    root = np.int64(0)
    own, other, queens, side = position_at(search, root)
    search.choices = generate(own, other, queens, side, search.flags, search.moves, root)
    if not search.choices:
        return result_when_stuck(own, other, queens, search.flags)
    left = plies_left(own, other, search.quiet[0], search.forzosa[0], search.flags)
    return 0 if left <= 0 or repeats(search, root) else 2


@compiled
def _think(search, network, tables, nodes):
    """Begin no new depth after half the nodes, so that little is thrown away."""
    search.age += 1
    search.nodes, search.max_nodes = 0, 1 << 60
    np.random.shuffle(search.moves[: search.choices])
    in_tables = count(search.own[0] | search.other[0]) <= search.table_pieces
    for depth in range(1, MAX_DEPTH):
        deepen(search, network, tables, depth, depth, 0)
        search.max_nodes = 4 * nodes
        if in_tables or search.nodes > nodes // 2 or (search.choices == 1 and depth > 1):
            break


@compiled
def _fill(search, network, tables, out, nodes, slips, seed):
    np.random.seed(seed)
    game = np.zeros(MAX_PLIES, SAMPLE)
    slipped, wanted = np.zeros(MAX_PLIES, np.bool_), np.zeros(MAX_PLIES, np.bool_)
    filled = 0
    while filled < len(out) - MAX_PLIES:
        _begin(search)
        opening, plies, level = np.random.randint(2, 11), 0, 0
        result = _result(search)
        while result == 2:
            _think(search, network, tables, nodes)
            sample, score = game[plies], search.scores[0]
            own, other, queens, side = position_at(search, np.int64(0))
            sample.own, sample.other, sample.queens = facing(own, other, queens, side)
            sample.score, wanted[plies] = score, not captured_by(search.moves[0])
            choice = 0
            if plies < opening or np.random.random() < slips:
                choice = np.random.randint(search.choices)
            slipped[plies] = choice != 0
            _advance(search, search.moves[choice])
            plies += 1
            # Queens shuffling in a level position teach little, and can go on for long.
            level = level + 1 if queens and abs(score) < LOGIT // 8 else 0
            result = 0 if level > 12 or plies == MAX_PLIES else _result(search)
        _label(game[:plies], slipped, result)
        for ply in range(plies):
            if wanted[ply] and (slips or ply >= opening):
                out[filled] = game[ply]
                filled += 1


@compiled
def _label(game, slipped, result):
    """Temporal differences, from the end. What follows a random move says nothing of before it."""
    later = float(result)
    for ply in range(len(game) - 1, -1, -1):
        sample, later, result = game[ply], -DISCOUNT * later, -result
        if abs(sample.score) < PROVEN:
            searched = np.tanh(sample.score / LOGIT / 2)
            later = searched if slipped[ply] else searched + LOOK_AHEAD * (later - searched)
        elif slipped[ply] or later * np.sign(sample.score) < 0.7:
            later = np.sign(sample.score) * (2 * SURE - 1)
        sample.target, sample.result = (1 + later) / 2, (1 + result) / 2


@compiled
def _duel(searches, networks, tables, pairs, nodes, seed):
    points = np.zeros(pairs)
    for game in range(2 * pairs):
        np.random.seed(seed * pairs + game // 2)
        for search in searches:
            _begin(search)
        ply = game % 2
        while True:
            mover = searches[ply % 2]
            result = _result(mover)
            if result != 2:
                break
            if ply - game % 2 < 4:
                move = mover.moves[np.random.randint(mover.choices)]
            else:
                _think(mover, networks[ply % 2], tables, nodes)
                move = mover.moves[0]
                if count(mover.own[0] | mover.other[0]) <= mover.table_pieces:
                    result = np.sign(mover.scores[0])
                    break
            for search in searches:
                _advance(search, move)
            ply += 1
        points[game // 2] += (1 + (-result if ply % 2 else result)) / 4
    return points
