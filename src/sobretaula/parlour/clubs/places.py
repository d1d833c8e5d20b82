"""What the places of one game mean. A lower place is better, and equal places are a tie."""

from collections.abc import Sequence

from sobretaula.core.errors import SetupError
from sobretaula.locales import Message


def check_places(places: Sequence[int], sides: int) -> None:
    if len(places) != sides or not all(1 <= place <= sides for place in places):
        raise SetupError(Message("clubs.bad_places", count=sides))


def ranked(keys: Sequence[float]) -> tuple[int, ...]:
    """Places for things of which the lowest is best.

    >>> ranked([7, 2, 2, 9])
    (3, 1, 1, 4)
    """
    return tuple(1 + sum(other < key for other in keys) for key in keys)


def is_win(place: int, places: Sequence[int]) -> bool:
    """First, and ahead of someone: a draw is no win, and nor is a game played alone."""
    return place == min(places) < max(places)
