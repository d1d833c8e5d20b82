"""The rules that end a game, compiled, for `State` and search alike. Repetition is not here."""

from sobretaula.dames.bits import LONG_DIAGONAL, count
from sobretaula.dames.flags import (
    AUTOMATIC_DRAWS,
    BLOCKED_COUNTS,
    FEW_PIECES_DRAW,
    FORZOSA,
    QUIET_PLIES_SHIFT,
)
from sobretaula.dames.generator import captured_by, inlined, origin_of

FEW_PIECES_PLIES = 30
FORZOSA_PLIES = 24
NO_LIMIT = 1 << 40


@inlined
def result_when_stuck(own: int, other: int, queens: int, flags: int) -> int:
    """1, 0 or -1 for a player who has no move."""
    if not flags & BLOCKED_COUNTS:
        return -1
    lead = count(own) - count(other) or count(own & queens) - count(other & queens)
    return (lead > 0) - (lead < 0)


@inlined
def is_quiet(move: int, queens: int) -> bool:
    """Whether it captures nothing and moves no man."""
    return queens >> origin_of(move) & 1 != 0 and captured_by(move) == 0


@inlined
def quiet_limit(own_pieces: int, other_pieces: int, flags: int) -> int:
    """How many quiet plies in a row draw the game with so many pieces."""
    if not flags & AUTOMATIC_DRAWS:
        return NO_LIMIT
    limit = flags >> QUIET_PLIES_SHIFT
    if flags & FEW_PIECES_DRAW and own_pieces == other_pieces <= 2:
        return min(limit, FEW_PIECES_PLIES)
    return limit


@inlined
def forzosa_count(before: int, own: int, other: int, queens: int, flags: int) -> int:
    """How many positions the forzosa has lasted, this one included, given the count before it."""
    if not flags & FORZOSA or own | other != queens or count(own) * count(other) != 3:
        return 0
    three = own if count(own) == 3 else other
    return before + 1 if before or three & LONG_DIAGONAL else 0


@inlined
def plies_left(own: int, other: int, quiet: int, forzosa: int, flags: int) -> int:
    """How many more quiet plies it takes to draw the game: none, if it is drawn."""
    left = quiet_limit(count(own), count(other), flags) - quiet
    if forzosa and flags & AUTOMATIC_DRAWS:
        return min(left, FORZOSA_PLIES + 1 - forzosa)
    return left
