"""What a tournament is. It is stored as JSON, so fields are only added."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

from sobretaula.core.errors import NotFoundError
from sobretaula.core.record import TimeControl
from sobretaula.locales import Message
from sobretaula.parlour.tournaments.pairing.history import Group

System: TypeAlias = Literal["league", "swiss", "knockout"]
Venue: TypeAlias = Literal["screens", "boards"]
#: Who or what gave a game its result.
Decider: TypeAlias = Literal["table", "organiser", "players", "walkover", "time"]

MAX_ENTRANTS = 400
MAX_LEAGUE_ENTRANTS = 64
MAX_SWISS_ROUNDS = 30
MAX_TABLE_SIZE = 8


@dataclass(frozen=True, kw_only=True)
class Entrant:
    """A member, or a team of them."""

    members: tuple[str, ...]
    #: One who has left is not paired, and can come back.
    present: bool = True


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A result that one entrant has entered, and that a rival has yet to confirm."""

    entrant: int
    places: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Game:
    #: Never used again in its tournament, so a late result cannot land on another game.
    id: int
    #: Which table of the room it is played at, from 1.
    number: int
    entrants: Group
    on: Venue
    #: The id of its table, once a game on screens has been given one.
    table: str | None = None
    places: tuple[int, ...] | None = None
    decided_by: Decider | None = None
    claim: Claim | None = None
    #: Those who did not show, or left. They come last and score nothing.
    absent: Group = ()
    #: The drawn knockout game that this one plays again.
    replays: int | None = None

    @property
    def playing(self) -> Group:
        return tuple(entrant for entrant in self.entrants if entrant not in self.absent)

    @property
    def placed(self) -> dict[int, int]:
        """Each entrant's place, or nothing while the game is open."""
        return dict(zip(self.entrants, self.places, strict=True)) if self.places else {}

    @property
    def leaders(self) -> Group:
        placed = self.placed
        return tuple(e for e in self.playing if placed and placed[e] == min(placed.values()))


@dataclass(frozen=True, kw_only=True)
class Round:
    games: tuple[Game, ...]
    byes: Group = ()
    #: In a knockout round, who contends for each line of the next.
    bracket: tuple[Group, ...] | None = None
    started_at: float
    ends_at: float | None = None

    @property
    def open_games(self) -> list[Game]:
        return [game for game in self.games if game.places is None]

    @property
    def winners(self) -> list[int | None]:
        """Who goes through on each line of the bracket, where that is known."""
        through = set(self.byes)
        through.update(game.leaders[0] for game in self.games if len(game.leaders) == 1)
        return [next((e for e in line if e in through), None) for line in self.bracket or ()]


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    game: str
    system: System
    on: Venue
    rules: dict[str, Any] = field(default_factory=dict)
    table_size: int = 2
    #: How many rounds come before any final. Without it, the system decides.
    rounds: int | None = None
    #: How many times each pair meets in a league.
    legs: int = 1
    #: How many of the best go on to a knockout.
    final: int = 0
    #: For the games on screens.
    clock: TimeControl | None = None
    #: The time limit of a round.
    minutes: int | None = None


@dataclass(frozen=True, kw_only=True)
class Tournament:
    plan: Plan
    entrants: tuple[Entrant, ...]
    rounds: tuple[Round, ...] = ()
    games_made: int = 0

    @property
    def present(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if entrant.present]

    @property
    def knockout_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.bracket is not None]

    @property
    def scored_rounds(self) -> list[Round]:
        """All but those of a final, which settles places and gives no points."""
        knockout = self.plan.system == "knockout"
        return [each for each in self.rounds if knockout or each.bracket is None]

    def entrant_of(self, members: Set[str]) -> int | None:
        """The entrant that has any of these members; one that is present, if there is."""
        found = [n for n, each in enumerate(self.entrants) if not members.isdisjoint(each.members)]
        return max(found, key=lambda number: self.entrants[number].present, default=None)

    def games(self) -> Iterator[Game]:
        return (game for each in self.rounds for game in each.games)

    def find(self, game_id: int) -> tuple[int, Game]:
        """A game, after the index of its round."""
        for index, each in enumerate(self.rounds):
            for game in each.games:
                if game.id == game_id:
                    return index, game
        raise NotFoundError(Message("tournament.no_game"))

    def with_round(self, index: int, **changes: Any) -> Self:
        rounds = list(self.rounds)
        rounds[index] = replace(rounds[index], **changes)
        return replace(self, rounds=tuple(rounds))

    def with_game(self, game: Game) -> Self:
        index, _ = self.find(game.id)
        games = (game if each.id == game.id else each for each in self.rounds[index].games)
        return self.with_round(index, games=tuple(games))

    def with_new_game(self, index: int, entrants: Group, number: int, **fields: Any) -> Self:
        fields = {"on": self.plan.on} | fields
        game = Game(id=self.games_made + 1, number=number, entrants=entrants, **fields)
        games = sorted((*self.rounds[index].games, game), key=lambda each: each.number)
        return replace(self.with_round(index, games=tuple(games)), games_made=game.id)

    def without_game(self, game_id: int) -> Self:
        index, _ = self.find(game_id)
        games = (game for game in self.rounds[index].games if game.id != game_id)
        return self.with_round(index, games=tuple(games))
