"""What people can ask of a club."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool

from sobretaula import catalog
from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.core.record import Name
from sobretaula.locales import Message
from sobretaula.parlour.clubs import membership, teams
from sobretaula.parlour.clubs.club import Club, Season
from sobretaula.parlour.clubs.fields import GameName, Id, Options, Resendable, Team, Time, Title
from sobretaula.parlour.people.person import People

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


class TeamAction(Resendable):
    """A team is its members. Setting it again gives it another name, or none."""

    action: Literal["set_team", "remove_team"]
    members: Team
    name: Title | None = None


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


#: Those that change the club alone. The others change its people too.
ClubEdit: TypeAlias = (
    RenameClubAction
    | NewInviteAction
    | ClubRulesAction
    | StartSeasonAction
    | RemoveSeasonAction
    | OrganiserAction
    | MemberAction
    | TeamAction
    | ShowAction
    | RemoveScreenAction
)
ClubAction: TypeAlias = Annotated[
    ClubEdit | RenameMemberAction | MergeAction | JoinAnswerAction, Field(discriminator="action")
]


def check_allowed(club: Club, action: ClubAction, key: str) -> None:
    """A member may rename themselves, leave, and work the television."""
    own = club.check_member(key).id
    about_self = isinstance(action, RenameMemberAction | MemberAction) and action.member == own
    if not (about_self or isinstance(action, ShowAction | RemoveScreenAction)):
        club.check_organiser(key)


def apply(club: Club, action: ClubEdit, people: People, now: float) -> Club:
    """The club after an action, or the error that refuses it."""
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
        case OrganiserAction():
            return club.with_member(replace(club.member(action.member), organiser=action.organiser))
        case MemberAction(action="remove"):
            return membership.remove(club, club.member(action.member))
        case MemberAction():
            return membership.restore(club, people, action.member)
        case TeamAction(action="set_team"):
            club = teams.without_team(club, action.members)
            return teams.with_teams(club, [(action.name, action.members)])
        case TeamAction():
            return teams.without_team(club, action.members)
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
