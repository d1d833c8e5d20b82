"""The standings of a tournament, and of each of its groups."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from sobretaula.parlour.clubs.places import is_win
from sobretaula.parlour.tournaments import groups, leavers, tie_breaks
from sobretaula.parlour.tournaments.model import Standing, Tournament
from sobretaula.parlour.tournaments.scoring import POINT, counted_games, scores

# How someone did in the knockout round that they went out in. A place there is its negative.
_PLAYING, _THIRD_PLACE, _ABSENT, _WAITING, _LEFT = 0, -1, -98, -99, -100


class Merit(NamedTuple):
    """What orders a league, a group or a Swiss. More is better."""

    #: False for a leaver whose games are struck out.
    counts: bool
    score: int
    tie_breaks: tuple[int, ...]


def merits(tournament: Tournament) -> dict[int, Merit]:
    total, struck_out = scores(tournament), leavers.of(tournament).struck_out
    breaks = tie_breaks.of(tournament, total)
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
