"""Who is in which group. Every other system has its entrants in one."""

from collections import Counter
from dataclasses import replace

from sobretaula.parlour.tournaments.model import Tournament
from sobretaula.parlour.tournaments.pairing.knockout import snake

_USUAL_SIZE = 4


def count(tournament: Tournament) -> int:
    if tournament.plan.system != "groups":
        return 1
    if tournament.rounds:
        return max(entrant.group or 1 for entrant in tournament.entrants)
    return tournament.plan.groups or max(round(len(tournament.present) / _USUAL_SIZE), 1)


def of_entrants(tournament: Tournament) -> dict[int, int]:
    """Each entrant's group, from 1. Until the first round, as it would be if that began now."""
    entrants = tournament.entrants
    if tournament.rounds:
        return {number: entrant.group or 1 for number, entrant in enumerate(entrants)}
    seeds = sorted(range(len(entrants)), key=lambda number: not entrants[number].present)
    groups = count(tournament)
    return {entrant: snake(seed, groups) + 1 for seed, entrant in enumerate(seeds)}


def members(tournament: Tournament) -> list[list[int]]:
    """The entrants of each group, with those who have left."""
    found: list[list[int]] = [[] for _ in range(count(tournament))]
    for entrant, group in sorted(of_entrants(tournament).items()):
        found[group - 1].append(entrant)
    return found


def fixed(tournament: Tournament) -> Tournament:
    """With each entrant's group written down, so that later changes move nobody."""
    if tournament.plan.system != "groups":
        return tournament
    group = of_entrants(tournament)
    entrants = (replace(each, group=group[n]) for n, each in enumerate(tournament.entrants))
    return replace(tournament, entrants=tuple(entrants))


def going_on(tournament: Tournament) -> int:
    """As planned; or two from each group, if so few signed up that nobody would be put out."""
    plan = tournament.plan
    is_open = plan.system == "groups" and plan.sign_up and not plan.groups and not tournament.rounds
    if is_open and len(tournament.present) <= plan.final:
        return min(2 * count(tournament), plan.final)
    return plan.final


def for_latecomer(tournament: Tournament) -> int | None:
    """The smallest group."""
    if tournament.plan.system != "groups" or not tournament.rounds:
        return None
    sizes = Counter(tournament.entrants[entrant].group for entrant in tournament.present)
    return min(range(1, count(tournament) + 1), key=sizes.__getitem__)
