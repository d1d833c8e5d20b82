"""What orders entrants who have the same points."""

from collections import Counter
from typing import Literal, TypeAlias

from sobretaula.parlour.clubs.fields import System
from sobretaula.parlour.tournaments.model import Tournament
from sobretaula.parlour.tournaments.scoring import POINT, counted_games, duels

TieBreak: TypeAlias = Literal["buchholz", "between", "sonneborn_berger"]
TIE_BREAKS: dict[System, tuple[TieBreak, ...]] = {
    "swiss": ("buchholz",),
    "league": ("between", "sonneborn_berger"),
    "groups": ("between", "sonneborn_berger"),
    "knockout": (),
}


def of(tournament: Tournament, total: Counter[int]) -> list[Counter[int]]:
    """Each of its system's, in parts of `POINT` squared, in which they are all exact."""
    ways = {"buchholz": _buchholz, "between": _between, "sonneborn_berger": _sonneborn_berger}
    return [ways[name](tournament, total) for name in TIE_BREAKS[tournament.plan.system]]


def _between(tournament: Tournament, total: Counter[int]) -> Counter[int]:
    found: Counter[int] = Counter()
    for game in counted_games(tournament):
        for entrant, rival, score in duels(game):
            if total[entrant] == total[rival]:
                found[entrant] += score * POINT
    return found


def _sonneborn_berger(tournament: Tournament, total: Counter[int]) -> Counter[int]:
    found: Counter[int] = Counter()
    for game in counted_games(tournament):
        for entrant, rival, score in duels(game):
            found[entrant] += total[rival] * score
    return found


def _buchholz(tournament: Tournament, total: Counter[int]) -> Counter[int]:
    """The rivals' scores. In a round not played the rival is a dummy, with one's own score.

    After a walkover the dummy has no more than the rival who was due. Otherwise it has no more than
    half a point a round. Every round weighs as much as a full table.
    """
    rounds, adjusted = tournament.scored_rounds, _with_draws_after_leaving(tournament, total)
    full_table = (tournament.plan.table_size - 1) * POINT
    found: Counter[int] = Counter()
    for each in rounds:
        unpaired = set(range(len(tournament.entrants)))
        for game in each.games:
            unpaired.difference_update(game.entrants)
            for entrant, rival, _ in duels(game):
                worth = adjusted[rival]
                if entrant in game.absent or rival in game.absent:
                    worth = min(total[entrant], worth)
                found[entrant] += worth * full_table // (len(game.entrants) - 1)
        for entrant in unpaired:
            found[entrant] += min(total[entrant], len(rounds) * POINT // 2) * full_table
    return found


def _with_draws_after_leaving(tournament: Tournament, total: Counter[int]) -> Counter[int]:
    """Each round that an entrant was left out of counts as a draw, unless it played again later."""
    adjusted, gone = total.copy(), set(range(len(tournament.entrants)))
    for each in reversed(tournament.scored_rounds):
        gone.difference_update(each.byes, *(game.playing for game in each.games))
        left_out = gone.difference(*(game.absent for game in each.games))
        adjusted.update(dict.fromkeys(left_out, POINT // 2))
    return adjusted
