"""Points, tie-breaks and the standings of a tournament."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import Literal, NamedTuple, TypeAlias

from sobretaula.parlour.clubs.places import is_win
from sobretaula.parlour.tournaments.model import Game, System, Tournament

#: Scores are counted in parts of a point so small that ties are exact at tables of up to eight.
POINT = 840

_UNPLACED = -100

TieBreak: TypeAlias = Literal["buchholz", "between", "sonneborn_berger"]
TIE_BREAKS: dict[System, tuple[TieBreak, ...]] = {
    "swiss": ("buchholz",),
    "league": ("between", "sonneborn_berger"),
    "knockout": (),
}


class Standing(NamedTuple):
    entrant: int
    #: Shared by those who are still tied after the tie-breaks.
    place: int
    points: float
    played: int
    won: int
    #: In the order of the system's `TIE_BREAKS`.
    tie_breaks: tuple[float, ...]


def duels(game: Game) -> Iterator[tuple[int, int, int]]:
    """Each entrant, a rival, and the score that it takes from that rival."""
    placed = game.placed
    for entrant, rival in permutations(placed, 2):
        halves = (placed[entrant] <= placed[rival]) + (placed[entrant] < placed[rival])
        share = halves * POINT // (2 * (len(placed) - 1))
        yield entrant, rival, 0 if entrant in game.absent else share


def game_scores(game: Game) -> Counter[int]:
    """The share of its rivals that each entrant finished ahead of, a tie counting half."""
    found: Counter[int] = Counter()
    for entrant, _, score in duels(game):
        found[entrant] += score
    return found


def bye_score(tournament: Tournament) -> int:
    return 0 if tournament.plan.system == "league" else POINT


def scores(tournament: Tournament) -> Counter[int]:
    total: Counter[int] = Counter()
    for each in tournament.scored_rounds:
        total.update(dict.fromkeys(each.byes, bye_score(tournament)))
        for game in each.games:
            total.update(game_scores(game))
    return total


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. How far an entrant went in a knockout or a final counts before its points."""
    total, reached = scores(tournament), _knockout_progress(tournament)
    games = [game for each in tournament.scored_rounds for game in each.games if game.places]
    all_breaks = _tie_breaks(games, total)
    breaks = [all_breaks[name] for name in TIE_BREAKS[tournament.plan.system]]
    played = Counter(entrant for game in games for entrant in game.playing)
    won = Counter(e for g in games for e in g.leaders if is_win(g.placed[e], g.places or ()))
    keys = {
        e: (*reached[e], total[e], *(each[e] for each in breaks))
        for e in range(len(tournament.entrants))
    }
    rows: list[Standing] = []
    for rank, e in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
        place = rows[-1].place if rows and keys[rows[-1].entrant] == keys[e] else rank
        values = tuple(each[e] / POINT**2 for each in breaks)
        rows.append(Standing(e, place, total[e] / POINT, played[e], won[e], values))
    return rows


def _tie_breaks(games: list[Game], total: Counter[int]) -> dict[TieBreak, Counter[int]]:
    """In parts of `POINT` squared, which Sonneborn–Berger needs to stay exact."""
    found: dict[TieBreak, Counter[int]] = defaultdict(Counter)
    for game in games:
        for entrant, rival, score in duels(game):
            found["buchholz"][entrant] += total[rival] * POINT
            found["sonneborn_berger"][entrant] += total[rival] * score
            if total[entrant] == total[rival]:
                found["between"][entrant] += score * POINT
    return found


def _knockout_progress(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """The last knockout round that each entrant earned, and how well it did in that one."""
    reached: dict[int, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for number, each in enumerate(tournament.knockout_rounds, 1):
        for game in each.games:
            if game.replays is None:
                reached.update({e: (number, -game.placed.get(e, 0)) for e in game.entrants})
        for winner in each.winners:
            if winner is not None:  # Below all who play the next round, if it does not.
                reached[winner] = (number + 1, _UNPLACED + tournament.entrants[winner].present)
    return reached
