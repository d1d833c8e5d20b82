"""The results of matches between bots, with their margins of error. `match` exports them."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sobretaula.core.match_report import Report
from sobretaula.locales import Message

_Z_95 = statistics.NormalDist().inv_cdf(0.975)
FORFEITS_SHOWN = 3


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
class Forfeit:
    """An illegal move, with which a bot lost a game. It prints as a sentence and the board."""

    #: Counted from 1, through the whole match or round robin, as saved games are.
    game: int
    bot: str
    seat: int
    #: The state that the bot was given, and what it answered.
    state: Any
    move: str
    why: Message

    def tell(self) -> Message:
        return Message("match.forfeit", game=self.game, name=self.bot, move=self.move, why=self.why)

    def __str__(self) -> str:
        return f"{self.tell()}\n{self.state}"


@dataclass(frozen=True, slots=True)
class Played:
    """One finished game. `seats` and `scores` are in the order of the bots."""

    seats: tuple[int, ...]
    winners: tuple[int, ...]
    reason: str
    scores: tuple[int, ...] | None
    team_size: int = 1
    forfeits: tuple[Forfeit, ...] = ()

    def share(self, bot: int) -> float:
        """Its team's part of the point, which the winning teams split, or all in a draw."""
        if any(forfeit.seat == self.seats[bot] for forfeit in self.forfeits):
            return 0  # Even with no rival.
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


class _Results:
    """What a match and a round robin share. They print as a table, in a notebook too."""

    __slots__ = ()

    @property
    def forfeits(self: Any) -> tuple[Forfeit, ...]:
        return tuple(forfeit for game in self.games for forfeit in game.forfeits)

    def __repr__(self: Any) -> str:
        return _report(self).text()

    def _repr_html_(self: Any) -> str:
        return _report(self).html()


@dataclass(frozen=True, slots=True, repr=False)
class Match(_Results):
    """The games of a match, and how long each bot took over a move, in seconds."""

    games: tuple[Played, ...]
    seconds_per_move: tuple[float, ...]
    names: tuple[str, ...] = ()

    @property
    def standings(self) -> tuple[Standing, ...]:
        """One for each bot, in the order given."""
        bots = range(len(self.seconds_per_move))
        return tuple(_standing([(game, bot) for game in self.games]) for bot in bots)


@dataclass(frozen=True, slots=True, repr=False)
class RoundRobin(_Results):
    """A match between every two bots: ``matches[0, 2]`` is the first bot against the third."""

    matches: Mapping[tuple[int, int], Match]
    seconds_per_move: tuple[float, ...]
    names: tuple[str, ...] = ()

    @property
    def standings(self) -> tuple[Standing, ...]:
        """One for each bot, in the order given, over all its matches."""
        return tuple(_standing(self._games_of(bot)) for bot in range(len(self.seconds_per_move)))

    @property
    def games(self) -> tuple[Played, ...]:
        return tuple(game for match in self.matches.values() for game in match.games)

    def _games_of(self, bot: int) -> list[tuple[Played, int]]:
        own = ((pair, match) for pair, match in self.matches.items() if bot in pair)
        return [(game, pair.index(bot)) for pair, match in own for game in match.games]


def _standing(played: Sequence[tuple[Played, int]]) -> Standing:
    """A bot's standing from its games, each with the bot's number in that game's match."""
    shares = [game.share(bot) for game, bot in played]
    scores = [game.scores[bot] for game, bot in played if game.scores]
    games, wins, losses = len(shares), shares.count(1), shares.count(0)
    share = Estimate.of_share(math.fsum(shares), games)
    score = Estimate.of_mean(scores) if scores else None
    return Standing(games, wins, games - wins - losses, losses, share, score)


def _report(results: Match | RoundRobin) -> Report:
    standings, forfeits = results.standings, results.forfeits
    names = results.names or [f"Bot {number + 1}" for number in range(len(standings))]
    columns = {
        "bot": list(names),
        "results": [f"{s.wins}–{s.draws}–{s.losses}" for s in standings],
        "share": [f"{s.share:.1%}" for s in standings],
        "score": [f"{s.score:.1f}" for s in standings if s.score],
        "time": [f"{1000 * seconds:.1f}" for seconds in results.seconds_per_move],
    }
    headed = [[str(Message(f"match.column.{key}")), *c] for key, c in columns.items() if c]
    notes = [str(forfeit) for forfeit in forfeits[:FORFEITS_SHOWN]]
    if more := len(forfeits) - len(notes):
        notes.append(str(Message("match.more_forfeits", count=more)))
    title = str(Message("match.footnote", count=len(results.games)))
    return Report(title, list(zip(*headed, strict=True)), notes)
