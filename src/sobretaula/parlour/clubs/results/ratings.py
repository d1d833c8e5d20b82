"""Ratings, by the Bradley–Terry model, which takes teams, ties and any number of sides."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull


class Rating(NamedTuple):
    """The model's belief about someone's strength: its mean, and its standard deviation."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def points(self) -> int:
        """On a scale like Elo's: everyone starts at 1500, and 200 more wins three games in four."""
        return round(1500 + 30 * (self.mu - Rating().mu))

    @property
    def provisional(self) -> bool:
        """True for about the first five to ten games."""
        return self.sigma > 7

    def towards(self, other: "Rating", share: float) -> "Rating":
        return Rating(*(old + (new - old) * share for old, new in zip(self, other, strict=True)))


#: The ladder that every game counts for. Each game has one too, under its own name.
OVERALL = ""

#: By ladder, and then by member.
Ladders: TypeAlias = dict[str, dict[str, Rating]]


class RatedGame(NamedTuple):
    number: int
    game: str
    sides: Sequence[Sequence[str]]
    places: Sequence[int]


class RatingUpdate(NamedTuple):
    """A member's ratings after the result with this number."""

    number: int
    member: str
    in_game: Rating
    overall: Rating


def needed_for(ladders: Ladders, games: Iterable[RatedGame]) -> Ladders:
    """Only the ratings that these games use, which is far less to send to a worker."""
    part: Ladders = {}
    for game in games:
        for name in ladders.keys() & {game.game, OVERALL}:
            known = (m for side in game.sides for m in side if m in ladders[name])
            part.setdefault(name, {}).update({member: ladders[name][member] for member in known})
    return part


def rate(ladders: Ladders, games: Iterable[RatedGame]) -> tuple[Ladders, list[RatingUpdate]]:
    """The ladders after these games, and each step of the way."""
    ladders, steps = {name: dict(ladder) for name, ladder in ladders.items()}, []
    for number, game, sides, places in games:
        own, overall = ladders.setdefault(game, {}), ladders.setdefault(OVERALL, {})
        for ladder in (own, overall):
            ladder.update(after_game(ladder, sides, places))
        steps += [RatingUpdate(number, m, own[m], overall[m]) for side in sides for m in side]
    return ladders, steps


def after_game(
    ratings: Mapping[str, Rating], sides: Sequence[Sequence[str]], places: Sequence[int]
) -> dict[str, Rating]:
    """The new rating of each member of these sides, of which there are two or more."""
    model, size = _model(), max(map(len, sides))
    teams = []
    for side in sides:
        team = [ratings.get(member, Rating()) for member in side]
        # The model adds up a team, which would take two against one for a sure win.
        mean = Rating(fmean(each.mu for each in team), fmean(each.sigma for each in team))
        teams.append([model.rating(*each) for each in team + [mean] * (size - len(team))])
    rated = model.rate(teams, ranks=[float(place) for place in places])
    # The model plays a game against each rival. Their mean makes a large table count as one game.
    share = 1 / (len(sides) - 1)
    return {
        member: ratings.get(member, Rating()).towards(Rating(new.mu, new.sigma), share)
        for side, team in zip(sides, rated, strict=True)
        for member, new in zip(side, team, strict=False)
    }


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull()
