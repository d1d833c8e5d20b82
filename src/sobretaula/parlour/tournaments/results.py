"""How a tournament's game gets its result."""

from collections.abc import Sequence
from dataclasses import replace

from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.places import check_places, ranked
from sobretaula.parlour.tournaments.model import Claim, Decider, Game, Tournament


def enter(
    tournament: Tournament, game_id: int, places: Sequence[int], by: Decider = "organiser"
) -> Tournament:
    """Enter a result, or correct one. A drawn knockout game gets another, to be played again."""
    index, game = tournament.find(game_id)
    check_places(places, len(game.entrants))
    if game.decided_by == "walkover":  # They played after all.
        game = replace(game, absent=())
    elif game.absent:
        pairs = zip(game.entrants, places, strict=True)
        places = ranked([len(places) + 1 if e in game.absent else place for e, place in pairs])
    if game.places == tuple(places) and game.decided_by != "walkover":
        return tournament
    return _decide(tournament, index, replace(game, places=tuple(places), decided_by=by))


def claim(tournament: Tournament, game_id: int, places: Sequence[int], entrant: int) -> Tournament:
    """A result entered by a player. It counts once an opponent enters the same."""
    _, game = tournament.find(game_id)
    if entrant not in game.playing:
        raise NotAllowedError(Message("tournament.not_your_game"))
    check_places(places, len(game.entrants))
    places = ranked(places)
    if game.places is not None:
        if ranked(game.places) == places:
            return tournament
        raise ConflictError(Message("tournament.decided"))
    if game.on == "screens":
        raise ConflictError(Message("tournament.on_screens"))
    if game.claim and game.claim.entrant != entrant and game.claim.places == places:
        return enter(tournament, game_id, places, "players")
    return tournament.with_game(replace(game, claim=Claim(entrant=entrant, places=places)))


def forfeit(tournament: Tournament, game_id: int, absent: Sequence[int]) -> Tournament:
    """These entrants lose the game unplayed. If two others remain, they still play it."""
    index, before = tournament.find(game_id)
    game = before
    if not set(absent) <= set(game.entrants):
        raise ConflictError(Message("tournament.not_in_game"))
    if game.places is not None and game.decided_by != "walkover":
        raise ConflictError(Message("tournament.decided"))
    game = replace(game, absent=tuple(sorted({*game.absent, *absent})), claim=None)
    if len(game.playing) > 1:
        return tournament.with_game(game if game == before else replace(game, table=None))
    places = ranked([entrant in game.absent for entrant in game.entrants])
    return _decide(
        tournament, index, replace(game, places=places, decided_by="walkover", table=None)
    )


def reopen(tournament: Tournament, game_id: int) -> Tournament:
    """Take back a result of the current round, so that the game is played."""
    index, game = tournament.find(game_id)
    if index != len(tournament.rounds) - 1:
        raise ConflictError(Message("tournament.old_round"))
    if game.places is None and not game.absent:
        return tournament.with_game(replace(game, claim=None))
    tournament = _without_replays(tournament, game_id).without_game(game_id)
    return tournament.with_new_game(
        index, game.entrants, game.number, on=game.on, replays=game.replays
    )


def end_round(tournament: Tournament) -> Tournament:
    """Time is up. An open game takes its unconfirmed claim if it has one, or else is a tie."""
    for game in tournament.rounds[-1].open_games:
        if game.claim:
            tournament = enter(tournament, game.id, game.claim.places)
        else:
            tournament = enter(tournament, game.id, [1] * len(game.entrants), "time")
    return tournament


def _decide(tournament: Tournament, index: int, game: Game) -> Tournament:
    _, before = tournament.find(game.id)
    tournament = tournament.with_game(replace(game, claim=None))
    if tournament.rounds[index].bracket is None or before.leaders == game.leaders:
        return tournament
    if index != len(tournament.rounds) - 1:
        raise ConflictError(Message("tournament.undo_first"))
    tournament = _without_replays(tournament, game.id)
    if len(game.leaders) < 2:
        return tournament
    again = (*game.leaders[1:], game.leaders[0])
    return tournament.with_new_game(index, again, game.number, on=game.on, replays=game.id)


def _without_replays(tournament: Tournament, game_id: int) -> Tournament:
    for game in tournament.rounds[-1].games:
        if game.replays == game_id:
            return _without_replays(tournament, game.id).without_game(game.id)
    return tournament
