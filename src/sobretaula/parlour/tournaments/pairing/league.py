"""A league at tables of two: everyone meets everyone, `legs` times.

Left alone it follows the Berger tables. After a latecomer, a leaver or a swap, each round plays
as many of the games still owed as it can, those of the entrants with most left to play first.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from sobretaula.parlour.tournaments.pairing.history import Group, History, Pairing
from sobretaula.parlour.tournaments.pairing.matching import cheapest, cost_of


def owed(entrants: Sequence[int], history: History, legs: int) -> dict[Group, int]:
    """How many more times each pair must meet, for the pairs that must."""
    games = {pair: legs - history.meetings[pair] for pair in combinations(entrants, 2)}
    return {pair: count for pair, count in games.items() if count > 0}


def rounds_left(entrants: Sequence[int], history: History, legs: int, table_size: int) -> int:
    """The fewest rounds in which the games still owed could be played."""
    meetings = _per_entrant(owed(entrants, history, legs))
    if not meetings:
        return 0
    rivals = min(table_size, len(entrants)) - 1
    seats = len(meetings) // 2 * 2 if table_size == 2 else len(entrants)
    return max(-(-max(meetings.values()) // rivals), -(-meetings.total() // (seats * rivals)))


def pair(entrants: Sequence[int], history: History, legs: int) -> Pairing:
    games = owed(entrants, history, legs)
    left = _per_entrant(games)
    most = max(left.values())
    seed = {entrant: place for place, entrant in enumerate(entrants)}
    berger = {(a, b): _berger(len(entrants), seed[a], seed[b]) for a, b in games}
    # With the last two rounds of the first leg exchanged, nobody starts three times running.
    last = len(entrants) - 2 + len(entrants) % 2
    exchanged = {last: last - 1, last - 1: last} if last > 1 and len(entrants) % 2 == 0 else {}
    berger |= {
        pair: (exchanged.get(number, number), starts)
        for pair, (number, starts) in berger.items()
        if games[pair] > 1
    }
    costs: dict[Group, int] = {
        (a, b): cost_of(legs - count, 2 * most - left[a] - left[b], berger[a, b][0])
        for (a, b), count in games.items()
    }
    groups: list[Group] = []
    for a, b in cheapest(entrants, costs):
        if (a, b) in history.starter:
            a_starts = history.starter[a, b] == b
        elif history.overdue(a) != history.overdue(b):
            a_starts = history.overdue(a) < history.overdue(b)
        else:
            a_starts = berger[a, b][1]
        groups.append((a, b) if a_starts else (b, a))
    playing = {entrant for group in groups for entrant in group}
    return Pairing(groups, [entrant for entrant in entrants if entrant not in playing])


def _per_entrant(games: dict[Group, int]) -> Counter[int]:
    return Counter(entrant for pair, count in games.items() for entrant in pair * count)


def _berger(entrants: int, first: int, second: int) -> tuple[int, bool]:
    """The round in which a seed meets a later one, and whether it starts."""
    rounds = entrants - 1 + entrants % 2
    if second == rounds:  # The last of an even number meets whoever would have had the bye.
        return 2 * first % rounds, 2 * first < rounds
    return (first + second) % rounds, (first + second) % 2 == 1
