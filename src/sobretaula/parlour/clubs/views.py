"""A club and its members: what is asked, and what is answered."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any

from pydantic import StringConstraints
from typing_extensions import TypedDict

from sobretaula.core.record import Model, Name
from sobretaula.parlour.clubs.club import Club, JoinRequest, Member, Role
from sobretaula.parlour.clubs.fields import Id, Resendable, Title
from sobretaula.parlour.clubs.stored import ClubTable, StoredClub, TournamentSummary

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
    tables: Sequence[ClubTable]
    tournaments: Sequence[TournamentSummary]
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


def members(club: Club) -> list[MemberView]:
    return [
        {"id": m.id, "name": m.name, "organiser": m.organiser, "has_device": m.person is not None}
        for m in club.active
    ]


def club_view(stored: StoredClub, key: str | None, connected: Collection[str | None]) -> ClubView:
    """Refuses a stranger."""
    club = stored.club
    role, own, screen = club.role(key), club.member_of(key), club.screen_of(key)
    ends = [*(season.since for season in club.seasons[1:]), None]
    return {
        "id": stored.id,
        "seq": stored.seq,
        "name": club.name,
        "members": members(club),
        "former": [
            {"id": m.id, "name": m.name} for m in club.members if m.removed and not m.merged_into
        ],
        "here": [m.id for m in club.members if m.person and m.person in connected],
        "rules": club.rules,
        "seasons": [
            {"name": season.name, "since": season.since, "until": until}
            for season, until in zip(club.seasons, ends, strict=False)
        ],
        "screens": [
            {"id": s.id, "table": s.table, "tournament": s.tournament, "standings": s.standings}
            for s in club.screens
        ],
        "tables": stored.listing.tables,
        "tournaments": stored.listing.tournaments,
        "results_version": stored.ledger.version,
        "invite": club.invite if role == "organiser" else None,
        "requests": [_request(asked) for asked in club.requests if role == "organiser"],
        "you": {
            "role": role,
            "member": own.id if own else None,
            "screen": screen.id if screen else None,
        },
    }


def my_club(stored: StoredClub, person: str) -> MyClub:
    own = stored.club.check_member(person)
    return {"id": stored.id, "name": stored.club.name, "member": own.id, "organiser": own.organiser}


def invitation(club: Club, place: Member | None, key: str | None) -> ClubInvitation:
    own, roster = club.member_of(key), [] if place else club.active
    return {
        "name": club.name,
        "members": [{"id": m.id, "name": m.name, "has_device": bool(m.person)} for m in roster],
        "place": {"id": place.id, "name": place.name} if place else None,
        "member": own.id if own else None,
        "request": next((_request(asked) for asked in club.requests if asked.person == key), None),
    }


def _request(asked: JoinRequest) -> JoinRequestView:
    return {"id": asked.id, "member": asked.member, "name": asked.name}
