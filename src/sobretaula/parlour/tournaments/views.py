"""A tournament as its club sees it."""

from collections.abc import Sequence
from typing import Any

from typing_extensions import TypedDict

from sobretaula.core.record import TimeControl
from sobretaula.parlour.api.fields import FeedView
from sobretaula.parlour.clubs.access import Visit
from sobretaula.parlour.clubs.club import Club, Role
from sobretaula.parlour.people.door import Request
from sobretaula.parlour.people.person import People
from sobretaula.parlour.tournaments import public_views, rounds, sign_up_views
from sobretaula.parlour.tournaments.model import Fixture, Round, Tournament
from sobretaula.parlour.tournaments.public_views import (
    PublicEntrant,
    PublicGame,
    RoundFacts,
    TournamentFacts,
)
from sobretaula.parlour.tournaments.sign_up_views import SignUpLine
from sobretaula.parlour.tournaments.stored import StoredTournament


class EntrantView(PublicEntrant):
    members: list[str]
    #: Whether any of its members has a device to play on.
    has_device: bool


class ClaimView(TypedDict):
    entrant: int
    places: Sequence[int]
    scores: Sequence[int] | None


class TournamentGame(PublicGame):
    table: str | None
    claim: ClaimView | None


class RoundView(RoundFacts):
    games: list[TournamentGame]


class TieView(TypedDict):
    entrants: Sequence[int]
    #: How many of them can go on.
    places: int


class TournamentYou(TypedDict):
    role: Role
    entrant: int | None


class SharedView(TournamentFacts):
    """The part that takes time to make, and is the same for everyone."""

    rules: dict[str, Any]
    clock: TimeControl | None
    minutes: int | None
    entrants: list[EntrantView]
    rounds: list[RoundView]
    #: Ties for the last places in the knockout, which the next round has to settle.
    ties: list[TieView]
    #: The most entrants, while people can sign up.
    sign_up: int | None


class TournamentView(FeedView, SharedView):
    id: str
    seq: int
    club: str
    public_code: str | None
    #: These two are for organisers.
    sign_up_code: str | None
    sign_ups: list[SignUpLine]
    #: The server's time, against which to read a round's `ends_at`.
    now: float
    you: TournamentYou


def shared_view(tournament: Tournament, club: Club, people: People) -> SharedView:
    plan, listed = tournament.plan, public_views.entrants(tournament, club.names(people))
    teams = [[club.by_id[m] for m in entrant.members] for entrant in tournament.entrants]
    return {
        **public_views.facts(tournament, club.name),
        "rules": plan.rules,
        "clock": plan.clock,
        "minutes": plan.minutes,
        "entrants": [
            {
                **entrant,
                "members": [member.id for member in team],
                "has_device": any(people[member.person].has_device for member in team),
            }
            for entrant, team in zip(listed, teams, strict=True)
        ],
        "rounds": [_round(tournament, each) for each in tournament.rounds],
        "ties": [{"entrants": e, "places": n} for e, n in rounds.ties_to_settle(tournament)],
        "sign_up": plan.sign_up,
    }


def tournament_view(
    stored: StoredTournament,
    shared: SharedView,
    visit: Visit,
    waiting: Sequence[Request],
    now: float,
    history: str,
) -> TournamentView:
    """`waiting` are the sign-ups that the reader may see."""
    tournament, club = stored.tournament, visit.club
    role, own = club.role(visit.key), club.member_of(visit.key)
    return {
        **shared,
        "history": history,
        "id": stored.id,
        "seq": stored.seq,
        "club": stored.club,
        "public_code": stored.public_code or None,
        "sign_up_code": tournament.sign_up_code if role == "organiser" else None,
        "sign_ups": sign_up_views.lines(waiting, tournament, visit),
        "now": now,
        "you": {
            "role": role,
            "entrant": tournament.entrant_of(club.aliases(own.id if own else None)),
        },
    }


def _round(tournament: Tournament, of_round: Round) -> RoundView:
    games: list[TournamentGame] = [
        {**public_views.game_view(tournament, of_round, g), "table": g.table, "claim": _claim(g)}
        for g in of_round.games
    ]
    return {**public_views.round_facts(of_round), "games": games}


def _claim(game: Fixture) -> ClaimView | None:
    if (claim := game.claim) is None:
        return None
    return {"entrant": claim.entrant, "places": claim.places, "scores": claim.scores}
