"""What people can ask of a club."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.core.record import Name
from sobretaula.locales import Message
from sobretaula.parlour.clubs import membership
from sobretaula.parlour.clubs.club import Club, Season
from sobretaula.parlour.clubs.fields import GameName, Id, Options, Resendable, Time, Title

MAX_SEASONS = 200


class RenameClubAction(Resendable):
    action: Literal["rename"]
    name: Title


class NewInviteAction(Resendable):
    """The old link stops working."""

    action: Literal["new_invite"]


class ClubRulesAction(Resendable):
    """Null rules are the game's usual ones."""

    action: Literal["set_rules"]
    game: GameName
    rules: Options | None


class StartSeasonAction(Resendable):
    """From `since`, or from now. It replaces a season that starts at the same time."""

    action: Literal["start_season"]
    name: Title
    since: Time | None = None


class RemoveSeasonAction(Resendable):
    action: Literal["remove_season"]
    since: Time


class RenameMemberAction(Resendable):
    action: Literal["rename_member"]
    member: Id
    name: Name


class OrganiserAction(Resendable):
    action: Literal["set_organiser"]
    member: Id
    organiser: StrictBool


class MemberAction(Resendable):
    action: Literal["remove", "restore"]
    member: Id


class MergeAction(Resendable):
    action: Literal["merge"]
    member: Id
    into: Id


class JoinAnswerAction(Resendable):
    action: Literal["let_in", "turn_away"]
    request: Id


class ShowAction(Resendable):
    """With no table, tournament or club standings, the screen shows whatever is going on."""

    action: Literal["show"]
    screen: Id
    table: Id | None = None
    tournament: Id | None = None
    standings: StrictBool = False


class RemoveScreenAction(Resendable):
    action: Literal["remove_screen"]
    screen: Id


ClubAction: TypeAlias = Annotated[
    RenameClubAction
    | NewInviteAction
    | ClubRulesAction
    | StartSeasonAction
    | RemoveSeasonAction
    | RenameMemberAction
    | OrganiserAction
    | MemberAction
    | MergeAction
    | JoinAnswerAction
    | ShowAction
    | RemoveScreenAction,
    Field(discriminator="action"),
]


def apply(club: Club, action: ClubAction, key: str, now: float) -> Club:
    """The club after an action, or the error that refuses it."""
    if not _is_for_members(action, club.check_member(key).id):
        club.check_organiser(key)
    after = _after(club, action, now)
    if membership.has_organiser(club) and not membership.has_organiser(after):
        raise ConflictError(Message("clubs.last_organiser"))
    return after


def _is_for_members(action: ClubAction, own: str) -> bool:
    """A member may rename themselves, leave, and work the television."""
    if isinstance(action, RenameMemberAction | MemberAction):
        return action.member == own
    return isinstance(action, ShowAction | RemoveScreenAction)


def _after(club: Club, action: ClubAction, now: float) -> Club:
    match action:
        case RenameClubAction():
            return replace(club, name=action.name)
        case NewInviteAction():
            return replace(club, invite=tokens.new_id())
        case ClubRulesAction():
            rules = catalog.game(action.game).rules.from_options(action.rules or {}).options()
            others = {game: each for game, each in club.rules.items() if game != action.game}
            return replace(
                club, rules=others if action.rules is None else others | {action.game: rules}
            )
        case StartSeasonAction():
            since = now if action.since is None else action.since
            return _with_season(club, Season(name=action.name, since=since))
        case RemoveSeasonAction():
            return replace(club, seasons=tuple(s for s in club.seasons if s.since != action.since))
        case RenameMemberAction():
            return club.with_member(replace(club.member(action.member), name=action.name))
        case OrganiserAction():
            return club.with_member(replace(club.member(action.member), organiser=action.organiser))
        case MemberAction(action="remove"):
            return membership.remove(club, club.member(action.member))
        case MemberAction():
            member = club.by_id.get(action.member) or club.member(action.member)
            return club.with_member(replace(member, removed=False))
        case MergeAction():
            return membership.merge(club, club.member(action.member), club.member(action.into))
        case JoinAnswerAction():
            return membership.answer(club, action.request, agreed=action.action == "let_in")
        case ShowAction():
            return _showing(club, action)
        case RemoveScreenAction():
            return replace(club, screens=tuple(s for s in club.screens if s.id != action.screen))


def _with_season(club: Club, season: Season) -> Club:
    seasons = {each.since: each for each in (*club.seasons, season)}
    if len(seasons) > MAX_SEASONS:
        raise ConflictError(Message("clubs.too_many_seasons", limit=MAX_SEASONS))
    return replace(club, seasons=tuple(seasons[since] for since in sorted(seasons)))


def _showing(club: Club, action: ShowAction) -> Club:
    if all(screen.id != action.screen for screen in club.screens):
        raise NotFoundError(Message("clubs.no_screen"))
    return replace(
        club,
        screens=tuple(
            replace(s, table=action.table, tournament=action.tournament, standings=action.standings)
            if s.id == action.screen
            else s
            for s in club.screens
        ),
    )
