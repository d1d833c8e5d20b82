"""What becomes of the games of someone who leaves a league at tables of two.

If they had played under half of theirs, all are struck out. Otherwise the rest are walkovers.
"""

from collections import Counter
from itertools import permutations
from typing import NamedTuple

from sobretaula.parlour.tournaments import groups
from sobretaula.parlour.tournaments.model import Tournament


class Leavers(NamedTuple):
    struck_out: set[int]
    #: The winner and the leaver, for each game that will never be paired.
    walkovers: list[tuple[int, int]]


def of(tournament: Tournament) -> Leavers:
    plan, entrants, rounds = tournament.plan, tournament.entrants, tournament.scored_rounds
    found = Leavers(set(), [])
    applies = plan.all_play_all and plan.table_size == 2 and not tournament.announced
    if not applies or not rounds or len(tournament.present) == len(entrants):
        return found
    games = [game for each in rounds for game in each.games]
    met = Counter(pair for game in games for pair in permutations(game.entrants))
    paired = Counter(entrant for game in games for entrant in game.entrants)
    played = Counter(e for game in games if game.places and not game.absent for e in game.entrants)

    def left_early(entrant: int, rivals: list[int]) -> bool:
        """One who goes when it has nothing left to play changes nothing."""
        after = entrants[entrant].left_after
        if after < len(rounds):
            return True
        stayed = (e for e in rivals if entrants[e].present or entrants[e].left_after >= after)
        owes = any(met[entrant, rival] < plan.legs for rival in stayed)
        return owes and (plan.rounds is None or len(rounds) < plan.rounds)

    for group in groups.members(tournament):
        field = [entrant for entrant in group if entrants[entrant].present or paired[entrant]]
        # A league that is cut short has no room for every game.
        due = min(plan.legs * (len(field) - 1), plan.rounds or len(entrants) * plan.legs)
        gone = [
            entrant
            for entrant in group
            if not entrants[entrant].present
            and left_early(entrant, [rival for rival in field if rival != entrant])
        ]
        found.struck_out.update(e for e in gone if 2 * played[e] < due or not played[e])
        for winner in (entrant for entrant in field if entrant not in gone):
            owed = [
                (winner, leaver)
                for leaver in gone
                if leaver not in found.struck_out
                for _ in range(plan.legs - met[winner, leaver])
            ]
            found.walkovers.extend(owed[: max(due - paired[winner], 0)])
    return found
