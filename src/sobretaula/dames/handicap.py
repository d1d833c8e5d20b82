"""A game at odds: the stronger player gives men."""

from sobretaula.core.setup import Handicap
from sobretaula.dames.fen import LETTERS


def opening_fen(handicap: Handicap, board: str) -> str:
    """The other seat begins without so many men of its front row.

    >>> opening_fen(Handicap(seat=0, size=2), "english")
    'B:B1-12:W23-32'
    """
    first, second = tuple(LETTERS[board])
    given = (0, handicap.size) if handicap.seat == 0 else (handicap.size, 0)
    return f"{first}:{first}1-{12 - given[0]}:{second}{21 + given[1]}-32"
