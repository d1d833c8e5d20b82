"""A knockout bracket. One entrant goes through from each table."""

from collections.abc import Sequence

from sobretaula.parlour.tournaments.pairing.history import Group


def bracket(lines: Sequence[int | None], table_size: int) -> list[Group]:
    """The tables of a round, best line first. A table of one is a bye.

    A line is one path through the bracket. It begins with a seed, and passes to whoever beats
    that seed. It is None once its entrant has left.

    >>> bracket([0, 1, 2, 3, 4, 5], 2)
    [(0,), (1,), (2, 5), (3, 4)]
    """
    count = _tables(len(lines), table_size)
    tables: list[list[int]] = [[] for _ in range(count)]
    for seed, entrant in enumerate(lines):
        if entrant is not None:
            tables[snake(seed, count)].append(entrant)
    return [tuple(table) for table in tables]


def snake(seed: int, count: int) -> int:
    """Where a seed goes when they are dealt to so many places, there and back.

    >>> [snake(seed, 3) for seed in range(8)]
    [0, 1, 2, 2, 1, 0, 0, 1]
    """
    lap, place = divmod(seed, count)
    return count - 1 - place if lap % 2 else place


def rounds_for(lines: int, table_size: int) -> int:
    return 0 if lines < 2 else 1 + rounds_for(_tables(lines, table_size), table_size)


def _tables(lines: int, table_size: int) -> int:
    """Tables of two give all their byes in the first round. Larger tables need none."""
    if table_size == 2:
        return 1 << ((lines - 1).bit_length() - 1)
    return -(-lines // table_size)
