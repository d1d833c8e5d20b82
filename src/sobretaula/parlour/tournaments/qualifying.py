"""Who goes on to the knockout after a league, a Swiss or groups, and ties for its last places."""

import random
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from sobretaula.parlour.tournaments import groups, ranking
from sobretaula.parlour.tournaments.model import Tournament
from sobretaula.parlour.tournaments.pairing.history import Group


class Tie(NamedTuple):
    entrants: Group
    #: How many of them can go on.
    places: int


class Cut(NamedTuple):
    #: All who go on or still may, the best first.
    seeds: list[int]
    ties: list[Tie]


def cut(tournament: Tournament) -> Cut:
    """Of those present, after any play-offs."""
    seeds, level = on_merit(tournament, tournament.present)
    lasted, ties = _lasted(tournament), []
    for tie in level:
        needed = sorted((lasted[e] for e in tie.entrants), reverse=True)[tie.places - 1]
        seeds = [e for e in seeds if e not in tie.entrants or lasted[e] >= needed]
        still = tuple(e for e in tie.entrants if lasted[e] == needed)
        places = tie.places - sum(lasted[e] > needed for e in tie.entrants)
        if len(still) > places:
            ties.append(Tie(still, places))
    return Cut(seeds, ties)


def on_merit(tournament: Tournament, candidates: Collection[int]) -> Cut:
    """All the groups' winners come first, then the seconds, and so on, by points per game."""
    merit, average = ranking.merits(tournament), ranking.averages(tournament)
    key, level = dict[int, tuple[int, Fraction]](), list[set[int]]()
    for group in groups.members(tournament):
        ranked = sorted((e for e in group if e in candidates), key=merit.__getitem__, reverse=True)
        key |= {entrant: (rank, -average[entrant]) for rank, entrant in enumerate(ranked)}
        level += [{e for e in ranked if merit[e] == m} for m in {merit[e] for e in ranked}]
    order = sorted(key, key=lambda entrant: (key[entrant], entrant))
    size = tournament.plan.final
    if 0 < size < len(order) and key[order[size - 1]] == key[order[size]]:
        across = [each for each in level if any(key[e] == key[order[size]] for e in each)]
        level = [*(each for each in level if each not in across), set[int]().union(*across)]
    through = set(order[:size])
    ties = sorted(
        Tie(tuple(sorted(each)), len(each & through))
        for each in level
        if each & through and each - through
    )
    through.update(entrant for tie in ties for entrant in tie.entrants)
    return Cut([entrant for entrant in order if entrant in through], ties)


def by_lot(found: Cut, chance: random.Random) -> tuple[list[int], tuple[Group, ...]]:
    """Those who go on, and each tie in the order drawn."""
    lots = tuple(tuple(chance.sample(tie.entrants, len(tie.entrants))) for tie in found.ties)
    out = {e for tie, drawn in zip(found.ties, lots, strict=True) for e in drawn[tie.places :]}
    return [entrant for entrant in found.seeds if entrant not in out], lots


def play_off(found: Cut, chance: random.Random) -> tuple[list[Group], list[int]]:
    """Games whose losers are out, no more than are needed; and those drawn to wait."""
    games, waiting = list[Group](), list[int]()
    for entrants, places in found.ties:
        drawn = chance.sample(entrants, len(entrants))
        count = min(len(drawn) - places, len(drawn) // 2)
        games += [(drawn[2 * number], drawn[2 * number + 1]) for number in range(count)]
        waiting += drawn[2 * count :]
    return games, waiting


def _lasted(tournament: Tournament) -> list[int]:
    """For each entrant, how many rounds went by before it lost a play-off."""
    lasted = [len(tournament.rounds)] * len(tournament.entrants)
    for index, each in enumerate(tournament.rounds):
        for *_, last in each.matches if each.play_off else ():
            for loser in last.placed.keys() - last.leaders:
                lasted[loser] = index
    return lasted
