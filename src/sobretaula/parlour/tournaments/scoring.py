"""Points, tie-breaks and the standings of a tournament."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import permutations
from typing import Any, Literal, NamedTuple, TypeAlias

from sobretaula.parlour.clubs.places import is_win
from sobretaula.parlour.tournaments import groups, leavers
from sobretaula.parlour.tournaments.model import Game, Standing, System, Tournament

#: Scores are counted in parts of a point so small that ties are exact at tables of up to eight.
POINT = 840

TieBreak: TypeAlias = Literal["buchholz", "between", "sonneborn_berger"]
TIE_BREAKS: dict[System, tuple[TieBreak, ...]] = {
    "swiss": ("buchholz",),
    "league": ("between", "sonneborn_berger"),
    "groups": ("between", "sonneborn_berger"),
    "knockout": (),
}

# How someone did in the knockout round that they went out in. A place there is its negative.
_PLAYING, _THIRD_PLACE, _ABSENT, _WAITING, _LEFT = 0, -1, -98, -99, -100


class Duel(NamedTuple):
    entrant: int
    rival: int
    #: What the entrant takes from that rival.
    score: int


class Merit(NamedTuple):
    """What orders a league, a group or a Swiss. More is better."""

    #: False for a leaver whose games are struck out.
    counts: bool
    score: int
    #: In parts of `POINT` squared, which Sonneborn–Berger needs to stay exact.
    tie_breaks: tuple[int, ...]


def duels(game: Game) -> Iterator[Duel]:
    placed = game.placed
    for entrant, rival in permutations(placed, 2):
        halves = (placed[entrant] <= placed[rival]) + (placed[entrant] < placed[rival])
        share = halves * POINT // (2 * (len(placed) - 1))
        yield Duel(entrant, rival, 0 if entrant in game.absent else share)


def game_scores(game: Game) -> Counter[int]:
    """The share of its rivals that each entrant finished ahead of, a tie counting half."""
    found: Counter[int] = Counter()
    for entrant, _, score in duels(game):
        found[entrant] += score
    return found


def bye_score(tournament: Tournament) -> int:
    return 0 if tournament.plan.all_play_all else POINT


def counted_games(tournament: Tournament) -> list[Game]:
    """Those that give points: without a leaver's that are struck out, and with its walkovers."""
    struck_out, walkovers = leavers.of(tournament)
    games = (game for each in tournament.scored_rounds for game in each.games if game.places)
    return [
        *(game for game in games if struck_out.isdisjoint(game.entrants)),
        *(
            Game(id=0, number=0, entrants=pair, on="boards", places=(1, 2), absent=pair[1:])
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


def merits(tournament: Tournament) -> dict[int, Merit]:
    total, struck_out = scores(tournament), leavers.of(tournament).struck_out
    breaks = [_TIE_BREAKERS[name](tournament, total) for name in TIE_BREAKS[tournament.plan.system]]
    return {
        e: Merit(e not in struck_out, total[e], tuple(each[e] for each in breaks))
        for e in range(len(tournament.entrants))
    }


def averages(tournament: Tournament) -> dict[int, Fraction]:
    """Points per game, by which groups of different sizes are compared."""
    total = scores(tournament)
    games = Counter(entrant for game in counted_games(tournament) for entrant in game.entrants)
    return {e: Fraction(total[e], games[e] or 1) for e in range(len(tournament.entrants))}


def group_places(tournament: Tournament) -> dict[int, int]:
    """Each entrant's place in its own group, each group's best first."""
    merit, found = merits(tournament), dict[int, int]()
    for group in groups.members(tournament):
        found |= _places({entrant: merit[entrant] for entrant in group})
    return found


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. How far an entrant went in a knockout or a final counts before its points."""
    if tournament.announced:
        return list(tournament.announced)
    merit, reached = merits(tournament), _knockout_progress(tournament)
    keys: dict[int, Any] = {e: (reached[e], merit[e]) for e in merit}
    if tournament.plan.system == "groups":
        place, average = group_places(tournament), averages(tournament)
        keys = {e: (reached[e], merit[e].counts, -place[e], average[e]) for e in merit}
    games = counted_games(tournament)
    played = Counter(entrant for game in games for entrant in game.playing)
    won = Counter(e for g in games for e in g.leaders if is_win(g.placed[e], g.places or ()))
    return [
        Standing(
            entrant=e,
            place=place,
            points=merit[e].score / POINT,
            played=played[e],
            won=won[e],
            tie_breaks=tuple(value / POINT**2 for value in merit[e].tie_breaks),
        )
        for e, place in _places(keys).items()
    ]


def _places(keys: Mapping[int, Any]) -> dict[int, int]:
    """In order, the highest key first. Equal keys share a place."""
    first: dict[Any, int] = {}
    order = sorted(keys, key=keys.__getitem__, reverse=True)
    return {e: first.setdefault(keys[e], rank) for rank, e in enumerate(order, 1)}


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


_TIE_BREAKERS = {"buchholz": _buchholz, "between": _between, "sonneborn_berger": _sonneborn_berger}


def _knockout_progress(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """The last knockout round that each entrant earned, and how well it did in that one."""
    reached: dict[int, tuple[int, int]] = defaultdict(lambda: (0, 0))
    there = tournament.entrants
    for number, each in enumerate(tournament.knockout_rounds, 1):
        for match in each.matches:
            first, last = match[0], match[-1]
            if first.entrants[0] in each.third_place:
                reached.update(dict.fromkeys(last.leaders, (number - 1, _THIRD_PLACE)))
                continue
            for e in first.entrants:
                still_in = last.places is None and e in last.entrants
                level = _PLAYING if still_in else -max(first.placed[e], 2)
                reached[e] = number, _ABSENT if e in first.absent else level
        for winner in each.winners:
            if winner is not None:  # Below all who play the next round, if it does not.
                reached[winner] = number + 1, _WAITING if there[winner].present else _LEFT
    return reached
