"""Which round comes next, and whether any does."""

import random
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.tournaments import groups, leagues, qualifying, scoring
from sobretaula.parlour.tournaments.model import Fixture, Round, Tournament
from sobretaula.parlour.tournaments.pairing import knockout, large_tables, separation, swiss
from sobretaula.parlour.tournaments.pairing.history import Group, History, Pairing

#: How a tie for the last places in the knockout is settled.
Settling: TypeAlias = Literal["lots", "play_off"]


class Draw(NamedTuple):
    """A round that has been paired, and not yet begun. The fields are those of `Round`."""

    pairing: Pairing
    bracket: tuple[Group, ...] | None = None
    third_place: Group = ()
    play_off: bool = False
    lots: tuple[Group, ...] = ()
    #: The rounds that are to follow it, if they had to be worked out too.
    schedule: tuple[Pairing, ...] = ()


def history_of(tournament: Tournament) -> History:
    """Only games that were played are meetings. A walkover is a bye for whoever won it."""
    history = History()
    for each in tournament.rounds:
        seated = [game.playing for game in each.games]
        alone = (group[0] for group in seated if len(group) == 1)
        history.add((group for group in seated if len(group) > 1), (*each.byes, *alone))
    return history


def rounds_left(tournament: Tournament) -> int:
    """How many rounds are still to be paired. A latecomer, a swap or a play-off may add some."""
    if tournament.announced:
        return 0
    lines = _lines(tournament)
    return _before_knockout(tournament) + knockout.rounds_for(lines, tournament.plan.table_size)


def is_over(tournament: Tournament) -> bool:
    rounds = tournament.rounds
    return bool(rounds) and not rounds[-1].open_games and not rounds_left(tournament)


def ties_to_settle(tournament: Tournament) -> list[qualifying.Tie]:
    """Those for the last places in the knockout, once it is the next thing to be paired."""
    if not tournament.rounds or tournament.rounds[-1].open_games or tournament.knockout_rounds:
        return []
    if _before_knockout(tournament) or not rounds_left(tournament):
        return []
    return qualifying.cut(tournament).ties


def check_can_pair(tournament: Tournament) -> None:
    if tournament.rounds and (games := tournament.rounds[-1].open_games):
        raise ConflictError(Message("tournament.games_open", count=len(games)))
    if is_over(tournament):
        raise ConflictError(Message("tournament.over"))
    if len(tournament.present) < 2:
        raise ConflictError(Message("tournament.too_few"))
    if not tournament.rounds and len(tournament.present) < 2 * (count := groups.count(tournament)):
        raise ConflictError(Message("tournament.small_groups", groups=count))


def draw(tournament: Tournament, settling: Settling = "lots", seed: int = 0) -> Draw:
    """Pair the next round. This is the slow part. `seed` decides whatever is drawn by lot."""
    check_can_pair(tournament)
    plan, present, history = tournament.plan, tournament.present, history_of(tournament)
    left = _before_knockout(tournament)
    if not left:
        return _knockout_draw(tournament, history, settling, random.Random(seed))
    if plan.all_play_all:
        pairing, *later = leagues.rounds_to_come(tournament)
        return Draw(pairing, schedule=tuple(later))
    scores = scoring.scores(tournament)
    if plan.table_size == 2:
        halves = {entrant: 2 * scores[entrant] // scoring.POINT for entrant in present}
        return Draw(swiss.pair(halves, history, left - 1))
    return Draw(large_tables.pair({e: scores[e] for e in present}, history, plan.table_size))


def begin(tournament: Tournament, drawn: Draw, now: float) -> Tournament:
    plan, made = tournament.plan, tournament.games_made
    games = tuple(
        Fixture(id=made + number, number=number, entrants=group, on=plan.on)
        for number, group in enumerate(drawn.pairing.groups, 1)
    )
    new = Round(
        games=games,
        byes=tuple(drawn.pairing.byes),
        bracket=drawn.bracket,
        third_place=drawn.third_place,
        play_off=drawn.play_off,
        lots=drawn.lots,
        best_of=plan.best_of if drawn.bracket else 1,
        started_at=now,
        ends_at=now + 60 * plan.minutes if plan.minutes else None,
    )
    plan = replace(plan, final=groups.going_on(tournament))
    if plan.system == "swiss":  # From now on, a latecomer does not make the evening longer.
        plan = replace(plan, rounds=_swiss_rounds(tournament))
    return replace(
        groups.fixed(tournament),
        plan=plan,
        rounds=(*tournament.rounds, new),
        games_made=made + len(games),
        schedule=drawn.schedule,
        notices={},
    )


def _knockout_draw(
    tournament: Tournament, history: History, settling: Settling, chance: random.Random
) -> Draw:
    plan, lots = tournament.plan, tuple[Group, ...]()
    if tournament.knockout_rounds:
        lines = _winners(tournament)
    elif plan.system == "knockout":
        lines = [*tournament.present]
    else:
        cut = qualifying.cut(tournament)
        if cut.ties and settling == "play_off":
            pairs, waiting = qualifying.play_off(cut, chance)
            return Draw(Pairing([*map(history.seated, pairs)], waiting), play_off=True)
        seeds, lots = qualifying.by_lot(cut, chance)
        if plan.system == "groups":
            seeds = separation.lines(seeds, groups.of_entrants(tournament), plan.table_size)
        lines = [*seeds]
    tables, third = knockout.bracket(lines, plan.table_size), _for_third_place(tournament)
    games = [history.seated(table) for table in (*tables, third) if len(table) > 1]
    byes = [table[0] for table in tables if len(table) == 1]
    return Draw(Pairing(games, byes), tuple(tables), third, lots=lots)


def _swiss_rounds(tournament: Tournament) -> int:
    return tournament.plan.rounds or knockout.rounds_for(len(tournament.entrants), 2)


def _before_knockout(tournament: Tournament) -> int:
    """How many rounds of the league, the groups or the Swiss are left."""
    plan, played = tournament.plan, len(tournament.rounds)
    begun = any(each.needs_winners for each in tournament.rounds)
    if plan.system == "knockout" or begun or len(tournament.present) < 2:
        return 0
    if plan.system == "swiss":
        return max(_swiss_rounds(tournament) - played, 0)
    left = leagues.rounds_left(tournament)
    return max(min(left, plan.rounds - played), 0) if plan.rounds else left


def _lines(tournament: Tournament) -> int:
    """How many lines the next knockout round has, or none if there will be no such round."""
    plan, present = tournament.plan, len(tournament.present)
    if not (played := tournament.knockout_rounds):
        return present if plan.system == "knockout" else min(plan.final, present)
    lines = _winners(tournament)
    goes_on = played[-1].open_games or len(set(lines) - {None}) > 1 or _for_third_place(tournament)
    return len(lines) if goes_on else 0


def _winners(tournament: Tournament) -> list[int | None]:
    present = set(tournament.present)
    return [e if e in present else None for e in tournament.knockout_rounds[-1].winners]


def _for_third_place(tournament: Tournament) -> Group:
    """The two who have just played a semi-final and lost it, if both are still here."""
    played = tournament.knockout_rounds
    if not tournament.plan.third_place or not played or len(played[-1].bracket or ()) != 2:
        return ()
    beaten = {e for match in played[-1].matches for e in match[0].playing} - {*played[-1].winners}
    losers = tuple(entrant for entrant in tournament.present if entrant in beaten)
    return losers if len(losers) == 2 else ()
