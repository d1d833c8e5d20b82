"""How a tournament's game gets its result."""

from collections.abc import Sequence
from dataclasses import replace

from sobretaula.core.errors import ConflictError, NotAllowedError, SetupError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.places import check_places, ranked
from sobretaula.parlour.tournaments import qualifying
from sobretaula.parlour.tournaments.model import Claim, Decider, Fixture, Round, Tournament, wins_in
from sobretaula.parlour.tournaments.pairing.history import Group

#: How often the end of a round can tie one match, which is then played again.
MAX_TIES_ON_TIME = 3


def enter(
    tournament: Tournament,
    game_id: int,
    places: Sequence[int],
    by: Decider = "organiser",
    scores: Sequence[int] | None = None,
) -> Tournament:
    """Enter a result, or correct one. A knockout match that is not settled gets another game."""
    index, game = tournament.find(game_id)
    scores = _checked(tournament.rounds[index], game, places, scores)
    if game.voided:
        game = replace(game.voided, places=None)
    if game.decided_by == "walkover":  # They played after all.
        game = replace(game, absent=())
    elif game.absent:
        pairs = zip(game.entrants, places, strict=True)
        places = ranked([len(places) + 1 if e in game.absent else place for e, place in pairs])
    if game.places == tuple(places) and game.decided_by not in ("walkover", "time"):
        return tournament.with_game(replace(game, scores=scores or game.scores))
    game = replace(game, places=tuple(places), scores=scores, decided_by=by)
    return _decide(tournament, index, game)


def claim(
    tournament: Tournament,
    game_id: int,
    places: Sequence[int],
    entrant: int,
    scores: Sequence[int] | None = None,
) -> Tournament:
    """A result entered by a player. It counts once an opponent enters the same."""
    index, game = tournament.find(game_id)
    if entrant not in game.playing:
        raise NotAllowedError(Message("tournament.not_your_game"))
    scores = _checked(tournament.rounds[index], game, places, scores)
    places = ranked(places)
    if game.places is not None:
        if ranked(game.places) == places and not game.voided:
            return tournament
        raise ConflictError(Message("tournament.decided"))
    if game.on == "screens":
        raise ConflictError(Message("tournament.on_screens"))
    theirs = game.claim if game.claim and game.claim.entrant != entrant else None
    if theirs and theirs.places == places and scores in (None, theirs.scores or scores):
        return enter(tournament, game_id, places, "players", scores or theirs.scores)
    mine = Claim(entrant=entrant, places=places, scores=scores)
    return tournament.with_game(replace(game, claim=mine))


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
    tournament = replace(tournament, announced=None)
    return tournament.with_new_game(
        index, game.entrants, game.number, on=game.on, replays=game.replays
    )


def void(tournament: Tournament, game_id: int) -> Tournament:
    """Nobody scores in this game. Where someone has to go on, it is played again."""
    if not any(
        each.id == game_id and each.places and not each.voided for each in tournament.games()
    ):
        return tournament
    index, game = tournament.find(game_id)
    if not tournament.rounds[index].needs_winners:
        unplayed = replace(game, places=(1,) * len(game.entrants), absent=game.entrants)
        voided = replace(unplayed, scores=None, decided_by="void", voided=game)
        return _decide(tournament, index, voided)
    if index != len(tournament.rounds) - 1:
        raise ConflictError(Message("tournament.undo_first"))
    return reopen(tournament, game_id)


def restore(tournament: Tournament, game_id: int) -> Tournament:
    """Undo `void`. A game that has since been taken out cannot come back."""
    game = next((each for each in tournament.games() if each.id == game_id), None)
    if game is None:
        raise ConflictError(Message("tournament.cannot_restore"))
    index, _ = tournament.find(game_id)
    return _decide(tournament, index, game.voided) if game.voided else tournament


def end_round(tournament: Tournament) -> Tournament:
    """Time is up. An open game takes its unconfirmed claim if it has one, or else is a tie."""
    for *earlier, game in tournament.rounds[-1].matches:
        if game.places:
            continue
        if game.claim:
            tournament = enter(tournament, game.id, game.claim.places, scores=game.claim.scores)
        elif sum(each.decided_by == "time" for each in earlier) < MAX_TIES_ON_TIME:
            tournament = enter(tournament, game.id, [1] * len(game.entrants), "time")
        else:
            raise ConflictError(Message("tournament.needs_winner", number=game.number))
    return tournament


def _checked(
    of_round: Round, game: Fixture, places: Sequence[int], scores: Sequence[int] | None
) -> tuple[int, ...] | None:
    """On a board, the scores of a best of three are the games won, and must bear out the places."""
    check_places(places, len(game.entrants))
    if scores is None:
        return None
    if len(scores) != len(game.entrants):
        raise SetupError(Message("clubs.bad_scores", count=len(game.entrants)))
    if of_round.best_of > 1 and game.on == "boards":
        needed = of_round.best_of // 2 + 1
        agree = ranked([-score for score in scores]) == ranked(places)
        if not (agree and 0 <= min(scores) < needed >= max(scores)):
            raise SetupError(Message("tournament.bad_match_scores", games=of_round.best_of))
    return tuple(scores)


def _decide(before: Tournament, index: int, game: Fixture) -> Tournament:
    """Refuses a correction that later rounds contradict."""
    after = replace(before.with_game(replace(game, claim=None)), announced=None)
    later = before.rounds[index + 1 :]
    if not before.rounds[index].needs_winners:
        _check_still_qualified(before, after, [each for each in later if each.needs_winners])
        return after
    after = _with_match_continued(after, index, game.id)
    if later and _outcomes(after.rounds[index]) != _outcomes(before.rounds[index]):
        raise ConflictError(Message("tournament.undo_first"))
    return after


def _outcomes(of_round: Round) -> list[Group | None]:
    return [last.places and last.leaders for *_, last in of_round.matches]


def _check_still_qualified(before: Tournament, after: Tournament, finals: list[Round]) -> None:
    if not finals:
        return
    went_on = {e for each in finals for game in each.games for e in game.entrants}
    went_on.update(*(each.byes for each in finals))
    candidates = went_on.union(before.present)
    was, now = (set(qualifying.on_merit(each, candidates).seeds) for each in (before, after))
    if went_on & was - now:
        raise ConflictError(Message("tournament.undo_first"))


def _with_match_continued(tournament: Tournament, index: int, game_id: int) -> Tournament:
    """A match keeps the later games that it still needs, and gets another if it is not settled."""
    of_round = tournament.rounds[index]
    match = next(each for each in of_round.matches if any(game.id == game_id for game in each))
    for count, game in enumerate(match, 1):
        if game.places is None:
            break
        again = _next_in(match[:count], of_round.best_of)
        if count < len(match) and set(match[count].entrants) == set(again):
            continue
        for needless in match[count:]:
            tournament = tournament.without_game(needless.id)
        if again:
            return tournament.with_new_game(index, again, game.number, on=game.on, replays=game.id)
        break
    return tournament


def _next_in(match: list[Fixture], best_of: int) -> Group:
    """Who plays the next game, with another starting. A board's result is the whole match's."""
    last = match[-1]
    if len(last.leaders) > 1:
        return (*last.leaders[1:], last.leaders[0])
    if last.on == "boards" or last.absent or wins_in(match)[last.leaders[0]] > best_of // 2:
        return ()
    return last.entrants[::-1]


def _without_replays(tournament: Tournament, game_id: int) -> Tournament:
    for game in tournament.rounds[-1].games:
        if game.replays == game_id:
            return _without_replays(tournament, game.id).without_game(game.id)
    return tournament
