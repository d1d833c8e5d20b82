"""The facts of a game that has ended at a table or on a planilla."""

from collections.abc import Sequence
from dataclasses import replace

from sobretaula import catalog
from sobretaula.core.planilla import Planilla
from sobretaula.core.protocols import Outcome
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.places import ranked
from sobretaula.parlour.clubs.results.result import Facts, Player, Unrated
from sobretaula.parlour.people.person import Link
from sobretaula.parlour.tables.table import Table


def members_among(club: Club, links: Sequence[Link]) -> list[str | None]:
    """Who each player is in the club, even if they have left it. Nobody is two of them."""
    found: list[str | None] = []
    for link in links:
        member = club.ever_member(link.person)
        found.append(None if member is None or member.id in found else member.id)
    return found


def teams_at(table: Table) -> tuple[tuple[int, ...], ...]:
    replay = table.replay
    return replay.game.teams(replay.rules, replay.players)


def of_table(table: Table, club: Club, now: float) -> Facts:
    replay, seats, teams = table.replay, table.terms.seats, teams_at(table)
    assert replay.outcome is not None
    people = iter(_players(club, [Link(person=s.person, label=s.label) for s in seats if s.person]))
    players = [
        replace(next(people) if seat.person else Player(name=seat.label, bot=seat.bot), seat=number)
        for number, seat in enumerate(seats)
    ]
    scores = replay.game.scores(replay.state)
    return Facts(
        game=table.terms.game,
        at=now,
        sides=tuple(tuple(players[seat] for seat in team) for team in teams),
        places=places_at(table),
        scores=_full_scores(table.terms.game, replay.outcome, scores, replay.resigned),
        unrated=_unrated(table),
    )


def places_at(table: Table) -> tuple[int, ...]:
    """By team."""
    replay = table.replay
    assert replay.outcome is not None
    scores = replay.game.scores(replay.state)
    return _places(replay.outcome, teams_at(table), scores, replay.resigned)


def of_planilla(
    game: str, planilla: Planilla, columns: Sequence[Link], club: Club, now: float
) -> Facts:
    assert planilla.outcome is not None
    sides = [(player,) for player in _players(club, columns)]
    alone = [(seat,) for seat in range(len(sides))]
    return Facts(
        game=game,
        at=now,
        sides=tuple(sides),
        places=_places(planilla.outcome, alone, planilla.totals, ()),
        scores=_full_scores(game, planilla.outcome, planilla.totals, ()),
    )


def _players(club: Club, links: Sequence[Link]) -> list[Player]:
    guests = (club.guest_of(link) for link in links)
    return [
        Player(member=member, guest=None if member or not guest else guest.id)
        for member, guest in zip(members_among(club, links), guests, strict=True)
    ]


def _places(
    outcome: Outcome,
    teams: Sequence[tuple[int, ...]],
    scores: Sequence[int] | None,
    resigned: Sequence[int],
) -> tuple[int, ...]:
    """Winners, then the rest by their scores, then those who left, the earliest last."""

    def key(team: tuple[int, ...]) -> tuple[int, int]:
        if outcome.ranking:
            return 0, min(map(outcome.ranking.index, team))
        if team[0] in outcome.winners:
            return 0, 0
        if left := [resigned.index(seat) for seat in team if seat in resigned]:
            return 2, -min(left)
        return 1, -scores[team[0]] if scores and outcome.winners else 0

    keys = [key(team) for team in teams]
    return ranked([sorted(keys).index(each) for each in keys])


def _full_scores(
    game: str, outcome: Outcome, scores: Sequence[int] | None, resigned: Sequence[int]
) -> tuple[int | None, ...] | None:
    if scores is None or outcome.reason != catalog.game(game).full_score_ending:
        return None
    return tuple(None if seat in resigned else score for seat, score in enumerate(scores))


def _unrated(table: Table) -> Unrated | None:
    if table.is_practice:
        return "practice"
    if table.terms.hints:
        return "hints"
    people = [seat for seat in table.terms.seats if seat.bot is None]
    if len(people) > 1 and not any(made for made, _ in table.replay.moves_made):
        return "no_moves"
    counts = zip(table.terms.seats, table.replay.moves_made, strict=True)
    mostly_away = any(2 * chosen > made for seat, (made, chosen) in counts if seat.bot is None)
    return "stand_in" if mostly_away else None
