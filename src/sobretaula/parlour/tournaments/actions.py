"""What an organiser can ask of a tournament."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool, StrictInt

from sobretaula.core.errors import ConflictError, SetupError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.fields import Id, Number, Resendable, Team, Title
from sobretaula.parlour.tournaments import adjustments, notices, results
from sobretaula.parlour.tournaments.model import (
    MAX_ENTRANTS,
    MAX_SWISS_ROUNDS,
    MAX_TABLE_SIZE,
    BestOf,
    Mishap,
    Plan,
    Tournament,
    Venue,
)

RoundCount: TypeAlias = Annotated[StrictInt, Field(ge=1, le=200)]
FinalSize: TypeAlias = Annotated[StrictInt, Field(ge=0, le=MAX_ENTRANTS)]
Minutes: TypeAlias = Annotated[StrictInt, Field(ge=1, le=60 * 24 * 31)]
GroupCount: TypeAlias = Annotated[StrictInt, Field(ge=1, le=MAX_ENTRANTS // 2)]
EntrantLimit: TypeAlias = Annotated[StrictInt, Field(ge=2, le=MAX_ENTRANTS)]

_MISHAPS: dict[str, Mishap] = {
    "leave": "absence",
    "no_show": "absence",
    "reopen": "reopened",
    "swap": "swapped",
    "end_round": "ended",
    "undo_round": "undone",
}


class EnterAction(Resendable):
    action: Literal["enter"]
    members: Team
    name: Title | None = None


class AcceptAction(Resendable):
    """Each team is the sign-ups that make one entrant."""

    action: Literal["accept"]
    teams: Annotated[list[Team], Field(min_length=1, max_length=MAX_ENTRANTS)]


class DeclineAction(Resendable):
    action: Literal["decline"]
    sign_up: Id


class NameTeamAction(Resendable):
    action: Literal["name_team"]
    entrant: Number
    name: Title | None


class EntrantAction(Resendable):
    action: Literal["leave", "come_back"]
    entrant: Number


class NoShowAction(Resendable):
    action: Literal["no_show"]
    game: Number
    entrants: Annotated[list[Number], Field(min_length=1, max_length=MAX_TABLE_SIZE)]


class ReopenAction(Resendable):
    action: Literal["reopen"]
    game: Number


class MoveGameAction(Resendable):
    action: Literal["move"]
    game: Number
    on: Venue


class _RoundAction(Resendable):
    """`round`, from 1, must be the current one, so that a late request cannot touch the next."""

    round: Number


class SwapAction(_RoundAction):
    action: Literal["swap"]
    entrants: tuple[Number, Number]


class RoundAction(_RoundAction):
    action: Literal["end_round", "undo_round"]


class RoundTimeAction(_RoundAction):
    """The round ends so many minutes from now, or has no limit."""

    action: Literal["set_time"]
    minutes: Minutes | None


class PlanAction(Resendable):
    """Changes the fields that it has."""

    action: Literal["plan"]
    name: Title | None = None
    rounds: RoundCount | None = None
    final: FinalSize | None = None
    minutes: Minutes | None = None
    on: Venue | None = None
    groups: GroupCount | None = None
    best_of: BestOf | None = None
    third_place: StrictBool | None = None
    sign_up: EntrantLimit | None = None
    public: StrictBool | None = None


#: Those that change the tournament alone. Answering a sign-up changes its club too.
TournamentEdit: TypeAlias = (
    EnterAction
    | NameTeamAction
    | EntrantAction
    | NoShowAction
    | ReopenAction
    | MoveGameAction
    | SwapAction
    | RoundAction
    | RoundTimeAction
    | PlanAction
)
TournamentAction: TypeAlias = Annotated[
    TournamentEdit | AcceptAction | DeclineAction, Field(discriminator="action")
]


def apply(tournament: Tournament, action: TournamentEdit, now: float) -> Tournament:
    """The tournament after an action, or the error that refuses it."""
    if isinstance(action, _RoundAction) and not 0 < action.round == len(tournament.rounds):
        raise ConflictError(Message("tournament.old_round"))
    after = _applied(tournament, action, now)
    mishap = _MISHAPS.get(action.action)
    if isinstance(action, MoveGameAction):
        mishap = "to_board" if action.on == "boards" else "to_screens"
    return notices.told(tournament, after, mishap) if mishap else after


def _applied(tournament: Tournament, action: TournamentEdit, now: float) -> Tournament:
    match action:
        case EnterAction():
            return adjustments.add(tournament, action.members, action.name)
        case NameTeamAction():
            return adjustments.name_team(tournament, action.entrant, action.name)
        case EntrantAction():
            change = adjustments.leave if action.action == "leave" else adjustments.come_back
            return change(tournament, action.entrant)
        case NoShowAction():
            return results.forfeit(tournament, action.game, action.entrants)
        case ReopenAction():
            return results.reopen(tournament, action.game)
        case MoveGameAction():
            return adjustments.move(tournament, action.game, action.on)
        case SwapAction():
            return adjustments.swap(tournament, *action.entrants)
        case RoundAction(action="end_round"):
            return results.end_round(tournament)
        case RoundAction():
            return replace(tournament, rounds=tournament.rounds[:-1], announced=None)
        case RoundTimeAction():
            return tournament.with_round(-1, ends_at=action.minutes and now + 60 * action.minutes)
        case PlanAction():
            return _replan(tournament, action)


def check_plan(plan: Plan) -> None:
    if plan.system == "swiss" and (plan.rounds or 0) > MAX_SWISS_ROUNDS:
        raise SetupError(Message("tournament.too_many_rounds", limit=MAX_SWISS_ROUNDS))
    if plan.final == 1 or (plan.final and plan.system == "knockout"):
        raise SetupError(Message("tournament.bad_final"))
    if (plan.sign_up or 0) > (most := adjustments.most_entrants(plan)):
        raise SetupError(Message("tournament.entrant_count", limit=most))
    if plan.groups and plan.system != "groups":
        raise SetupError(Message("tournament.unused_option", option="groups"))
    if plan.table_size > 2 and (plan.best_of > 1 or plan.third_place):
        raise SetupError(Message("tournament.only_for_two"))


def _replan(tournament: Tournament, action: PlanAction) -> Tournament:
    changes = action.model_dump(exclude={"id", "action"}, exclude_none=True)
    changes |= action.model_dump(include=action.model_fields_set & {"minutes", "sign_up"})
    after = replace(tournament, plan=replace(tournament.plan, **changes))
    check_plan(after.plan)
    old, new = tournament.plan, after.plan
    if tournament.rounds and old.groups != new.groups:
        raise ConflictError(Message("tournament.groups_fixed"))
    adjustments.check_entrants(after)
    if (old.rounds, old.final) == (new.rounds, new.final):
        return after
    if any(each.needs_winners for each in tournament.rounds):
        raise ConflictError(Message("tournament.undo_first"))
    return replace(after, announced=None)
