"""All that one search writes, in one record, so that compiled code passes a single pointer.

Scores are for the player to move. Beyond the evaluation's own range they are proven::

    WIN - n          the game is won in n plies
    TABLE_WIN - n    in n plies, a capture or a move of a man leaves an ending that is won
"""

import mmap
from typing import Any, TypeAlias

import numpy as np

from sobretaula.dames.bits import ZERO
from sobretaula.dames.endings import forzosa_count, is_quiet
from sobretaula.dames.engine.prefetch import prefetch
from sobretaula.dames.flags import HUFFING, MAX_QUIET_MOVES
from sobretaula.dames.generator import MAX_MOVES, after, inlined
from sobretaula.dames.huffing import after_huff, huffable_after

WIN, TABLE_WIN, PROVEN, INFINITY = 30_000, 20_000, 10_000, 32_000

MAX_PLY = 160
#: How many positions from before the search can matter to a repetition.
PAST = 2 * MAX_QUIET_MOVES
STACK = 8 * MAX_MOVES
#: Each slot of the transposition table is two words, so it takes at most 8 MB.
MAX_SLOTS = 2**19
#: How many evaluations are remembered: few enough to stay in the processor's cache.
EVALUATIONS = 2**15

LOWER_BOUND, UPPER_BOUND, EXACT = 1, 2, 3

SEARCH_STATE = np.dtype(
    [
        ("transpositions", "i8", (2 * MAX_SLOTS,)),
        ("evaluations", "i8", (EVALUATIONS,)),
        # Set before a search.
        ("slots", "i8"),
        ("age", "i8"),
        ("flags", "i8"),
        ("table_pieces", "i8"),
        ("max_nodes", "i8"),
        ("nodes", "i8"),
        # The position at each ply of the line being searched.
        *((name, "i8", (MAX_PLY,)) for name in ("own", "other", "queens", "side")),
        *((name, "i8", (MAX_PLY,)) for name in ("quiet", "forzosa", "huffable")),
        ("keys", "i8", (PAST + MAX_PLY,)),
        # The moves of those positions, and where each list ends.
        ("stack", "i8", (STACK,)),
        ("stack_end", "i8", (MAX_PLY,)),
        # What has refuted other moves, by side, origin and destination.
        ("history", "i2", (2, 4096)),
        # The moves to choose from, best first after a search.
        ("choices", "i8"),
        ("moves", "i8", (MAX_MOVES,)),
        ("scores", "i8", (MAX_MOVES,)),
    ],
    align=True,
)
#: One record of `SEARCH_STATE`.
SearchState: TypeAlias = Any


def new_search_state(slots: int) -> SearchState:
    """Its pages are mapped, so they cost nothing until used and are given back when it goes."""
    state = np.frombuffer(
        mmap.mmap(-1, SEARCH_STATE.itemsize, access=mmap.ACCESS_COPY), SEARCH_STATE
    )[0]
    state["slots"] = slots
    return state


@inlined
def key_of(own: int, other: int, queens: int, side: int) -> int:
    """A hash of the position."""
    key = (own | queens << 35) * 0x2545F4914F6CDD1D
    key = (key ^ key >> 32 & 0xFFFFFFFF ^ (other | queens >> 29 << 35 | side << 41)) * (
        0x5851F42D4C957F2D
    )
    return key ^ key >> 32 & 0xFFFFFFFF


@inlined
def position_at(state: SearchState, ply: int) -> tuple[int, int, int, int]:
    at = np.uint64(ply)
    return state.own[at], state.other[at], state.queens[at], state.side[at]


@inlined
def _reach(
    state: SearchState, ply: int, own: int, other: int, queens: int, side: int,
    quiet: int, forzosa: int,
) -> None:  # fmt: skip
    at = np.uint64(ply)
    state.own[at], state.other[at], state.queens[at], state.side[at] = own, other, queens, side
    state.quiet[at] = quiet
    state.forzosa[at] = forzosa_count(forzosa, own, other, queens, state.flags)
    state.keys[np.uint64(PAST + ply)] = key_of(own, other, queens, side)


@inlined
def play(state: SearchState, ply: int, move: int) -> None:
    """Set up the next ply."""
    own, other, queens, side = position_at(state, ply)
    quiet = state.quiet[ply] + 1 if is_quiet(move, queens) else 0
    if state.flags & HUFFING:
        state.huffable[ply + 1] = huffable_after(
            own, other, queens, side, state.flags, move, state.stack, state.stack_end[ply]
        )
    own, other, queens = after(own, other, queens, side, move)
    _reach(state, ply + 1, own, other, queens, 1 - side, quiet, state.forzosa[ply])


@inlined
def huff(state: SearchState, ply: int, bit: int) -> None:
    """Set up the next ply, with the same player to move."""
    own, other, queens, side = position_at(state, ply)
    own, other, queens = after_huff(own, other, queens, bit)
    _reach(state, ply + 1, own, other, queens, side, ZERO, ZERO)
    state.huffable[ply + 1] = 0


@inlined
def repeats(state: SearchState, ply: int) -> bool:
    """Whether it stands for the third time, or is a circle in the search that could go on."""
    seen = False
    for back in range(4, min(state.quiet[ply], PAST) + 1, 2):
        if state.keys[PAST + ply - back] == state.keys[PAST + ply]:
            if seen or back < ply:
                return True
            seen = True
    return False


# The transposition table. A key may be in either slot of a pair; beside it is its entry:
#
#     bits 0-11 origin and destination of the best move    bits 12-13 bound    bits 14-21 depth
#     bits 22-29 age    bits 32-63 score, a proven one counted from this position


@inlined
def _pair(state: SearchState, key: int) -> int:
    word: int = (key & state.slots - 2) * 2
    return word


@inlined
def fetch_ahead(state: SearchState, ply: int, start: int, end: int) -> None:
    """Ask for what is remembered after each listed move, so that the search need not wait."""
    own, other, queens, side = position_at(state, ply)
    for index in range(start, end):
        key = key_of(*after(own, other, queens, side, state.stack[np.uint64(index)]), 1 - side)
        prefetch(state.transpositions, _pair(state, key))
        prefetch(state.evaluations, key % EVALUATIONS)


@inlined
def load_entry(state: SearchState, key: int, ply: int) -> tuple[int, int, int, int]:
    """The move, bound, depth and score stored for a key: all 0 if none is."""
    word = _pair(state, key)
    if state.transpositions[word] != key:
        word += 2
        if state.transpositions[word] != key:
            return 0, 0, 0, 0
    entry = state.transpositions[word + 1]
    score = entry >> 32
    score -= ply * ((score > PROVEN) - (score < -PROVEN))
    return entry & 4095, entry >> 12 & 3, entry >> 14 & 255, score


@inlined
def store_entry(
    state: SearchState, key: int, ply: int, move: int, bound: int, depth: int, score: int
) -> None:
    """The first slot of a pair keeps the deepest entry of this search; the second, the latest."""
    word, age = _pair(state, key), state.age & 255
    kept = state.transpositions[word + 1]
    if state.transpositions[word] != key and kept >> 22 & 255 == age and kept >> 14 & 255 > depth:
        word += 2
    score += ply * ((score > PROVEN) - (score < -PROVEN))
    state.transpositions[word] = key
    state.transpositions[word + 1] = (
        move & 4095 | bound << 12 | depth << 14 | age << 22 | score << 32
    )
