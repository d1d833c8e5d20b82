"""Which round comes next, and whether any does."""

from dataclasses import replace
from typing import NamedTuple

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.tournaments import scoring
from sobretaula.parlour.tournaments.model import Game, Round, Tournament
from sobretaula.parlour.tournaments.pairing import knockout, large_tables, league, swiss
from sobretaula.parlour.tournaments.pairing.history import Group, History, Pairing


class Draw(NamedTuple):
    """A round that has been paired, and not yet begun."""

    pairing: Pairing
    bracket: tuple[Group, ...] | None = None


def history_of(tournament: Tournament) -> History:
    """A game that someone missed counts as a meeting in a league, but not in a Swiss."""
    history, in_league = History(), tournament.plan.system == "league"
    for each in tournament.rounds:
        groups = (game.entrants if in_league else game.playing for game in each.games)
        history.add((group for group in groups if len(group) > 1), each.byes)
    return history


def rounds_left(tournament: Tournament) -> int:
    """How many rounds are still to be paired. After a latecomer or a swap, there may be more."""
    lines = _lines(tournament)
    return _before_knockout(tournament) + knockout.rounds_for(lines, tournament.plan.table_size)


def is_over(tournament: Tournament) -> bool:
    rounds = tournament.rounds
    return bool(rounds) and not rounds[-1].open_games and not rounds_left(tournament)


def check_can_pair(tournament: Tournament) -> None:
    if tournament.rounds and (games := tournament.rounds[-1].open_games):
        raise ConflictError(Message("tournament.games_open", count=len(games)))
    if is_over(tournament):
        raise ConflictError(Message("tournament.over"))
    if len(tournament.present) < 2:
        raise ConflictError(Message("tournament.too_few"))


def draw(tournament: Tournament) -> Draw:
    """Pair the next round. This is the slow part, and depends on nothing but its argument."""
    check_can_pair(tournament)
    plan, present, history = tournament.plan, tournament.present, history_of(tournament)
    left = _before_knockout(tournament)
    if not left:
        tables = knockout.bracket(_contenders(tournament), plan.table_size)
        games = [history.seated(table) for table in tables if len(table) > 1]
        byes = [table[0] for table in tables if len(table) == 1]
        return Draw(Pairing(games, byes), tuple(tables))
    if plan.system == "league":
        if plan.table_size == 2:
            return Draw(league.pair(present, history, plan.legs))
        level = dict.fromkeys(present, 0)
        return Draw(large_tables.pair(level, history, plan.table_size, plan.legs))
    scores = scoring.scores(tournament)
    if plan.table_size == 2:
        halves = {entrant: 2 * scores[entrant] // scoring.POINT for entrant in present}
        return Draw(swiss.pair(halves, history, left - 1))
    return Draw(large_tables.pair({e: scores[e] for e in present}, history, plan.table_size))


def begin(tournament: Tournament, drawn: Draw, now: float) -> Tournament:
    plan, made = tournament.plan, tournament.games_made
    games = tuple(
        Game(id=made + number, number=number, entrants=group, on=plan.on)
        for number, group in enumerate(drawn.pairing.groups, 1)
    )
    new = Round(
        games=games,
        byes=tuple(drawn.pairing.byes),
        bracket=drawn.bracket,
        started_at=now,
        ends_at=now + 60 * plan.minutes if plan.minutes else None,
    )
    if plan.system == "swiss":  # From now on, a latecomer does not make the evening longer.
        plan = replace(plan, rounds=_swiss_rounds(tournament))
    rounds = (*tournament.rounds, new)
    return replace(tournament, plan=plan, rounds=rounds, games_made=made + len(games))


def _swiss_rounds(tournament: Tournament) -> int:
    return tournament.plan.rounds or knockout.rounds_for(len(tournament.entrants), 2)


def _before_knockout(tournament: Tournament) -> int:
    """How many rounds of the league or the Swiss are left."""
    plan, present, played = tournament.plan, tournament.present, len(tournament.rounds)
    if plan.system == "knockout" or tournament.knockout_rounds or len(present) < 2:
        return 0
    if plan.system == "swiss":
        return max(_swiss_rounds(tournament) - played, 0)
    left = league.rounds_left(present, history_of(tournament), plan.legs, plan.table_size)
    return max(min(left, plan.rounds - played), 0) if plan.rounds else left


def _lines(tournament: Tournament) -> int:
    """How many lines the next knockout round has, or none if there will be no such round."""
    plan, present = tournament.plan, len(tournament.present)
    if not (played := tournament.knockout_rounds):
        return present if plan.system == "knockout" else min(plan.final, present)
    lines = _contenders(tournament)
    return len(lines) if played[-1].open_games or len(set(lines) - {None}) > 1 else 0


def _contenders(tournament: Tournament) -> list[int | None]:
    present = set(tournament.present)
    if played := tournament.knockout_rounds:
        return [winner if winner in present else None for winner in played[-1].winners]
    best = [row.entrant for row in scoring.standings(tournament) if row.entrant in present]
    return [*best[: _lines(tournament)]]
