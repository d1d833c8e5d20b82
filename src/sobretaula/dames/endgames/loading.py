"""Finding the tables for a set of rules, and having them built when they are not there."""

import logging
import os
import threading
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import cast

import numpy as np

from sobretaula.core.background import run_in_background
from sobretaula.core.checks import check_range
from sobretaula.core.endgames import Progress
from sobretaula.core.errors import ConflictError, UnavailableError
from sobretaula.dames.bits import count
from sobretaula.dames.endgames import building
from sobretaula.dames.endgames.index import MAX_PIECES, size_of
from sobretaula.dames.endgames.results import result_of
from sobretaula.dames.endgames.retrograde import MAX_DISTANCE
from sobretaula.dames.endgames.tables import FEW_PIECES, Tables, files_of, path_of
from sobretaula.dames.flags import AUTOMATIC_DRAWS, FEW_PIECES_DRAW, PLAY, QUIET_PLIES_SHIFT
from sobretaula.dames.generator import MAX_MOVES
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.dames.state import State

PIECES = range(2, MAX_PIECES + 1)
USUAL_PIECES = 5

#: Once the cache has so many of the usual tables, only a preset gets more without asking.
_MAX_USUAL_FILES = 8
_MAX_HELD = 8
_held: dict[int, Tables] = {}
_holding = threading.Lock()
_building = threading.Lock()
#: The rules whose usual tables this process has found that it cannot build.
_given_up: set[int] = set()

log = logging.getLogger(__name__)


def probe(state: State) -> int | None:
    """1, 0 or -1 for the player to move with best play, ignoring the move-count draws.

    It is None outside the tables: above four pieces, unless larger ones have been built. The first
    call under some rules takes a few seconds, to build the tables of four.

    >>> probe(State.from_fen("B:WK1:BK4,K8,K12"))
    1
    """
    own, other, queens, side = state.position
    pieces, flags = count(own | other), flags_of(state.rules)
    if not other:
        return 1
    tables = _at_least(flags, pieces)
    if tables is None and pieces <= FEW_PIECES:
        tables = _finish(_build(flags, FEW_PIECES))
    if tables is None:
        return None
    moves = state.moves()
    results = [probe(state.play(move)) or 0 for move in moves if move.is_huff]
    if len(results) < len(moves) or not results:
        spare = np.empty(MAX_MOVES, np.int64)
        result = result_of(tables.entries, own, other, queens, side, flags, spare, 0)
        results.append((result > 0) - (result < 0))
    return max(results)


def build(rules: Rules, pieces: int = FEW_PIECES, progress: Progress | None = None) -> Path:
    """Put the tables in the cache, and give their file. What is whole or half built is kept."""
    check_range("pieces", pieces, PIECES)
    flags, total = flags_of(rules), size_of(pieces)
    tables = _at_least(flags, pieces)
    if tables is None or not path_of(flags, tables.pieces).exists():
        report = progress or (lambda done, total: None)
        tables = _finish(_build(flags, pieces), lambda share: report(int(share * total), total))
    if not path_of(flags, tables.pieces).exists():
        tables.save()  # It has just failed, and now the reason is wanted.
    return path_of(flags, tables.pieces)


def pieces_built(rules: Rules) -> int:
    """The pieces of the largest tables in the cache, or 0."""
    return max(
        (pieces for pieces in PIECES if path_of(flags_of(rules), pieces).exists()), default=0
    )


def for_play(rules: Rules) -> Tables | None:
    """The largest tables that are ready. It never waits for a build."""
    tables = _largest(flags_of(rules))
    if tables is None or tables.pieces < _pieces_wanted():
        prepare(rules)
    return tables


def prepare(rules: Rules) -> None:
    """Load or build the usual tables in the background, as far as ``SOBRETAULA_ENDGAMES`` allows.

    One set is built at a time. A request made meanwhile is dropped: the next move makes it again.
    """
    flags = flags_of(rules)
    held = _held.get(flags)
    wanted = min(_pieces_wanted(), FEW_PIECES) if flags in _given_up else _pieces_wanted()
    if (held.pieces if held else 0) < wanted and _building.acquire(blocking=False):
        run_in_background("endgames", _build_quietly(flags, wanted))


def flags_of(rules: Rules) -> int:
    """All of these rules that can change an entry. Rules that agree in it share their tables."""
    flags, plies = rules.flags & PLAY | AUTOMATIC_DRAWS, MAX_DISTANCE
    if rules.automatic_draws:
        flags |= rules.flags & FEW_PIECES_DRAW
        plies = min(plies, rules.flags >> QUIET_PLIES_SHIFT)
    return flags | plies << QUIET_PLIES_SHIFT


def _pieces_wanted() -> int:
    setting = os.environ.get("SOBRETAULA_ENDGAMES", "").lower()
    if setting in ("off", "0", "false", "no"):
        return 0
    return FEW_PIECES if setting == str(FEW_PIECES) else USUAL_PIECES


def _build_quietly(flags: int, pieces: int) -> Generator[float, None, None]:
    try:
        if not _at_least(flags, FEW_PIECES):
            yield from _build(flags, FEW_PIECES)
        if _at_least(flags, pieces):
            return
        is_preset = flags in map(flags_of, PRESETS.values())
        if is_preset or len(files_of(pieces)) < _MAX_USUAL_FILES:
            yield from _build(flags, pieces)
        else:
            _given_up.add(flags)
    except ConflictError:
        pass  # Another process is building, and a later move will ask again.
    except (OSError, UnavailableError) as error:
        log.info("The endgame tables stay at %d pieces: %s", FEW_PIECES, error)
        _given_up.add(flags)
    finally:
        _building.release()


def _build(flags: int, pieces: int) -> building.Building:
    tables = yield from building.build(flags, pieces)
    if pieces <= FEW_PIECES:
        with suppress(OSError):  # They then last as long as the program.
            tables.save()
    return _hold(tables)


def _finish(steps: building.Building, report: Callable[[float], object] = float) -> Tables:
    with closing(steps):
        while True:
            try:
                report(next(steps))
            except StopIteration as end:
                return cast(Tables, end.value)


def _at_least(flags: int, pieces: int) -> Tables | None:
    tables = _held.get(flags)
    if tables is None or tables.pieces < pieces <= MAX_PIECES:
        tables = _largest(flags)
    return tables if tables and tables.pieces >= pieces else None


def _largest(flags: int) -> Tables | None:
    """Another process may have built larger tables than those held."""
    held = _held.get(flags)
    larger = (pieces for pieces in reversed(PIECES) if held is None or pieces > held.pieces)
    tables = next(filter(None, (Tables.load(flags, pieces) for pieces in larger)), held)
    return tables and _hold(tables)


def _hold(tables: Tables) -> Tables:
    with _holding:
        _held.pop(tables.flags, None)
        _held[tables.flags] = tables
        if len(_held) > _MAX_HELD:
            del _held[next(iter(_held))]
    return tables
