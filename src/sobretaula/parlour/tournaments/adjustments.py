"""Changes to a tournament under way: latecomers, withdrawals, swaps, and moving a game."""

from collections.abc import Sequence
from dataclasses import replace

from sobretaula.core.errors import ConflictError, NotFoundError, SetupError
from sobretaula.locales import Message
from sobretaula.parlour.tournaments import results
from sobretaula.parlour.tournaments.model import (
    MAX_ENTRANTS,
    MAX_LEAGUE_ENTRANTS,
    Entrant,
    Game,
    Tournament,
    Venue,
)
from sobretaula.parlour.tournaments.pairing.history import Group
from sobretaula.parlour.tournaments.rounds import history_of


def check_entrants(tournament: Tournament) -> None:
    entrants = tournament.entrants
    most = MAX_LEAGUE_ENTRANTS if tournament.plan.system == "league" else MAX_ENTRANTS
    if not 2 <= len(entrants) <= most:
        raise SetupError(Message("tournament.entrant_count", limit=most))
    members = [member for entrant in entrants for member in entrant.members]
    if len(set(members)) < len(members):
        raise SetupError(Message("clubs.member_twice"))
    if len({len(entrant.members) for entrant in entrants}) > 1:
        raise SetupError(Message("tournament.uneven_teams"))


def add(tournament: Tournament, members: Sequence[str]) -> Tournament:
    """A latecomer starts with no points."""
    entrant = len(tournament.entrants)
    tournament = replace(
        tournament, entrants=(*tournament.entrants, Entrant(members=tuple(members)))
    )
    check_entrants(tournament)
    tournament = _find_rival(tournament, entrant)
    if tournament.knockout_rounds and _game_of(tournament, entrant) is None:
        raise ConflictError(Message("tournament.too_late"))
    return tournament


def leave(tournament: Tournament, entrant: int) -> Tournament:
    """The entrant keeps its points, loses any game that is open, and is not paired again."""
    tournament = _set_present(tournament, entrant, False)
    game = _game_of(tournament, entrant)
    if game and game.places is None:
        return results.forfeit(tournament, game.id, [entrant])
    return tournament


def come_back(tournament: Tournament, entrant: int) -> Tournament:
    after = _set_present(tournament, entrant, True)
    if after == tournament or after.knockout_rounds:
        return after
    return _find_rival(after, entrant)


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
    if _game_of(tournament, entrant) or (current.bracket and len(tournament.rounds) > 1):
        return tournament
    busy = {entrant, *(e for game in current.games for e in game.entrants)}
    plan, met = tournament.plan, history_of(tournament).meetings
    allowed = plan.legs if plan.system == "league" else 1
    free = [e for e in tournament.present if e not in busy and met[e, entrant] < allowed]
    if current.bracket:
        free = [e for e in free if e in current.byes]
    if not free:
        return tournament
    group = (free[-1], entrant)
    byes = tuple(bye for bye in current.byes if bye not in group)
    bracket = current.bracket and tuple(group if t == group[:1] else t for t in current.bracket)
    tournament = tournament.with_round(-1, byes=byes, bracket=bracket)
    return tournament.with_new_game(-1, group, current.games[-1].number + 1)


def _game_of(tournament: Tournament, entrant: int) -> Game | None:
    """Its latest game in the current round."""
    games = tournament.rounds[-1].games if tournament.rounds else ()
    return next((game for game in reversed(games) if entrant in game.entrants), None)


def _check_entrant(tournament: Tournament, entrant: int) -> None:
    if entrant >= len(tournament.entrants):
        raise NotFoundError(Message("tournament.no_entrant"))


def _set_present(tournament: Tournament, entrant: int, present: bool) -> Tournament:
    _check_entrant(tournament, entrant)
    entrants = list(tournament.entrants)
    entrants[entrant] = replace(entrants[entrant], present=present)
    return replace(tournament, entrants=tuple(entrants))
