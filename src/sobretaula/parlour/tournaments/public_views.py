"""What anyone may be shown of a tournament: names, games and standings, and no ids."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.fields import System
from sobretaula.parlour.people.person import People
from sobretaula.parlour.tournaments import groups, leavers, ranking, rounds, scoring, tie_breaks
from sobretaula.parlour.tournaments.bracket_views import Bracket, bracket_view
from sobretaula.parlour.tournaments.model import BestOf, Decider, Fixture, Round, Tournament, Venue
from sobretaula.parlour.tournaments.tie_breaks import TieBreak


class PublicEntrant(TypedDict):
    names: list[str]
    #: The team's own.
    name: str | None
    present: bool
    #: From 1.
    group: int | None


class PublicGame(TypedDict):
    id: int
    #: Which table of the room, from 1.
    number: int
    group: int | None
    #: The first of them starts.
    entrants: Sequence[int]
    places: Sequence[int] | None
    scores: Sequence[int] | None
    #: What each entrant takes towards the standings.
    points: list[float] | None
    on: Venue
    decided_by: Decider | None
    absent: Sequence[int]
    #: The game before it in the same match.
    replays: int | None
    third_place: bool


class RoundFacts(TypedDict):
    byes: Sequence[int]
    knockout: bool
    play_off: bool
    #: Ties for a place in this round that were settled by lot, each in the order drawn.
    lots: Sequence[Sequence[int]]
    best_of: int
    started_at: float
    ends_at: float | None


class PublicRound(RoundFacts):
    games: list[PublicGame]


class TournamentStanding(TypedDict):
    entrant: int
    place: int
    points: float
    played: int
    won: int
    tie_breaks: Sequence[float]
    group: int | None
    group_place: int | None
    #: It left a league early, and its games count for nobody.
    struck_out: bool


class TournamentFacts(TypedDict):
    name: str
    club_name: str
    game: str
    system: System
    on: Venue
    table_size: int
    team_size: int
    legs: int
    groups: int | None
    final: int
    best_of: BestOf
    third_place: bool
    #: How many are still to be paired. A latecomer, a swap or a play-off may add some.
    rounds_left: int
    over: bool
    #: Best first.
    standings: list[TournamentStanding]
    #: What each of a standing's `tie_breaks` is.
    tie_breaks: Sequence[TieBreak]
    bye_points: float
    #: The winner and the leaver, for each game of a league that will never be paired.
    walkovers: Sequence[Sequence[int]]
    bracket: Bracket | None


class PublicTournament(TournamentFacts):
    entrants: list[PublicEntrant]
    rounds: list[PublicRound]


def public_view(tournament: Tournament, club: Club, people: People) -> PublicTournament:
    return {
        **facts(tournament, club.name),
        "entrants": entrants(tournament, club.names(people)),
        "rounds": [
            {**round_facts(each), "games": [game_view(tournament, each, g) for g in each.games]}
            for each in tournament.rounds
        ],
    }


def facts(tournament: Tournament, club_name: str) -> TournamentFacts:
    plan, group = tournament.plan, _groups(tournament)
    struck_out, walkovers = leavers.of(tournament)
    in_group = ranking.group_places(tournament) if group else {}
    return {
        "name": plan.name,
        "club_name": club_name,
        "game": plan.game,
        "system": plan.system,
        "on": plan.on,
        "table_size": plan.table_size,
        "team_size": tournament.team_size,
        "legs": plan.legs,
        "groups": groups.count(tournament) if plan.system == "groups" else None,
        "final": plan.final,
        "best_of": plan.best_of,
        "third_place": plan.third_place,
        "rounds_left": rounds.rounds_left(tournament),
        "over": rounds.is_over(tournament),
        "standings": [
            {
                "entrant": row.entrant,
                "place": row.place,
                "points": row.points,
                "played": row.played,
                "won": row.won,
                "tie_breaks": row.tie_breaks,
                "group": group.get(row.entrant),
                "group_place": in_group.get(row.entrant),
                "struck_out": row.entrant in struck_out,
            }
            for row in ranking.standings(tournament)
        ],
        "tie_breaks": tie_breaks.TIE_BREAKS[plan.system],
        "bye_points": scoring.bye_score(tournament) / scoring.POINT,
        "walkovers": walkovers,
        "bracket": bracket_view(tournament),
    }


def entrants(tournament: Tournament, names: Mapping[str, str]) -> list[PublicEntrant]:
    group = _groups(tournament)
    return [
        {
            "names": [names[member] for member in entrant.members],
            "name": entrant.name,
            "present": entrant.present,
            "group": group.get(number),
        }
        for number, entrant in enumerate(tournament.entrants)
    ]


def round_facts(of_round: Round) -> RoundFacts:
    return {
        "byes": of_round.byes,
        "knockout": of_round.bracket is not None,
        "play_off": of_round.play_off,
        "lots": of_round.lots,
        "best_of": of_round.best_of,
        "started_at": of_round.started_at,
        "ends_at": of_round.ends_at,
    }


def game_view(tournament: Tournament, of_round: Round, game: Fixture) -> PublicGame:
    taken, first = scoring.game_scores(game), game.entrants[0]
    return {
        "id": game.id,
        "number": game.number,
        "group": None if of_round.needs_winners else tournament.entrants[first].group,
        "entrants": game.entrants,
        "places": game.places,
        "scores": game.scores,
        "points": [taken[e] / scoring.POINT for e in game.entrants] if game.places else None,
        "on": game.on,
        "decided_by": game.decided_by,
        "absent": game.absent,
        "replays": game.replays,
        "third_place": first in of_round.third_place,
    }


def _groups(tournament: Tournament) -> dict[int, int]:
    return groups.of_entrants(tournament) if tournament.plan.system == "groups" else {}
