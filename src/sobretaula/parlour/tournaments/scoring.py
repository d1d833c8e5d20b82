"""The points that games and byes give."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from sobretaula.parlour.tournaments import leavers
from sobretaula.parlour.tournaments.model import Fixture, Tournament

#: Scores are counted in parts of a point so small that ties are exact at tables of up to eight.
POINT = 840


class Duel(NamedTuple):
    entrant: int
    rival: int
    #: What the entrant takes from that rival.
    score: int


def duels(game: Fixture) -> Iterator[Duel]:
    placed = game.placed
    for entrant, rival in permutations(placed, 2):
        halves = (placed[entrant] <= placed[rival]) + (placed[entrant] < placed[rival])
        share = halves * POINT // (2 * (len(placed) - 1))
        yield Duel(entrant, rival, 0 if entrant in game.absent else share)


def game_scores(game: Fixture) -> Counter[int]:
    """The share of its rivals that each entrant finished ahead of, a tie counting half."""
    found: Counter[int] = Counter()
    for entrant, _, score in duels(game):
        found[entrant] += score
    return found


def bye_score(tournament: Tournament) -> int:
    return 0 if tournament.plan.all_play_all else POINT


def counted_games(tournament: Tournament) -> list[Fixture]:
    """Those that give points: without a leaver's that are struck out, and with its walkovers."""
    struck_out, walkovers = leavers.of(tournament)
    games = (game for each in tournament.scored_rounds for game in each.games if game.places)
    return [
        *(game for game in games if struck_out.isdisjoint(game.entrants)),
        *(
            Fixture(id=0, number=0, entrants=pair, on="boards", places=(1, 2), absent=pair[1:])
            for pair in walkovers
        ),
    ]


def scores(tournament: Tournament) -> Counter[int]:
    total: Counter[int] = Counter()
    for each in tournament.scored_rounds:
        total.update(dict.fromkeys(each.byes, bye_score(tournament)))
    for game in counted_games(tournament):
        total.update(game_scores(game))
    return total
