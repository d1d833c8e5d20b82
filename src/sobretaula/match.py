"""Matches between bots, on any game. A bot is anything with ``choose(state)``.

>>> from sobretaula.match import RandomBot, play_match
>>> first, second = play_match("dames", [RandomBot(1), RandomBot(2)], games=10).standings
>>> first.games, first.wins == second.losses
(10, True)
"""

import math
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from sobretaula import catalog
from sobretaula.core.checks import check_range
from sobretaula.core.errors import SetupError
from sobretaula.core.game import Setup
from sobretaula.core.protocols import State
from sobretaula.core.rules import HouseRules
from sobretaula.locales import Message

__all__ = ["Estimate", "Match", "Played", "RandomBot", "Standing", "play_match"]

MAX_GAMES = 10**8
#: Far beyond any game that can end. It stops one whose rules have no automatic draw.
MAX_MOVES = 20_000

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Chooser(Protocol):
    def choose(self, state: Any) -> Any:
        """One of the state's moves, or its text."""


class RandomBot:
    """Plays any legal move: the weakest opponent worth measuring against."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose(self, state: State) -> Any:
        return self._random.choice(state.moves())


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure with its 95% interval. A format applies to all three numbers.

    >>> f"{Estimate.of_share(60, 100):.1%}"
    '60.0% (50.2% to 69.1%)'
    """

    value: float
    low: float
    high: float

    @classmethod
    def of_share(cls, points: float, games: int) -> "Estimate":
        """Wilson's interval, which holds near 0 and 1 too. Draws make it a little too wide."""
        share, pull = points / games, _Z_95**2 / games
        centre = (share + pull / 2) / (1 + pull)
        margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return cls(share, max(0.0, centre - margin), min(1.0, centre + margin))

    @classmethod
    def of_mean(cls, samples: Sequence[float]) -> "Estimate":
        """The normal interval of a mean, which wants a few dozen samples."""
        mean, count = statistics.fmean(samples), len(samples)
        margin = _Z_95 * statistics.stdev(samples) / math.sqrt(count) if count > 1 else math.inf
        return cls(mean, mean - margin, mean + margin)

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


@dataclass(frozen=True, slots=True)
class Played:
    """One finished game. `seats` and `scores` are in the order of the bots."""

    seats: tuple[int, ...]
    winners: tuple[int, ...]
    reason: str
    scores: tuple[int, ...] | None
    team_size: int = 1

    def share(self, bot: int) -> float:
        """Its team's part of the point, which the winning teams split, or all in a draw."""
        sharers = self.winners or self.seats
        return (self.seats[bot] in sharers) * self.team_size / len(sharers)


@dataclass(frozen=True, slots=True)
class Standing:
    """How one bot did. A shared win counts among the draws, and for its part of `share`."""

    games: int
    wins: int
    draws: int
    losses: int
    share: Estimate
    #: The mean final score, in a game that has points.
    score: Estimate | None


@dataclass(frozen=True, slots=True)
class Match:
    """The games of a match, and how long each bot took over a move, in seconds."""

    games: tuple[Played, ...]
    seconds_per_move: tuple[float, ...]

    @property
    def standings(self) -> tuple[Standing, ...]:
        """One for each bot, in the order given."""
        return tuple(map(self._standing, range(len(self.seconds_per_move))))

    def _standing(self, bot: int) -> Standing:
        shares = [game.share(bot) for game in self.games]
        scores = [game.scores[bot] for game in self.games if game.scores]
        games, wins, losses = len(shares), shares.count(1), shares.count(0)
        share = Estimate.of_share(math.fsum(shares), games)
        score = Estimate.of_mean(scores) if scores else None
        return Standing(games, wins, games - wins - losses, losses, share, score)


def play_match(
    game: str,
    bots: Sequence[Chooser],
    games: int = 100,
    *,
    rules: HouseRules | None = None,
    seed: int = 0,
    opening_plies: int = 0,
    progress: Callable[[Played], object] | None = None,
) -> Match:
    """Play `games` games, with a seat for each bot. `progress` is given each as it ends.

    The bots move one seat round after every game, so a multiple of their number is fairest.
    Each such round begins from one opening of `opening_plies` random moves: with two bots, that
    is a pair of games with colours swapped. `seed` fixes the dice and the openings.
    In a game of teams the bots keep their partners, who are those that they first sit with.
    """
    check_range("games", games, range(1, MAX_GAMES + 1))
    check_range("opening_plies", opening_plies, range(MAX_MOVES))
    played_game = catalog.game(game)
    rules = rules or played_game.rules()
    start = played_game.start(rules, len(bots), Setup())
    team_size = len(played_game.teams(rules, len(bots))[0])
    timed = [_Timed(bot) for bot in bots]
    played = []
    for number in range(games):
        round_number, shift = divmod(number, len(bots))
        if not shift:
            opening = _opening(start, opening_plies, random.Random(f"{seed}:open:{round_number}"))
        seats = tuple((bot + shift) % len(bots) for bot in range(len(bots)))
        seated = [timed[seats.index(seat)] for seat in range(len(bots))]
        end = _play_out(opening, seated, random.Random(f"{seed}:dice:{number}"))
        points = played_game.scores(end)
        scores = points and tuple(points[seat] for seat in seats)
        played.append(Played(seats, end.outcome.winners, end.outcome.reason, scores, team_size))
        if progress:
            progress(played[-1])
    return Match(tuple(played), tuple(bot.seconds / max(bot.moves, 1) for bot in timed))


@dataclass
class _Timed:
    bot: Chooser
    seconds: float = 0
    moves: int = 0

    def choose(self, state: State) -> Any:
        began = time.perf_counter()
        move = self.bot.choose(state)
        self.seconds += time.perf_counter() - began
        self.moves += 1
        return move


def _positions(state: Any, bots: Sequence[Chooser], dice: random.Random) -> Iterator[Any]:
    """The state after each move, and after a throw that ends the game."""
    while state.outcome is None:
        if state.dice_due:
            state = state.throw([dice.randint(1, 6) for _ in range(state.dice_due)])
            if state.outcome is None:
                continue
        else:
            state = state.play(bots[state.turn].choose(state))
        yield state


def _opening(state: Any, plies: int, chance: random.Random) -> Any:
    """The state after some random moves, stopping short of the end."""
    bots = [RandomBot(chance.getrandbits(64))] * state.players
    for _, reached in zip(range(plies), _positions(state, bots, chance), strict=False):
        if reached.outcome is None:
            state = reached
    return state


def _play_out(state: Any, bots: Sequence[Chooser], dice: random.Random) -> Any:
    for _, reached in zip(range(MAX_MOVES), _positions(state, bots, dice), strict=False):
        if reached.outcome is not None:
            return reached
    raise SetupError(Message("match.endless", moves=MAX_MOVES))
