"""A club and its members: what is asked, and what is answered."""

from typing import Annotated, Any, Literal

from pydantic import StringConstraints
from typing_extensions import TypedDict

from sobretaula.clubs.club import Role
from sobretaula.clubs.fields import Id, Resendable, Title
from sobretaula.clubs.tournament.model import System
from sobretaula.core.record import Model, Name
from sobretaula.locales import MessageJson

ClubCode = Annotated[str, StringConstraints(min_length=1, max_length=128)]


class NewClub(Resendable):
    name: Title


class NewMember(Resendable):
    name: Name


class ClubLink(Model):
    code: ClubCode


class JoinClub(Resendable):
    """With the club's invitation: as a new member, or asking to be the `member` on the roster."""

    code: ClubCode
    name: Name | None = None
    member: Id | None = None


class NewScreen(Resendable):
    """Approves the television that shows `code`. Without one, makes a token for a link."""

    code: ClubCode | None = None


class CreatedInClub(TypedDict):
    id: str


class MemberName(TypedDict):
    id: str
    name: str


class MemberView(MemberName):
    organiser: bool
    has_device: bool


class JoinRequestView(TypedDict):
    #: Four digits, which the asker sees too.
    id: str
    member: str
    name: str


class SeasonView(TypedDict):
    name: str
    since: float
    until: float | None


class ScreenView(TypedDict):
    id: str
    table: str | None
    tournament: str | None


class ClubSeat(TypedDict):
    """Open if it has neither a name nor a bot."""

    name: str | None
    bot: int | None
    member: str | None


class ClubTable(TypedDict):
    """A table or a planilla that is not over."""

    id: str
    kind: Literal["table", "planilla"]
    game: str
    status: Literal["waiting", "playing"]
    seats: list[ClubSeat]
    tournament: str | None
    created: float


class TournamentSummary(TypedDict):
    id: str
    name: str
    game: str
    system: System
    entrants: int
    #: How many rounds have been paired.
    round: int
    over: bool
    #: The members in first place, once it is over.
    winners: list[str]
    created: float


class ClubYou(TypedDict):
    role: Role
    member: str | None
    #: Which of the screens is asking.
    screen: str | None


class ClubView(TypedDict):
    id: str
    seq: int
    name: str
    #: In order of joining.
    members: list[MemberView]
    #: Those who were removed, and can be restored.
    former: list[MemberName]
    #: The members who have the club, or one of its tables or tournaments, open.
    here: list[str]
    #: The house rules of the games that have any.
    rules: dict[str, dict[str, Any]]
    #: Oldest first.
    seasons: list[SeasonView]
    screens: list[ScreenView]
    #: Newest first, like the tournaments.
    tables: list[ClubTable]
    tournaments: list[TournamentSummary]
    #: Changes whenever a result or a figure does.
    results_version: int
    #: For organisers alone: the code of the link for joining, and who is waiting to be let in.
    invite: str | None
    requests: list[JoinRequestView]
    you: ClubYou


class MyClub(TypedDict):
    id: str
    name: str
    member: str
    organiser: bool


class RosterEntry(MemberName):
    has_device: bool


class ClubInvitation(TypedDict):
    """What a link opens onto, and how its bearer stands."""

    name: str
    #: With the club's invitation, the roster to pick from.
    members: list[RosterEntry]
    #: With a member's own link, the place that it gives.
    place: MemberName | None
    #: Who the bearer is in the club, once they are in it.
    member: str | None
    #: The bearer's request, while it waits.
    request: JoinRequestView | None


class MemberLink(TypedDict):
    code: str


class RosterPreview(TypedDict):
    #: The names that would be added, and those that the club already has.
    names: list[str]
    known: list[str]
    #: Names that the file has twice, and lines that were taken for titles or notes.
    repeated: list[str]
    skipped: list[str]
    #: The first cells of each column, and the columns that the names came from.
    examples: list[list[str]]
    columns: list[int]
    #: Why there are no names until columns are chosen.
    unclear: MessageJson | None


class RosterAdded(TypedDict):
    #: The whole club.
    members: list[MemberView]
    added: list[str]


class ScreenAdded(TypedDict):
    id: str
    #: Only for a link: a television that showed a code has its own.
    token: str | None


class WaitingScreen(TypedDict):
    token: str
    code: str
    #: How long the code is good for.
    seconds: int


class ScreenStatus(TypedDict):
    #: None until a member approves it.
    club: str | None
