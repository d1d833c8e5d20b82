"""A Swiss round at tables of two.

In order of weight: no meeting or bye is repeated; nobody starts, or goes second, three times
running or three times more; the bye goes to a lowest score; like scores meet; starts alternate; and
within a score, the top half meets the bottom half.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import combinations

from sobretaula.parlour.tournaments.pairing.history import Group, History, Pairing
from sobretaula.parlour.tournaments.pairing.matching import cheapest, cost_of
from sobretaula.parlour.tournaments.pairing.search import GaveUpError, Search, not_yet_met

#: The rival of whoever has the bye.
_NOBODY = -1
_LOOK_AHEAD_STEPS = 40_000


def pair(halves: Mapping[int, int], history: History, rounds_after: int) -> Pairing:
    """`halves` has the score, in half points, of each entrant who is present."""
    ranked = sorted(halves, key=lambda entrant: (-halves[entrant], entrant))
    costs = _costs(ranked, halves, history)
    repeats = history.meetings.copy()
    if len(ranked) % 2:
        for rank, entrant in enumerate(reversed(ranked)):
            byes = repeats[entrant, _NOBODY] = history.byes[entrant]
            costs[entrant, _NOBODY] = cost_of(byes**2, 0, halves[entrant], 0, 0, rank)
        ranked.append(_NOBODY)
    pairs = _avoid_dead_end(cheapest(ranked, costs), ranked, costs, repeats, rounds_after)
    # Where nothing else decides, the better ranked starts at every other table.
    games = [pair[:: -1 if table % 2 else 1] for table, pair in enumerate(pairs)]
    return Pairing(
        [history.seated(game) for game in games if _NOBODY not in game],
        [entrant for entrant, rival in pairs if rival == _NOBODY],
    )


def _costs(ranked: Sequence[int], halves: Mapping[int, int], history: History) -> dict[Group, int]:
    alike, starts = Counter(halves.values()), history.starts
    overdue = {entrant: history.overdue(entrant) for entrant in ranked}
    costs: dict[Group, int] = {}
    for (rank, a), (other_rank, b) in combinations(enumerate(ranked), 2):
        gap, apart = halves[a] - halves[b], other_rank - rank
        # If both are ahead in starts, or both behind, one of them will be further still.
        clash = min(abs(starts[a]), abs(starts[b])) if starts[a] * starts[b] > 0 else 0
        same_turn = history.started_last(a) == history.started_last(b)
        costs[a, b] = cost_of(
            history.meetings[a, b] ** 2,
            overdue[a] * overdue[b] > 0,
            0,
            gap**2,
            2 * clash + same_turn,
            apart if gap else abs(apart - alike[halves[a]] // 2),
        )
    return costs


def _avoid_dead_end(
    best: list[Group],
    ranked: Sequence[int],
    costs: Mapping[Group, int],
    repeats: Counter[Group],
    rounds_after: int,
) -> list[Group]:
    """With nearly as many rounds as rivals, the best round now can force a repeat later."""
    unmet = not_yet_met(ranked, repeats)
    fewest = min(map(len, unmet.values()))
    rounds_after = min(rounds_after, fewest - 1)
    # While everyone can still meet half of the others, a round exists (Dirac's theorem).
    if rounds_after <= 0 or 2 * (fewest - rounds_after) >= len(ranked):
        return best
    search = Search(_LOOK_AHEAD_STEPS)
    with suppress(GaveUpError):
        if search.can_go_on(best, unmet, rounds_after):
            return best
        others = search.rounds(ranked, [2] * len(best), unmet)
        for pairs in sorted(others, key=lambda pairs: sum(costs[pair] for pair in pairs)):
            if search.can_go_on(pairs, unmet, rounds_after):
                return pairs
    return best
