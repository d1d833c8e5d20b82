"""Finding the tables for a set of rules, and building them when they are not there.

Tables that count no moves answer `probe`. They serve play too, unless the rules draw a game
sooner than some win in them: then play has tables of its own, in which such a win is a draw.
"""

import os
import threading
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path
from typing import cast

import numpy as np

from sobretaula.core.background import run_in_background
from sobretaula.core.checks import check_range
from sobretaula.dames.bits import count
from sobretaula.dames.endgames.index import MAX_PIECES, look_up, size_of
from sobretaula.dames.endgames.retrograde import solve
from sobretaula.dames.endgames.tables import Tables, path_of
from sobretaula.dames.flags import FORZOSA, PLAY
from sobretaula.dames.rules import Rules
from sobretaula.dames.state import State

#: Told how many entries are done, and of how many.
Progress = Callable[[int, int], object]
#: A build, which yields those two numbers after each step.
Building = Generator[tuple[int, int], None, Tables]

USUAL_PIECES = 4
PIECES = range(2, MAX_PIECES + 1)

_MAX_HELD = 8
_held: dict[int, Tables] = {}
_holding = threading.Lock()
_building = threading.Lock()


def probe(state: State) -> int | None:
    """1, 0 or -1 for the player to move with best play, ignoring the move-count draws.

    It is None outside the tables: above four pieces, unless those of five have been built. The
    first call under some rules takes a few seconds, to build the tables of four.

    >>> probe(State.from_fen("B:WK1:BK4,K8,K12"))
    1
    """
    own, other, queens, side = state.position
    pieces, flags = count(own | other), state.rules.flags & PLAY
    if not other:
        return 1
    tables = _held_or_cached(flags) if pieces <= MAX_PIECES else None
    if pieces <= USUAL_PIECES and (tables is None or tables.pieces < pieces):
        tables = _finish(_build(flags, USUAL_PIECES, _save_if_possible))
    elif pieces == MAX_PIECES and tables and tables.pieces < pieces:
        tables = _hold(Tables.load(flags, pieces) or tables)
    if tables is None or tables.pieces < pieces:
        return None
    moves = state.moves()
    results = [probe(state.play(move)) or 0 for move in moves if move.is_huff]
    if len(results) < len(moves) or not results:
        results.append(int(np.sign(look_up(tables.entries, own, other, queens, side))))
    return max(results)


def build(rules: Rules, pieces: int = USUAL_PIECES, progress: Progress | None = None) -> Path:
    """Put in the cache all that these rules need, and give the file. What is whole is kept."""
    check_range("pieces", pieces, PIECES)
    tables = _finish(_build_for_play(rules, pieces, Tables.save), progress)
    return path_of(tables.flags, tables.pieces)


def for_play(rules: Rules) -> Tables | None:
    """The tables that a search may trust, if they are ready. It never waits for a build."""
    tables = _held_or_cached(rules.flags & PLAY)
    if tables and not tables.fit(rules.flags):
        tables = _held_or_cached(rules.flags & ~FORZOSA)
    if tables is None or tables.pieces < USUAL_PIECES:
        prepare(rules)
    return tables


def prepare(rules: Rules) -> None:
    """Load or build the usual tables in the background, unless ``SOBRETAULA_ENDGAMES=off``.

    One set is built at a time. A request made meanwhile is dropped: the next move makes it again.
    """
    wanted = os.environ.get("SOBRETAULA_ENDGAMES", "").lower() not in ("off", "0", "false", "no")
    if wanted and _building.acquire(blocking=False):
        run_in_background("endgames", _build_quietly(rules))


def _build_quietly(rules: Rules) -> Building:
    try:
        return (yield from _build_for_play(rules, USUAL_PIECES, _save_if_possible))
    finally:
        _building.release()


def _finish(building: Building, progress: Progress | None = None) -> Tables:
    while True:
        try:
            done, total = next(building)
        except StopIteration as end:
            return cast(Tables, end.value)
        if progress:
            progress(done, total)


def _build_for_play(rules: Rules, pieces: int, save: Callable[[Tables], None]) -> Building:
    tables = yield from _build(rules.flags & PLAY, pieces, save)
    if tables.fit(rules.flags):
        return tables
    return (yield from _build(rules.flags & ~FORZOSA, pieces, save))


def _build(flags: int, pieces: int, save: Callable[[Tables], None]) -> Building:
    known = _cached(flags)
    if known and known.pieces >= pieces:
        return _hold(known)
    entries, done = np.zeros(size_of(pieces), np.int8), 0
    if known:
        done = len(known.entries)
        entries[:done] = known.entries
    for more in solve(entries, pieces, flags, known.pieces if known else 0):
        done += more
        yield done, len(entries)
    tables = Tables.of(flags, pieces, entries)
    save(tables)
    return _hold(tables)


def _save_if_possible(tables: Tables) -> None:
    """With a cache that cannot be written, the tables last as long as the program."""
    with suppress(OSError):
        tables.save()


def _cached(flags: int) -> Tables | None:
    return next(filter(None, (Tables.load(flags, pieces) for pieces in reversed(PIECES))), None)


def _held_or_cached(flags: int) -> Tables | None:
    tables = _held.get(flags) or _cached(flags)
    return tables and _hold(tables)


def _hold(tables: Tables) -> Tables:
    with _holding:
        _held.pop(tables.flags, None)
        _held[tables.flags] = tables
        if len(_held) > _MAX_HELD:
            del _held[next(iter(_held))]
    return tables
