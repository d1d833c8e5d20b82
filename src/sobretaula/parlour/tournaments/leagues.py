"""The rounds of a league, or of all the groups together."""

from itertools import chain

from sobretaula.parlour.tournaments import groups
from sobretaula.parlour.tournaments.model import Tournament
from sobretaula.parlour.tournaments.pairing import large_tables, league
from sobretaula.parlour.tournaments.pairing.history import History, Pairing


def history_of(tournament: Tournament) -> History:
    """A game that someone missed still counts as a meeting."""
    history = History()
    for each in tournament.scored_rounds:
        history.add((game.entrants for game in each.games), each.byes)
    return history


def rounds_left(tournament: Tournament) -> int:
    """At large tables with no schedule that fits, it is the fewest that there could be."""
    if _schedule_fits(tournament):
        return len(tournament.schedule)
    plan, history = tournament.plan, history_of(tournament)
    return max(
        league.rounds_left(field, history, plan.legs, plan.table_size)
        for field in _fields(tournament)
    )


def rounds_to_come(tournament: Tournament) -> tuple[Pairing, ...]:
    """At tables of two, only the next. At larger ones all of them, or their number is unknown."""
    if _schedule_fits(tournament):
        return tournament.schedule
    history = history_of(tournament)
    if tournament.plan.table_size == 2:
        return (_pair(tournament, history),)
    found = []
    while _is_owed(tournament, history):
        found.append(_pair(tournament, history))
        history.add(*found[-1])
    return tuple(found)


def _pair(tournament: Tournament, history: History) -> Pairing:
    plan = tournament.plan

    def of_group(field: list[int]) -> Pairing:
        if not league.owed(field, history, plan.legs):
            return Pairing([], field)
        if plan.table_size == 2:
            return league.pair(field, history, plan.legs)
        return large_tables.pair(dict.fromkeys(field, 0), history, plan.table_size, plan.legs)

    games, byes = zip(*map(of_group, _fields(tournament)), strict=True)
    return Pairing([*chain(*games)], [*chain(*byes)])


def _schedule_fits(tournament: Tournament) -> bool:
    """Whether it is for those present, and ends just when everyone has met."""
    if not tournament.schedule:
        return False
    history, (games, byes) = history_of(tournament), tournament.schedule[0]
    if sorted(chain(byes, *games)) != tournament.present:
        return False
    for pairing in tournament.schedule:
        if not _is_owed(tournament, history):
            return False
        history.add(*pairing)
    return not _is_owed(tournament, history)


def _is_owed(tournament: Tournament, history: History) -> bool:
    return any(league.owed(field, history, tournament.plan.legs) for field in _fields(tournament))


def _fields(tournament: Tournament) -> list[list[int]]:
    """Those present in each group."""
    present = set(tournament.present)
    return [[e for e in group if e in present] for group in groups.members(tournament)]
