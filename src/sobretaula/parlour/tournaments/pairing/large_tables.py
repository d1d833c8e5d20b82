"""A round of a Swiss or a league at tables of three or more.

No quick method is sure to find the best one. This searches for a round with no repeated meeting,
and then exchanges entrants for as long as that lessens repeats or brings like scores together.
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice, product

from sobretaula.parlour.tournaments.pairing.history import Group, History, Pairing
from sobretaula.parlour.tournaments.pairing.search import GaveUpError, Search, not_yet_met

_SEARCH_STEPS = 30_000
#: While a meeting is repeated, the search restarts this many times, divided by entrants squared.
_EFFORT = 6_000
_REPEAT = 2**60


def table_sizes(entrants: int, table_size: int) -> list[int]:
    """As even as can be. Only five at tables of four leave someone out.

    >>> table_sizes(10, 4), table_sizes(5, 4)
    ([4, 3, 3], [4])
    """
    tables = -(-entrants // table_size)
    size, larger = divmod(entrants, tables)
    if tables > 1 and size < min(table_size - 1, 3):
        return [table_size]
    return [size + 1] * larger + [size] * (tables - larger)


def pair(
    scores: Mapping[int, int], history: History, table_size: int, legs: int | None = None
) -> Pairing:
    """A league gives `legs` and equal scores: all that counts is who must still meet."""
    ranked = sorted(scores, key=lambda entrant: (-scores[entrant], entrant))
    sizes = table_sizes(len(ranked), table_size)
    byes = sorted(ranked, key=lambda e: (history.byes[e], scores[e], -e))[
        : len(ranked) - sum(sizes)
    ]
    ranked = [entrant for entrant in ranked if entrant not in byes]
    repeats = history.meetings
    if legs is not None:
        leg = min(min(repeats[pair] for pair in combinations(ranked, 2)) + 1, legs)
        repeats = Counter({pair: 1 for pair, count in repeats.items() if count >= leg})
    costs = {
        a: {b: repeats[a, b] ** 2 * _REPEAT + (scores[a] - scores[b]) ** 2 for b in ranked}
        for a in ranked
    }
    tables = _cheapest(_first_try(ranked, sizes, repeats), costs)
    rank = {entrant: place for place, entrant in enumerate(ranked)}
    tables = sorted((sorted(t, key=rank.__getitem__) for t in tables), key=lambda t: rank[t[0]])
    return Pairing([history.seated(table) for table in tables], byes)


def _first_try(ranked: list[int], sizes: list[int], repeats: Counter[Group]) -> list[list[int]]:
    with suppress(GaveUpError):
        for groups in Search(_SEARCH_STEPS).rounds(ranked, sizes, not_yet_met(ranked, repeats)):
            return [list(group) for group in groups]
    return _dealt(ranked, sizes)


def _dealt(entrants: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    queue = iter(entrants)
    return [list(islice(queue, size)) for size in sizes]


def _cheapest(tables: list[list[int]], costs: dict[int, dict[int, int]]) -> list[list[int]]:
    def total(tables: list[list[int]]) -> int:
        return sum(costs[a][b] for table in tables for a, b in combinations(table, 2))

    best, shuffler, entrants = _improved(tables, costs), random.Random(0), list(costs)
    for _ in range(min(_EFFORT // len(entrants) ** 2, len(entrants) * 2)):
        if total(best) < _REPEAT:
            break
        shuffler.shuffle(entrants)
        best = min(best, _improved(_dealt(entrants, [*map(len, tables)]), costs), key=total)
    return best


def _improved(tables: list[list[int]], costs: dict[int, dict[int, int]]) -> list[list[int]]:
    unsettled = set(range(len(tables)))
    while unsettled:
        looking, unsettled = unsettled, set()
        for i, j in combinations(range(len(tables)), 2):
            if (i in looking or j in looking) and _exchange(tables[i], tables[j], costs):
                unsettled |= {i, j}
    return tables


def _exchange(one: list[int], other: list[int], costs: dict[int, dict[int, int]]) -> bool:
    """Make the best exchange of two entrants between the tables, if any helps."""
    # What each would add by going to the other table, were nobody to leave it.
    change = {
        entrant: sum(map(costs[entrant].__getitem__, to))
        - sum(map(costs[entrant].__getitem__, own))
        for own, to in ((one, other), (other, one))
        for entrant in own
    }
    cost, a, b = min(
        (change[a] + change[b] - 2 * costs[a][b], a, b) for a, b in product(one, other)
    )
    if cost < 0:
        one[one.index(a)], other[other.index(b)] = b, a
    return cost < 0
