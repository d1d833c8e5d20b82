"""The final standings of a tournament as version 0.1 worked them out, from its stored JSON."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]


def standings(tournament: Json) -> list[list[Any]]:
    """Each row is an entrant, its place, points, games played and won, and tie-breaks."""
    system, rounds = tournament["plan"]["system"], tournament.get("rounds", [])
    scored = [each for each in rounds if system == "knockout" or "bracket" not in each]
    games = [game for each in scored for game in each["games"] if "places" in game]
    duels = [duel for game in games for duel in _duels(game)]
    byes = Counter(e for each in scored for e in each.get("byes", ()) if system != "league")
    total = defaultdict(Fraction, {entrant: Fraction(count) for entrant, count in byes.items()})
    for entrant, _, score in duels:
        total[entrant] += score
    buchholz, between, berger = (defaultdict[int, Fraction](Fraction) for _ in range(3))
    for entrant, rival, score in duels:
        buchholz[entrant] += total[rival]
        between[entrant] += score * (total[entrant] == total[rival])
        berger[entrant] += score * total[rival]
    breaks = {"swiss": [buchholz], "league": [between, berger], "knockout": []}[system]
    reached, entrants = _progress(tournament), range(len(tournament["entrants"]))
    keys = {e: (reached[e], total[e], *(each[e] for each in breaks)) for e in entrants}
    played = Counter(entrant for game in games for entrant in _playing(game))
    won = Counter(e for game in games if len(set(game["places"])) > 1 for e in _leaders(game))
    return [
        [
            e,
            1 + sum(key > keys[e] for key in keys.values()),
            float(total[e]),
            played[e],
            won[e],
            [float(each[e]) for each in breaks],
        ]
        for e in sorted(keys, key=keys.__getitem__, reverse=True)
    ]


def _placed(game: Json) -> dict[int, int]:
    return dict(zip(game["entrants"], game.get("places", ()), strict=False))


def _playing(game: Json) -> list[int]:
    return [entrant for entrant in game["entrants"] if entrant not in game.get("absent", ())]


def _leaders(game: Json) -> list[int]:
    placed = _placed(game)
    return [e for e in _playing(game) if placed and placed[e] == min(placed.values())]


def _duels(game: Json) -> list[tuple[int, int, Fraction]]:
    placed, playing = _placed(game), _playing(game)
    return [
        (e, rival, Fraction(halves * (e in playing), 2 * (len(placed) - 1)))
        for e, rival in permutations(placed, 2)
        for halves in [(placed[e] <= placed[rival]) + (placed[e] < placed[rival])]
    ]


def _progress(tournament: Json) -> dict[int, tuple[int, int]]:
    reached: dict[int, tuple[int, int]] = defaultdict(lambda: (0, 0))
    knockout = [each for each in tournament.get("rounds", []) if "bracket" in each]
    for number, each in enumerate(knockout, 1):
        through = [*each.get("byes", ())]
        for game in each["games"]:
            if "replays" not in game:
                reached |= {e: (number, -_placed(game).get(e, 0)) for e in game["entrants"]}
            through += leaders if len(leaders := _leaders(game)) == 1 else ()
        for winner in through:
            reached[winner] = number + 1, tournament["entrants"][winner].get("present", True) - 100
    return reached
