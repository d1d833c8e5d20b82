"""A tournament's games on screens: the tables that they are played at, and what they count for."""

from collections.abc import Sequence
from dataclasses import replace

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.game import Setup
from sobretaula.parlour.clubs.club import Club, Member
from sobretaula.parlour.clubs.places import ranked
from sobretaula.parlour.clubs.results import endings
from sobretaula.parlour.clubs.results.result import Facts, Player, Result
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Seat, Terms
from sobretaula.parlour.tournaments import notices, results
from sobretaula.parlour.tournaments.model import Fixture, Tournament
from sobretaula.parlour.tournaments.stored import StoredTournament


def fixture_of(tournament_id: str, game_id: int) -> str:
    """The id that links a game to its table. It is also the id of its result in the club."""
    return f"{tournament_id}-{game_id}"


def game_id_of(fixture: str) -> int:
    return int(fixture.rpartition("-")[2])


def with_tables(tournament: Tournament) -> Tournament:
    """Each open game on screens is given the id of a table, which is created afterwards."""
    if not tournament.rounds:
        return tournament
    games = tournament.rounds[-1].games
    bare = {g.id for g in games if g.on == "screens" and g.places is None and g.table is None}
    if not bare:
        return tournament
    named = (replace(game, table=tokens.new_id()) if game.id in bare else game for game in games)
    return tournament.with_round(-1, games=tuple(named))


def terms_for(stored: StoredTournament, game: Fixture, club: Club) -> Terms:
    """It has no host of its own, so organisers host it, and play for whoever has no device."""
    plan, members = stored.tournament.plan, club.by_id
    teams = [[members[m] for m in stored.tournament.entrants[e].members] for e in game.playing]
    played = catalog.game(plan.game)
    rules, players = played.for_teams(plan.rules, len(teams), len(teams[0]))
    seats: dict[int, Seat] = {}
    for team, numbers in zip(
        teams, played.teams(played.rules.from_options(rules), players), strict=True
    ):
        sitting = [team] if len(numbers) < len(team) else [[member] for member in team]
        seats |= {n: _seat(each) for n, each in zip(numbers, sitting, strict=True)}
    return Terms(
        game=plan.game,
        rules=rules,
        start=Setup(),
        seats=tuple(seats[number] for number in range(players)),
        clock=plan.clock,
        club=stored.club,
        fixture=fixture_of(stored.id, game.id),
    )


def after_table(tournament: Tournament, game: Fixture, table: Table | None) -> Tournament:
    """Take the result of a game's table. If the table was deleted, the game moves to a board."""
    if table is None:
        moved = tournament.with_game(replace(game, table=None, on="boards"))
        return notices.told(tournament, moved, "to_board")
    placed = dict(zip(game.playing, endings.places_at(table), strict=True))
    places = [placed.get(entrant, len(game.entrants)) for entrant in game.entrants]
    return results.enter(tournament, game.id, places, "table")


def result_of(
    stored: StoredTournament, game: Fixture, club: Club, table: Table | None, now: float
) -> Result | None:
    """A game's result for the club's standings, or None if it was not played."""
    if game.places is None or game.decided_by in ("walkover", "void"):
        return None
    teams = [stored.tournament.entrants[entrant].members for entrant in game.playing]
    facts = Facts(
        game=stored.tournament.plan.game,
        at=now,
        sides=tuple(tuple(Player(member=member) for member in team) for team in teams),
        places=ranked([game.placed[entrant] for entrant in game.playing]),
        unrated="unfinished" if game.decided_by == "time" else None,
    )
    if table:
        seen, seats = endings.of_table(table, club, now), endings.teams_at(table)
        sides = tuple(_seated(side, at) for side, at in zip(facts.sides, seats, strict=True))
        facts = replace(facts, sides=sides, scores=seen.scores, unrated=seen.unrated)
    return Result(
        id=fixture_of(stored.id, game.id),
        facts=facts,
        source="tournament",
        played_at=table.id if table else None,
        tournament=stored.id,
        review_due=bool(table and not facts.unrated),
    )


def _seated(side: Sequence[Player], seats: Sequence[int]) -> tuple[Player, ...]:
    """A seat that a team shares says nothing of any one member's skill."""
    if len(seats) != len(side):
        return tuple(side)
    return tuple(replace(player, seat=seat) for player, seat in zip(side, seats, strict=True))


def outcome_of(game: Fixture | None) -> object:
    """It differs when a game's result in the club must."""
    return (game.places, game.decided_by) if game and game.places else None


def revised(
    new: Result | None, by: str | None, note: str, now: float, old: Result | None
) -> Result | None:
    """A result that is taken back is void, and one that is corrected keeps what its table saw."""
    if old is None:
        return new
    if new is None:
        return old.corrected(now, by, note, void=True)
    was_unplayed = old.facts.unrated in ("unfinished", "no_moves")
    unrated = new.facts.unrated if was_unplayed else old.facts.unrated
    return old.corrected(now, by, note, places=new.facts.places, unrated=unrated, void=False)


def _seat(members: Sequence[Member]) -> Seat:
    person, *partners = (member.person for member in members)
    return Seat(person=person, partners=tuple(partners))
