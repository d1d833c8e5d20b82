"""A club and its members: what is asked, and what is answered."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, Literal, cast

from pydantic import StringConstraints
from typing_extensions import TypedDict

from sobretaula.core.record import Model, Name
from sobretaula.parlour.api.fields import FeedView
from sobretaula.parlour.clubs import teams
from sobretaula.parlour.clubs.club import Club, Member, Role
from sobretaula.parlour.clubs.fields import Id, Resendable, Title
from sobretaula.parlour.clubs.stored import Listing, StoredClub, TournamentSummary
from sobretaula.parlour.people.door import Request
from sobretaula.parlour.people.person import FORGOTTEN, People
from sobretaula.parlour.tables.cast import names_of
from sobretaula.parlour.tables.terms import Seat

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
    standings: bool


class ClubYou(TypedDict):
    role: Role
    member: str | None
    #: Which of the screens is asking.
    screen: str | None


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


class TeamView(TypedDict):
    members: Sequence[str]
    name: str | None


class Roll(TypedDict):
    #: In order of joining.
    members: list[MemberView]
    #: Those who were removed, and can be restored.
    former: list[MemberName]
    teams: list[TeamView]


class ClubState(TypedDict):
    id: str
    seq: int
    name: str
    #: The members who have the club, or one of its tables or tournaments, open.
    here: list[str]
    #: The house rules of the games that have any.
    rules: dict[str, dict[str, Any]]
    #: Oldest first.
    seasons: list[SeasonView]
    screens: list[ScreenView]
    #: Newest first.
    tournaments: Sequence[TournamentSummary]
    #: Changes whenever a result or a figure does.
    results_version: int
    #: For organisers alone: the code of the link for joining, and who is waiting to be let in.
    invite: str | None
    requests: list[JoinRequestView]
    you: ClubYou


class ClubView(FeedView, Roll, ClubState):
    #: Newest first.
    tables: Sequence[ClubTable]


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


def roll(club: Club, people: People) -> Roll:
    former = (m for m in club.members if m.removed and m.person != FORGOTTEN.id)
    return {
        "members": [{**_entry(m, people), "organiser": m.organiser} for m in club.active],
        "former": [{"id": m.id, "name": m.name(people)} for m in former],
        "teams": [{"members": team.members, "name": team.name} for team in teams.current(club)],
    }


def open_tables(listing: Listing, club: Club, people: People) -> list[ClubTable]:
    def seats(listed: Sequence[Seat]) -> list[ClubSeat]:
        names, members = (
            names_of(listed, people, club.roles),
            map(club.ever_member, (s.person for s in listed)),
        )
        return [
            {"name": name, "bot": seat.bot, "member": member.id if member else None}
            for seat, name, member in zip(listed, names, members, strict=True)
        ]

    return [
        cast(ClubTable, vars(table) | {"seats": seats(table.seats)}) for table in listing.tables
    ]


def rest(
    stored: StoredClub,
    people: People,
    key: str | None,
    present: Collection[str | None],
    requests: Sequence[Request],
) -> ClubState:
    club = stored.club
    role, own, screen = club.role(key), club.member_of(key), club.screen_of(key)
    ends = [*(season.since for season in club.seasons[1:]), None]
    return {
        "id": stored.id,
        "seq": stored.seq,
        "name": club.name,
        "here": [m.id for m in club.members if m.person in present and not m.removed],
        "rules": club.rules,
        "seasons": [
            {"name": season.name, "since": season.since, "until": until}
            for season, until in zip(club.seasons, ends, strict=False)
        ],
        "screens": [
            {"id": s.id, "table": s.table, "tournament": s.tournament, "standings": s.standings}
            for s in club.screens
        ],
        "tournaments": stored.listing.tournaments,
        "results_version": stored.ledger.version,
        "invite": club.invite if role == "organiser" else None,
        "requests": [_request(asked, people) for asked in requests],
        "you": {
            "role": role,
            "member": own.id if own else None,
            "screen": screen.id if screen else None,
        },
    }


def my_club(stored: StoredClub, person: str) -> MyClub:
    own = stored.club.check_member(person)
    return {"id": stored.id, "name": stored.club.name, "member": own.id, "organiser": own.organiser}


def invitation(
    club: Club, people: People, place: Member | None, key: str | None, request: Request | None
) -> ClubInvitation:
    own = club.member_of(key)
    return {
        "name": club.name,
        "members": [] if place else [_entry(member, people) for member in club.active],
        "place": {"id": place.id, "name": place.name(people)} if place else None,
        "member": own.id if own else None,
        "request": _request(request, people) if request else None,
    }


def _entry(member: Member, people: People) -> RosterEntry:
    has_device = people[member.person].has_device
    return {"id": member.id, "name": member.name(people), "has_device": has_device}


def _request(asked: Request, people: People) -> JoinRequestView:
    return {"id": asked.id, "member": asked.member or "", "name": people[asked.asker].name}
