"""Changes to a tournament under way: latecomers, withdrawals, swaps, and moving a game."""

from collections.abc import Sequence
from dataclasses import replace

from sobretaula.core.errors import ConflictError, NotFoundError, SetupError
from sobretaula.locales import Message
from sobretaula.parlour.tournaments import groups, leagues, results
from sobretaula.parlour.tournaments.model import (
    MAX_ENTRANTS,
    MAX_LEAGUE_ENTRANTS,
    Entrant,
    Plan,
    Tournament,
    Venue,
)
from sobretaula.parlour.tournaments.pairing.history import Group
from sobretaula.parlour.tournaments.rounds import history_of


def most_entrants(plan: Plan) -> int:
    if plan.system == "league":
        return MAX_LEAGUE_ENTRANTS
    return min(plan.groups * MAX_LEAGUE_ENTRANTS, MAX_ENTRANTS) if plan.groups else MAX_ENTRANTS


def check_entrants(tournament: Tournament) -> None:
    entrants = tournament.entrants
    if len(entrants) > (most := most_entrants(tournament.plan)):
        raise SetupError(Message("tournament.entrant_count", limit=most))
    members = [member for entrant in entrants for member in entrant.members]
    if len(set(members)) < len(members):
        raise SetupError(Message("clubs.member_twice"))
    if any(len(entrant.members) != tournament.team_size for entrant in entrants):
        raise SetupError(Message("tournament.uneven_teams"))


def add(tournament: Tournament, members: Sequence[str], name: str | None = None) -> Tournament:
    """A latecomer starts with no points."""
    entrant = len(tournament.entrants)
    new = Entrant(members=tuple(members), name=name, group=groups.for_latecomer(tournament))
    tournament = replace(tournament, entrants=(*tournament.entrants, new), announced=None)
    check_entrants(tournament)
    tournament = _find_rival(tournament, entrant)
    begun = any(each.needs_winners for each in tournament.rounds)
    if begun and tournament.latest_game(entrant) is None:
        raise ConflictError(Message("tournament.too_late"))
    return tournament


def leave(tournament: Tournament, entrant: int) -> Tournament:
    """The entrant loses any game that is open, and is not paired again."""
    _check_entrant(tournament, entrant)
    if not tournament.entrants[entrant].present:
        return tournament
    game, seen = tournament.latest_game(entrant), len(tournament.rounds)
    if game and game.places is None:
        tournament, seen = results.forfeit(tournament, game.id, [entrant]), seen - 1
    return tournament.with_entrant(entrant, present=False, left_after=seen)


def come_back(tournament: Tournament, entrant: int) -> Tournament:
    _check_entrant(tournament, entrant)
    if tournament.entrants[entrant].present:
        return tournament
    after = replace(tournament.with_entrant(entrant, present=True, left_after=0), announced=None)
    return after if after.knockout_rounds else _find_rival(after, entrant)


def name_team(tournament: Tournament, entrant: int, name: str | None) -> Tournament:
    _check_entrant(tournament, entrant)
    return tournament.with_entrant(entrant, name=name)


def swap(tournament: Tournament, one: int, other: int) -> Tournament:
    """Two entrants change places in the current round. At one table, that changes who starts."""
    for entrant in (one, other):
        _check_entrant(tournament, entrant)
    current, trade = tournament.rounds[-1], {one: other, other: one}

    def traded(group: Group) -> Group:
        return tuple(trade.get(entrant, entrant) for entrant in group)

    games = [game for game in current.games if trade.keys() & set(game.entrants)]
    if any(game.places or game.absent for game in games):
        raise ConflictError(Message("tournament.swap_decided"))
    contenders = {e for line in current.bracket for e in line} if current.bracket else trade.keys()
    if one == other or not games or not trade.keys() <= set(tournament.present) & contenders:
        raise ConflictError(Message("tournament.cannot_swap"))
    if current.play_off:
        raise ConflictError(Message("tournament.swap_play_off"))
    group = {entrant: tournament.entrants[entrant].group for entrant in trade}
    if group[one] != group[other] and not current.bracket:
        if len(tournament.rounds) > 1:
            raise ConflictError(Message("tournament.swap_groups"))
        for entrant in trade:
            tournament = tournament.with_entrant(entrant, group=group[trade[entrant]])
    for game in games:
        tournament = tournament.without_game(game.id)
        tournament = tournament.with_new_game(-1, traded(game.entrants), game.number, on=game.on)
    bracket = current.bracket and tuple(map(traded, current.bracket))
    return tournament.with_round(-1, byes=traded(current.byes), bracket=bracket)


def move(tournament: Tournament, game_id: int, on: Venue) -> Tournament:
    """Play one game on a board instead of on screens, or the other way round."""
    _, game = tournament.find(game_id)
    if game.on == on:
        return tournament
    if game.places is not None:
        raise ConflictError(Message("tournament.decided"))
    return tournament.with_game(replace(game, on=on, table=None, claim=None))


def _find_rival(tournament: Tournament, entrant: int) -> Tournament:
    """Whoever arrives during a round plays someone who has no game in it, if there is anyone."""
    if not tournament.rounds or not (current := tournament.rounds[-1]).open_games:
        return tournament
    if tournament.latest_game(entrant) or (current.needs_winners and len(tournament.rounds) > 1):
        return tournament
    busy = {entrant, *(e for game in current.games for e in game.entrants)}
    plan, group_of = tournament.plan, groups.of_entrants(tournament)
    met = (leagues.history_of if plan.all_play_all else history_of)(tournament).meetings
    allowed = plan.legs if plan.all_play_all else 1
    free = [e for e in tournament.present if e not in busy and met[e, entrant] < allowed]
    free = [e for e in free if group_of[e] == group_of[entrant]]
    if current.bracket:
        free = [e for e in free if e in current.byes]
    if not free:
        return tournament
    group = (free[-1], entrant)
    byes = tuple(bye for bye in current.byes if bye not in group)
    bracket = current.bracket and tuple(group if t == group[:1] else t for t in current.bracket)
    tournament = tournament.with_round(-1, byes=byes, bracket=bracket)
    return tournament.with_new_game(-1, group, current.games[-1].number + 1)


def _check_entrant(tournament: Tournament, entrant: int) -> None:
    if entrant >= len(tournament.entrants):
        raise NotFoundError(Message("tournament.no_entrant"))
