"""What a tournament is. It is stored as JSON, so fields are only added."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from sobretaula.core.errors import NotFoundError
from sobretaula.core.record import TimeControl
from sobretaula.locales import Message
from sobretaula.parlour.clubs.fields import System
from sobretaula.parlour.tournaments.pairing.history import Group, Pairing

Venue: TypeAlias = Literal["screens", "boards"]
BestOf: TypeAlias = Literal[1, 3, 5]
#: Who or what gave a game its result.
Decider: TypeAlias = Literal["table", "organiser", "players", "walkover", "time", "void"]
#: What can happen to a game that its players were waiting for, or playing.
Mishap: TypeAlias = Literal[
    "to_board", "to_screens", "swapped", "undone", "reopened", "absence", "decided", "ended"
]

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
    #: For one who has left, how many rounds it had seen through.
    left_after: int = 0
    #: The team's own name.
    name: str | None = None
    #: From 1. It is given when the first round is paired.
    group: int | None = None


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A result that one entrant has entered, and that a rival has yet to confirm."""

    entrant: int
    places: tuple[int, ...]
    scores: tuple[int, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class Fixture:
    """One game of a round, whether or not it has been played."""

    #: Never used again in its tournament, so a late result cannot land on another game.
    id: int
    #: Which table of the room it is played at, from 1.
    number: int
    entrants: Group
    on: Venue
    #: The id of its table, once a game on screens has been given one.
    table: str | None = None
    places: tuple[int, ...] | None = None
    #: Games won, pieces home or points. They are shown, and decide nothing.
    scores: tuple[int, ...] | None = None
    decided_by: Decider | None = None
    claim: Claim | None = None
    #: Those who did not show, or left. They come last and score nothing.
    absent: Group = ()
    #: The game before it in a match: one that was tied, or did not settle a best of three.
    replays: int | None = None
    #: The game as it was, while its result is void. Until then it is as if nobody had shown.
    voided: "Fixture | None" = None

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
    games: tuple[Fixture, ...]
    byes: Group = ()
    #: In a knockout round, who contends for each line of the next.
    bracket: tuple[Group, ...] | None = None
    #: The losing semi-finalists, if they play in this round.
    third_place: Group = ()
    #: Whether its games settle a tie for the last places in the knockout.
    play_off: bool = False
    #: Such ties that were settled by lot for this round, each in the order drawn.
    lots: tuple[Group, ...] = ()
    best_of: int = 1
    started_at: float
    ends_at: float | None = None

    @property
    def open_games(self) -> list[Fixture]:
        return [game for game in self.games if game.places is None]

    @property
    def needs_winners(self) -> bool:
        return self.bracket is not None or self.play_off

    @property
    def matches(self) -> list[list[Fixture]]:
        """Each game, followed by those that went on from it."""
        ending_in: dict[int | None, list[Fixture]] = {}
        for game in self.games:
            ending_in[game.id] = [*ending_in.pop(game.replays, ()), game]
        return list(ending_in.values())

    @property
    def winners(self) -> list[int | None]:
        """Who goes through on each line of the bracket, where that is known."""
        through = set(self.byes)
        through.update(entrant for match in self.matches for entrant in match[-1].leaders)
        return [next((e for e in line if e in through), None) for line in self.bracket or ()]


def wins_in(match: list[Fixture]) -> Counter[int]:
    return Counter(game.leaders[0] for game in match if len(game.leaders) == 1)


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
    #: How many groups. Without it, they are of about four.
    groups: int | None = None
    #: How many games make a knockout match.
    best_of: BestOf = 1
    third_place: bool = False
    #: Members to an entrant. Without it, as many as the first has.
    team_size: int | None = None
    #: While people can sign up by a link: the most entrants, counting those who wait.
    sign_up: int | None = None
    public: bool = False

    @property
    def all_play_all(self) -> bool:
        return self.system in ("league", "groups")


class Standing(NamedTuple):
    entrant: int
    #: Shared by those who are still tied after the tie-breaks.
    place: int
    points: float
    played: int
    won: int
    #: In the order of the system's `TIE_BREAKS`.
    tie_breaks: tuple[float, ...]


class Notice(NamedTuple):
    #: Rises with each mishap in the tournament, so that each is told once.
    number: int
    what: Mishap


@dataclass(frozen=True, kw_only=True)
class Tournament:
    plan: Plan
    entrants: tuple[Entrant, ...]
    rounds: tuple[Round, ...] = ()
    games_made: int = 0
    #: The rounds to come in a league at large tables, which are worked out together.
    schedule: tuple[Pairing, ...] = ()
    #: The final standings as version 0.1 announced them. They hold until a result changes.
    announced: tuple[Standing, ...] | None = None
    #: By entrant, the last thing that happened to its game since the round was paired.
    notices: dict[int, Notice] = field(default_factory=dict)
    notices_made: int = 0
    #: The code in the link by which people sign up, while the plan has one.
    sign_up_code: str | None = None

    @property
    def team_size(self) -> int:
        return self.plan.team_size or len(self.entrants[0].members)

    @property
    def present(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if entrant.present]

    @property
    def knockout_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.bracket is not None]

    @property
    def scored_rounds(self) -> list[Round]:
        """All but a play-off or a final, which settle places and give no points."""
        knockout = self.plan.system == "knockout"
        return [each for each in self.rounds if knockout or not each.needs_winners]

    def entrant_of(self, members: Set[str]) -> int | None:
        """The entrant that has any of these members; one that is present, if there is."""
        found = [n for n, each in enumerate(self.entrants) if not members.isdisjoint(each.members)]
        return max(found, key=lambda number: self.entrants[number].present, default=None)

    def games(self) -> Iterator[Fixture]:
        return (game for each in self.rounds for game in each.games)

    def find(self, game_id: int) -> tuple[int, Fixture]:
        """A game, after the index of its round."""
        for index, each in enumerate(self.rounds):
            for game in each.games:
                if game.id == game_id:
                    return index, game
        raise NotFoundError(Message("tournament.no_game"))

    def latest_game(self, entrant: int) -> Fixture | None:
        """Its latest game in the current round."""
        games = self.rounds[-1].games if self.rounds else ()
        return next((game for game in reversed(games) if entrant in game.entrants), None)

    def with_entrant(self, entrant: int, **changes: Any) -> Self:
        entrants = list(self.entrants)
        entrants[entrant] = replace(entrants[entrant], **changes)
        return replace(self, entrants=tuple(entrants))

    def with_round(self, index: int, **changes: Any) -> Self:
        rounds = list(self.rounds)
        rounds[index] = replace(rounds[index], **changes)
        return replace(self, rounds=tuple(rounds))

    def with_game(self, game: Fixture) -> Self:
        index, _ = self.find(game.id)
        games = (game if each.id == game.id else each for each in self.rounds[index].games)
        return self.with_round(index, games=tuple(games))

    def with_new_game(self, index: int, entrants: Group, number: int, **fields: Any) -> Self:
        fields = {"on": self.plan.on} | fields
        game = Fixture(id=self.games_made + 1, number=number, entrants=entrants, **fields)
        games = sorted((*self.rounds[index].games, game), key=lambda each: each.number)
        return replace(self.with_round(index, games=tuple(games)), games_made=game.id)

    def without_game(self, game_id: int) -> Self:
        index, _ = self.find(game_id)
        games = (game for game in self.rounds[index].games if game.id != game_id)
        return self.with_round(index, games=tuple(games))
