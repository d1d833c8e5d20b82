"""A tournament: what is asked, and what is answered."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, cast

from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from sobretaula.core.record import TimeControl
from sobretaula.parlour.api.fields import FeedView
from sobretaula.parlour.clubs.access import Visit
from sobretaula.parlour.clubs.club import Role
from sobretaula.parlour.clubs.fields import (
    GameName,
    Number,
    Options,
    Places,
    Resendable,
    Team,
    Title,
)
from sobretaula.parlour.clubs.stored import StoredTournament
from sobretaula.parlour.tournaments import rounds, scoring
from sobretaula.parlour.tournaments.actions import FinalSize, Minutes, RoundCount
from sobretaula.parlour.tournaments.model import (
    MAX_ENTRANTS,
    MAX_TABLE_SIZE,
    Decider,
    Game,
    System,
    Tournament,
    Venue,
)
from sobretaula.parlour.tournaments.scoring import TieBreak


class NewTournament(Resendable):
    """Entrants are in order of seeding. Without `rules`, the club's house rules hold."""

    name: Title
    game: GameName
    system: System
    entrants: Annotated[list[Team], Field(max_length=MAX_ENTRANTS)]
    on: Venue
    rules: Options | None = None
    rounds: RoundCount | None = None
    table_size: Annotated[StrictInt, Field(ge=2, le=MAX_TABLE_SIZE)] = 2
    clock: TimeControl | None = None
    legs: Literal[1, 2] = 1
    final: FinalSize = 0
    minutes: Minutes | None = None


class NextRound(Resendable):
    """With `round`, it is refused unless that is the one to come."""

    round: Number | None = None


class GameResult(Resendable):
    places: Places


class EntrantView(TypedDict):
    members: list[str]
    names: list[str]
    present: bool
    #: Whether any of its members has a device to play on.
    has_device: bool


class ClaimView(TypedDict):
    entrant: int
    places: Sequence[int]


class TournamentGame(TypedDict):
    id: int
    #: Which table of the room, from 1.
    number: int
    #: The first of them starts.
    entrants: Sequence[int]
    places: Sequence[int] | None
    #: What each entrant scored.
    points: list[float] | None
    on: Venue
    table: str | None
    decided_by: Decider | None
    claim: ClaimView | None
    absent: Sequence[int]
    #: The drawn game that this one plays again.
    replays: int | None


class RoundView(TypedDict):
    games: list[TournamentGame]
    byes: Sequence[int]
    knockout: bool
    started_at: float
    ends_at: float | None


class TournamentStanding(TypedDict):
    entrant: int
    place: int
    points: float
    played: int
    won: int
    tie_breaks: Sequence[float]


class TournamentYou(TypedDict):
    role: Role
    entrant: int | None


class SharedView(TypedDict):
    """The part of the view that takes time to make, and is the same for everyone."""

    rounds: list[RoundView]
    #: How many are still to be paired. A league that is upset may need more.
    rounds_left: int
    over: bool
    #: Best first.
    standings: list[TournamentStanding]


class TournamentView(FeedView, SharedView):
    id: str
    seq: int
    club: str
    club_name: str
    name: str
    game: str
    system: System
    on: Venue
    rules: dict[str, Any]
    table_size: int
    legs: int
    final: int
    clock: TimeControl | None
    minutes: int | None
    entrants: list[EntrantView]
    #: What each of a standing's `tie_breaks` is.
    tie_breaks: Sequence[TieBreak]
    bye_points: float
    #: The server's time, against which to read a round's `ends_at`.
    now: float
    you: TournamentYou


def shared_view(tournament: Tournament) -> SharedView:
    return {
        "rounds": [
            {
                "games": [_game(game) for game in each.games],
                "byes": each.byes,
                "knockout": each.bracket is not None,
                "started_at": each.started_at,
                "ends_at": each.ends_at,
            }
            for each in tournament.rounds
        ],
        "rounds_left": rounds.rounds_left(tournament),
        "over": rounds.is_over(tournament),
        "standings": [
            cast(TournamentStanding, row._asdict()) for row in scoring.standings(tournament)
        ],
    }


def tournament_view(
    stored: StoredTournament, shared: SharedView, visit: Visit, now: float, history: str
) -> TournamentView:
    club, key, people = visit.club, visit.key, visit.people
    tournament, role, members = stored.tournament, club.role(key), club.by_id
    own = club.member_of(key)
    plan, teams = tournament.plan, [[members[m] for m in e.members] for e in tournament.entrants]
    return {
        **shared,
        "history": history,
        "id": stored.id,
        "seq": stored.seq,
        "club": stored.club,
        "club_name": club.name,
        "name": plan.name,
        "game": plan.game,
        "system": plan.system,
        "on": plan.on,
        "rules": plan.rules,
        "table_size": plan.table_size,
        "legs": plan.legs,
        "final": plan.final,
        "clock": plan.clock,
        "minutes": plan.minutes,
        "entrants": [
            {
                "members": [member.id for member in team],
                "names": [member.name(people) for member in team],
                "present": entrant.present,
                "has_device": any(people[member.person].has_device for member in team),
            }
            for entrant, team in zip(tournament.entrants, teams, strict=True)
        ],
        "tie_breaks": scoring.TIE_BREAKS[plan.system],
        "bye_points": scoring.bye_score(tournament) / scoring.POINT,
        "now": now,
        "you": {
            "role": role,
            "entrant": tournament.entrant_of(club.aliases(own.id if own else None)),
        },
    }


def _game(game: Game) -> TournamentGame:
    scores, claim = scoring.game_scores(game), game.claim
    return {
        "id": game.id,
        "number": game.number,
        "entrants": game.entrants,
        "places": game.places,
        "points": [scores[e] / scoring.POINT for e in game.entrants] if game.places else None,
        "on": game.on,
        "table": game.table,
        "decided_by": game.decided_by,
        "claim": {"entrant": claim.entrant, "places": claim.places} if claim else None,
        "absent": game.absent,
        "replays": game.replays,
    }
