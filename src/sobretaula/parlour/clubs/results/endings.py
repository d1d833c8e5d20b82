"""The facts of a game that has ended at a table or on a planilla."""

from collections.abc import Sequence

from sobretaula.core.planilla import Planilla
from sobretaula.core.protocols import Outcome
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.places import ranked
from sobretaula.parlour.clubs.results.result import Facts, Player, Unrated
from sobretaula.parlour.tables.seating import same_name
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Seat

#: The ending in which every box of every sheet has been filled.
_FULL_SHEETS = "highest_total"


def members_at(club: Club, seats: Sequence[Seat]) -> list[str | None]:
    """Who each seat is in the club. Nobody is two seats."""
    found: list[str | None] = []
    for seat in seats:
        member = _member_at(club, seat)
        found.append(None if member in found else member)
    return found


def members_on(club: Club, names: Sequence[str], given: Sequence[str | None]) -> list[str | None]:
    """Who each name on a planilla is: the member it was given for, unless it is now another's."""
    found: list[str | None] = []
    for name, member in zip(names, given or [None] * len(names), strict=True):
        known = _named(club, name) or club.merges.get(member or "", member)
        found.append(None if known in found else known)
    return found


def teams_at(table: Table) -> tuple[tuple[int, ...], ...]:
    replay = table.replay
    return replay.game.teams(replay.rules, replay.players)


def of_table(table: Table, club: Club, now: float) -> Facts:
    replay, seats, teams = table.replay, table.terms.seats, teams_at(table)
    assert replay.outcome is not None
    players = [
        Player(member=member, name=None if member else seat.name, bot=seat.bot, seat=number)
        for number, (seat, member) in enumerate(zip(seats, members_at(club, seats), strict=True))
    ]
    scores = replay.game.scores(replay.state)
    return Facts(
        game=table.terms.game,
        at=now,
        sides=tuple(tuple(players[seat] for seat in team) for team in teams),
        places=places_at(table),
        scores=_full_sheet_scores(replay.outcome, scores, replay.resigned),
        unrated=_unrated(table),
    )


def places_at(table: Table) -> tuple[int, ...]:
    """By team."""
    replay = table.replay
    assert replay.outcome is not None
    scores = replay.game.scores(replay.state)
    return _places(replay.outcome, teams_at(table), scores, replay.resigned)


def of_planilla(game: str, planilla: Planilla, members: Sequence[str | None], now: float) -> Facts:
    assert planilla.outcome is not None
    sides = [
        (Player(member=member, name=None if member else name),)
        for member, name in zip(members, planilla.names, strict=True)
    ]
    alone = [(seat,) for seat in range(len(sides))]
    return Facts(
        game=game,
        at=now,
        sides=tuple(sides),
        places=_places(planilla.outcome, alone, planilla.totals, ()),
        scores=_full_sheet_scores(planilla.outcome, planilla.totals, ()),
    )


def _named(club: Club, name: str | None) -> str | None:
    """The member with this name, if there is just one."""
    found = [member.id for member in club.active if same_name(member.name, name)]
    return found[0] if len(found) == 1 else None


def _member_at(club: Club, seat: Seat) -> str | None:
    """The seat's person; or whom it was kept for; or who is playing at a member's screen."""
    holder = club.member_of(seat.person)
    if holder and seat.me:
        return holder.id
    if seat.member:
        return club.merges.get(seat.member, seat.member)
    return _named(club, seat.name) if holder else None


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


def _full_sheet_scores(
    outcome: Outcome, scores: Sequence[int] | None, resigned: Sequence[int]
) -> tuple[int | None, ...] | None:
    if scores is None or outcome.reason != _FULL_SHEETS:
        return None
    return tuple(None if seat in resigned else score for seat, score in enumerate(scores))


def _unrated(table: Table) -> Unrated | None:
    if table.terms.hints:
        return "hints"
    counts = zip(table.terms.seats, table.replay.moves_made, strict=True)
    mostly_away = any(2 * chosen > made for seat, (made, chosen) in counts if seat.bot is None)
    return "stand_in" if mostly_away else None
