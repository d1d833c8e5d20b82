"""Telling players what has happened to the game that they were waiting for, or playing."""

from dataclasses import replace

from sobretaula.parlour.tournaments.model import Mishap, Notice, Tournament


def told(before: Tournament, after: Tournament, what: Mishap) -> Tournament:
    """`after`, with a notice for each entrant whose open game is no longer as it was."""
    was, now = _open_games(before), _open_games(after)
    affected = [e for e in (now if what == "reopened" else was) if was.get(e) != now.get(e)]
    if not affected:
        return after
    notice = Notice(after.notices_made + 1, what)
    notices = after.notices | dict.fromkeys(affected, notice)
    return replace(after, notices=notices, notices_made=notice.number)


def _open_games(tournament: Tournament) -> dict[int, object]:
    games = tournament.rounds[-1].open_games if tournament.rounds else ()
    return {e: (game.id, game.on, game.playing) for game in games for e in game.playing}
