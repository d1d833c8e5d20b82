"""Matches between bots, on any game. A bot is anything with ``choose(state)``.

>>> from sobretaula.match import RandomBot, play_match
>>> first, second = play_match("dames", [RandomBot(1), RandomBot(2)], games=10).standings
>>> first.games, first.wins == second.losses
(10, True)
"""

import random
import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from sobretaula import catalog
from sobretaula.core.checks import check_range
from sobretaula.core.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    InvalidMoveError,
    SetupError,
    quoted,
)
from sobretaula.core.game import Setup
from sobretaula.core.match_results import Estimate, Forfeit, Match, Played, RoundRobin, Standing
from sobretaula.core.protocols import State
from sobretaula.core.recording import GameFiles, Recorder
from sobretaula.core.rules import HouseRules
from sobretaula.locales import Message

__all__ = [
    "Estimate",
    "Forfeit",
    "ForfeitWarning",
    "Match",
    "Played",
    "RandomBot",
    "RoundRobin",
    "Standing",
    "play_match",
    "play_round_robin",
]

MAX_GAMES = 10**8
MAX_BOTS = 100
#: Far beyond any game that can end. It stops one whose rules have no automatic draw.
MAX_MOVES = 20_000


class ForfeitWarning(UserWarning):
    """A bot lost a game by an illegal move. It is given once a match, for the first."""


class Chooser(Protocol):
    def choose(self, state: Any) -> Any:
        """One of the state's moves, or its text."""


