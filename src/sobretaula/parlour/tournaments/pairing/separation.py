"""Placing those who come out of groups in a bracket, so that group mates meet again late."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sobretaula.parlour.tournaments.pairing import knockout


def lines(seeds: Sequence[int], group: Mapping[int, int], table_size: int) -> list[int]:
    """The entrants in the order that `knockout.bracket` takes. `seeds` has the best first.

    >>> knockout.bracket(lines([0, 1, 2, 3], {0: 1, 1: 2, 2: 2, 3: 1}, 2), 2)
    [(0, 2), (1, 3)]
    """
    return _at_other_tables(_halved(seeds, group) if table_size == 2 else seeds, group, table_size)


def _halved(seeds: Sequence[int], group: Mapping[int, int]) -> list[int]:
    """Share out each group evenly between the bracket's halves, and so on within each half."""
    if len(seeds) <= 2:
        return list(seeds)
    side = _sides([group[entrant] for entrant in seeds])
    halves = [[e for seed, e in enumerate(seeds) if side[seed] == half] for half in (0, 1)]
    of_line = [knockout.snake(line, 2) for line in range(len(seeds))]
    if len(halves[0]) != of_line.count(0):
        halves.reverse()
    queues = [iter(_halved(half, group)) for half in halves]
    return [next(queues[half]) for half in of_line]


def _sides(groups: Sequence[int]) -> dict[int, int]:
    """A half for each seed. Seeds 0 and 1 are parted, and 2 and 3; and so are a group's, by twos.

    Each seed is parted from at most one of either kind, so no chain of them can contradict itself.
    """
    count = len(groups)
    parted = defaultdict(list, {seed: [seed ^ 1] for seed in range(count // 2 * 2)})
    single: dict[int, int] = {}
    for seed, group in enumerate(groups):
        if (mate := single.pop(group, None)) is None:
            single[group] = seed
        else:
            parted[seed].append(mate)
            parted[mate].append(seed)
    side: dict[int, int] = {}

    def place(seed: int, half: int) -> None:
        if seed not in side:
            side[seed] = half
            for other in parted[seed]:
                place(other, 1 - half)

    # With an odd number, these two decide whether the last bye goes to the right seed. A bye has
    # been earned, so for its sake the last seed may stay beside its group mate.
    last_bye, last = (1 << (count - 1).bit_length()) - count - 1, count - 1
    for seed in (*((last_bye, last) if count % 2 else ()), *range(count)):
        place(seed, knockout.snake(seed, 2))
    if count % 2:
        side[last] = knockout.snake(last, 2)
    return side


def _at_other_tables(seeds: Sequence[int], group: Mapping[int, int], size: int) -> list[int]:
    """Whoever would sit with a group mate changes places with the nearest seed that helps."""
    placed, tables = list(seeds), knockout.bracket(range(len(seeds)), size)
    table_of = {line: table for table in tables if len(table) > 1 for line in table}
    numbers = sorted(table_of)

    def mates(line: int) -> int:
        return sum(group[placed[other]] == group[placed[line]] for other in table_of[line])

    for line in reversed(numbers):
        for _, other in sorted((abs(other - line), other) for other in numbers):
            if mates(line) == 1:
                break
            before = mates(line) + mates(other)
            placed[line], placed[other] = placed[other], placed[line]
            if mates(line) + mates(other) >= before:
                placed[line], placed[other] = placed[other], placed[line]
    return placed
