"""Making a tournament of a club's members, under rules that its game can play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sobretaula import catalog
from sobretaula.core.errors import SetupError
from sobretaula.core.game import Setup
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.tournaments import actions, adjustments, rounds
from sobretaula.parlour.tournaments.model import Entrant, Plan, Tournament


def planned(
    club: Club,
    entrants: Sequence[Sequence[str]],
    rules: dict[str, Any] | None,
    team_names: Sequence[str | None] | None = None,
    **given: Any,
) -> Tournament:
    """`given` are the other fields of `Plan`. Without `rules`, the club's house rules hold."""
    plan = Plan(**given)
    plan = replace(plan, team_size=plan.team_size or (len(entrants[0]) if entrants else 1))
    if not entrants:
        plan = replace(plan, sign_up=plan.sign_up or adjustments.most_entrants(plan))
    actions.check_plan(plan)
    _check_all_used(plan)
    club.check_members(member for entrant in entrants for member in entrant)
    tournament = Tournament(plan=plan, entrants=_named(entrants, team_names))
    adjustments.check_entrants(tournament)
    if len(entrants) < 2 and not plan.sign_up:
        raise SetupError(Message("tournament.entrant_count", limit=adjustments.most_entrants(plan)))
    if not plan.sign_up and len(entrants) < 2 * (plan.groups or 1):
        raise SetupError(Message("tournament.small_groups", groups=plan.groups or 1))
    options = club.rules.get(plan.game, {}) if rules is None else rules
    plan = replace(
        plan, rules=_rules_for_table(plan, options, tournament.team_size, insisted=rules or {})
    )
    if plan.all_play_all and plan.rounds and not plan.sign_up:
        once_round = rounds.rounds_left(
            replace(tournament, plan=replace(plan, rounds=None, legs=1, final=0))
        )
        plan = replace(plan, legs=2) if plan.rounds > once_round else plan
    return replace(tournament, plan=plan)


def check_present(tournament: Tournament, before: Tournament, club: Club) -> None:
    """Whoever comes in, or comes back, must be in the club and not there already as a duplicate."""
    if set(tournament.present) - set(before.present):
        kept = club.merges
        there = (m for entrant in tournament.present for m in tournament.entrants[entrant].members)
        club.check_members(kept.get(member, member) for member in there)


def _check_all_used(plan: Plan) -> None:
    """An option that the system would ignore is a mistake."""
    has_knockout = plan.system == "knockout" or plan.final
    unused = {
        "legs": plan.legs > 1 and not plan.all_play_all,
        "best_of": plan.best_of > 1 and not has_knockout,
        "third_place": plan.third_place and not has_knockout,
    }
    for option in filter(unused.get, unused):
        raise SetupError(Message("tournament.unused_option", option=option))


def _named(
    teams: Sequence[Sequence[str]], names: Sequence[str | None] | None
) -> tuple[Entrant, ...]:
    names = [None] * len(teams) if names is None else names
    if len(names) != len(teams):
        raise SetupError(Message("tournament.team_names", count=len(teams)))
    pairs = zip(teams, names, strict=True)
    return tuple(Entrant(members=tuple(team), name=name) for team, name in pairs)


def _rules_for_table(
    plan: Plan, options: dict[str, Any], team: int, insisted: dict[str, Any]
) -> dict[str, Any]:
    """Every option, adapted to the largest table. Raises if one of `insisted` has to change."""
    game = catalog.game(plan.game)
    if plan.table_size not in game.seats:
        raise SetupError(Message("clubs.too_many_sides", limit=game.seats[-1]))
    given = game.rules.from_options(options).options()
    suited, players = game.for_teams(given, plan.table_size, team)
    for option in insisted.keys() & suited.keys():
        if suited[option] != given[option]:
            raise SetupError(Message("tournament.unsuited_rule", option=option))
    game.start(game.rules.from_options(suited), players, Setup())
    return suited