class RandomBot:
    """Plays any legal move: the weakest opponent worth measuring against."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose(self, state: State) -> Any:
        return self._random.choice(state.moves())


def play_match(
    game: str,
    bots: Sequence[Chooser],
    games: int = 100,
    *,
    rules: HouseRules | None = None,
    seed: int = 0,
    opening_plies: int = 0,
    progress: Callable[[Played], object] | None = None,
    save: str | PathLike[str] | None = None,
    names: Sequence[str] | None = None,
) -> Match:
    """Play `games` games, with a seat for each bot. `progress` is given each as it ends.

    The bots move one seat round after every game, so a multiple of their number is fairest.
    Each such round begins from one opening of `opening_plies` random moves: with two bots, that
    is a pair of games with colours swapped. `seed` fixes the dice and the openings.
    In a game of teams the bots keep their partners, who are those that they first sit with.
    A bot that answers with an illegal move resigns that game, which `Match.forfeits` then lists.

    `save` is a new folder, for a record of each game, or a new ``.pdn`` file. The bots are called
    by `names` there. Saved dice carry their proof, so they are not those of an unsaved match.
    """
    entrants = _entrants(bots, names)
    referee = _Referee(game, rules, len(bots), games, seed, opening_plies, progress, save)
    match = referee.match(entrants)
    _warn_of(match.forfeits)
    return match


def play_round_robin(
    game: str,
    bots: Sequence[Chooser],
    games: int = 100,
    *,
    rules: HouseRules | None = None,
    seed: int = 0,
    opening_plies: int = 0,
    progress: Callable[[Played], object] | None = None,
    save: str | PathLike[str] | None = None,
    names: Sequence[str] | None = None,
) -> RoundRobin:
    """A match of `games` games between every two bots, as `play_match` would play it.

    >>> league = play_round_robin("dames", [RandomBot(seed) for seed in range(3)], games=2)
    >>> list(league.matches), league.standings[0].games
    ([(0, 1), (0, 2), (1, 2)], 4)
    """
    check_range("bots", len(bots), range(2, MAX_BOTS + 1))
    entrants = _entrants(bots, names)
    referee = _Referee(game, rules, 2, games, seed, opening_plies, progress, save)
    pairs = combinations(range(len(bots)), 2)
    matches = {(a, b): referee.match([entrants[a], entrants[b]]) for a, b in pairs}
    seconds = tuple(_mean(entrant.timings) for entrant in entrants)
    league = RoundRobin(matches, seconds, tuple(entrant.name for entrant in entrants))
    _warn_of(league.forfeits)
    return league


def _warn_of(forfeits: Sequence[Forfeit]) -> None:
    if forfeits:
        warnings.warn(str(forfeits[0]), ForfeitWarning, stacklevel=3)


@dataclass
class _Timing:
    seconds: float = 0
    moves: int = 0


def _mean(timings: Sequence[_Timing]) -> float:
    return sum(each.seconds for each in timings) / max(sum(each.moves for each in timings), 1)


@dataclass
class _Entrant:
    """A bot with its name, and its thinking time in each of its matches."""

    bot: Chooser
    name: str
    timings: list[_Timing] = field(default_factory=list)

    def choose(self, state: State) -> Any:
        began = time.perf_counter()
        move = self.bot.choose(state)
        self.timings[-1].seconds += time.perf_counter() - began
        self.timings[-1].moves += 1
        return move


def _entrants(bots: Sequence[Chooser], names: Sequence[str] | None) -> list[_Entrant]:
    if names is None:
        names = [f"{type(bot).__name__} {number}" for number, bot in enumerate(bots, 1)]
    if len(names) != len(bots):
        raise SetupError(Message("match.name_count", bots=len(bots), names=len(names)))
    return list(map(_Entrant, bots, names))


class _Unrecorded:
    """Throws and plays as a `Recorder` does, with quicker dice and no events."""

    events = ()

    def __init__(self, dice: random.Random) -> None:
        self._dice = dice

    def throw(self, state: Any) -> Any:
        return state.throw([self._dice.randint(1, 6) for _ in range(state.dice_due)])

    def play(self, state: Any, move: Any) -> Any:
        return state.play(move)

    def resign(self, state: Any) -> Any:
        return state.resign(state.turn)

    def keep_only(self, events: int) -> None:
        """There are none to drop."""


class _Referee:
    """Plays matches on the terms that `play_match` describes."""

    def __init__(
        self,
        game: str,
        rules: HouseRules | None,
        players: int,
        games: int,
        seed: int,
        opening_plies: int,
        progress: Callable[[Played], object] | None,
        save: str | PathLike[str] | None,
    ) -> None:
        check_range("games", games, range(1, MAX_GAMES + 1))
        check_range("opening_plies", opening_plies, range(MAX_MOVES))
        self._game = catalog.game(game)
        rules = rules or self._game.rules()
        self._start = self._game.start(rules, players, Setup())
        self._team_size = len(self._game.teams(rules, players)[0])
        self._games, self._seed, self._opening_plies = games, seed, opening_plies
        self._progress, self._begun = progress, 0
        self._files = None if save is None else GameFiles(self._game, rules, Path(save))

    def match(self, entrants: Sequence[_Entrant]) -> Match:
        for entrant in entrants:
            entrant.timings.append(_Timing())
        played = []
        for number in range(self._games):
            played.append(self._play(number, entrants))
            if self._progress:
                self._progress(played[-1])
        seconds = tuple(_mean(entrant.timings[-1:]) for entrant in entrants)
        return Match(tuple(played), seconds, tuple(entrant.name for entrant in entrants))

    def _play(self, number: int, entrants: Sequence[_Entrant]) -> Played:
        self._begun += 1
        round_number, shift = divmod(number, len(entrants))
        seats = tuple((bot + shift) % len(entrants) for bot in range(len(entrants)))
        seated = [entrants[seats.index(seat)] for seat in range(len(entrants))]
        opening_seed, dice_seed = f"{self._seed}:open:{round_number}", f"{self._seed}:dice:{number}"
        chance = random.Random(opening_seed)
        opener = RandomBot(chance.getrandbits(64))
        if self._files:
            recorder = Recorder(opening_seed)
            opening = self._opening(opener, recorder)
            recorder.nonce = f"game-{number + 1}"
            end, forfeits = self._play_out(opening, seated, recorder)
            self._files.add(recorder, [entrant.name for entrant in seated])
        else:
            opening = self._opening(opener, _Unrecorded(chance))
            end, forfeits = self._play_out(opening, seated, _Unrecorded(random.Random(dice_seed)))
        points = self._game.scores(end)
        scores = points and tuple(points[seat] for seat in seats)
        outcome = end.outcome
        return Played(seats, outcome.winners, outcome.reason, scores, self._team_size, forfeits)

    def _opening(self, bot: Chooser, table: Recorder | _Unrecorded) -> Any:
        """The state after some random moves, stopping short of the end."""
        state, events = self._start, 0
        for _ in range(self._opening_plies):
            reached = _thrown(state, table)
            if reached.outcome is None:
                reached = table.play(reached, bot.choose(reached))
            if reached.outcome is not None:
                break
            state, events = reached, len(table.events)
        table.keep_only(events)
        return state

    def _play_out(
        self, state: Any, seated: Sequence[_Entrant], table: Recorder | _Unrecorded
    ) -> tuple[Any, tuple[Forfeit, ...]]:
        forfeits: list[Forfeit] = []
        for _ in range(MAX_MOVES):
            state = _thrown(state, table)
            if state.outcome is not None:
                return state, tuple(forfeits)
            seat = int(state.turn)
            move = seated[seat].choose(state)
            try:
                state = table.play(state, move)
            except (InvalidMoveError, IllegalMoveError, AmbiguousMoveError) as error:
                name = seated[seat].name
                forfeits.append(Forfeit(self._begun, name, seat, state, quoted(move), error.reason))
                state = table.resign(state)
        raise SetupError(Message("match.endless", moves=MAX_MOVES))


def _thrown(state: Any, table: Recorder | _Unrecorded) -> Any:
    """The state once a move is due, or the game is over."""
    while state.outcome is None and state.dice_due:
        state = table.throw(state)
    return state
