"""A club as a pure value. It is stored as JSON, so fields are only added."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

from sobretaula.core.errors import (
    ConflictError,
    NotAllowedError,
    NotFoundError,
    SetupError,
    SobretaulaError,
    UnidentifiedError,
    quoted,
)
from sobretaula.locales import Message

Role: TypeAlias = Literal["organiser", "member", "screen"]

#: Counting those who have left.
MAX_MEMBERS = 2_000


@dataclass(frozen=True, kw_only=True)
class Member:
    id: str
    name: str
    #: Who they are on their devices. A member needs none.
    person: str | None = None
    organiser: bool = False
    #: One who is removed keeps their name, for their rivals' results.
    removed: bool = False
    #: This was a duplicate, and its results are now that member's.
    merged_into: str | None = None
    #: A personal link, whose opener becomes this member: its code's hash, and when it expires.
    link: tuple[str, float] | None = None


@dataclass(frozen=True, kw_only=True)
class JoinRequest:
    """Someone who says that they are a member on the roster."""

    #: Four digits, shown to the asker and to the organisers.
    id: str
    member: str
    person: str
    #: What the asker calls themselves.
    name: str


@dataclass(frozen=True, kw_only=True)
class ClubTeam:
    """Members who usually enter tournaments together."""

    members: tuple[str, ...]
    name: str | None = None


@dataclass(frozen=True, kw_only=True)
class Season:
    """It lasts until the next one starts."""

    name: str
    since: float


@dataclass(frozen=True, kw_only=True)
class Screen:
    """A television, which may read the club. With nothing chosen, it shows what is going on."""

    id: str
    #: The hash of its token.
    key: str
    table: str | None = None
    tournament: str | None = None
    standings: bool = False


@dataclass(frozen=True, kw_only=True)
class Club:
    name: str
    #: The code in the link by which people join.
    invite: str
    #: In order of joining, with those who have left.
    members: tuple[Member, ...]
    requests: tuple[JoinRequest, ...] = ()
    #: The house rules, by game.
    rules: dict[str, dict[str, Any]] = field(default_factory=dict)
    seasons: tuple[Season, ...] = ()
    teams: tuple[ClubTeam, ...] = ()
    screens: tuple[Screen, ...] = ()

    @property
    def active(self) -> list[Member]:
        return [member for member in self.members if not member.removed]

    @property
    def merges(self) -> dict[str, str]:
        """For each duplicate, the member that was kept."""
        return {member.id: member.merged_into for member in self.members if member.merged_into}

    @property
    def by_id(self) -> dict[str, Member]:
        """Every member by id, former ones included. A duplicate's id gives the member kept."""
        members = {member.id: member for member in self.members}
        return {key: members[member.merged_into or key] for key, member in members.items()}

    @property
    def names(self) -> dict[str, str]:
        return {key: member.name for key, member in self.by_id.items()}

    def aliases(self, member_id: str | None) -> set[str]:
        """A member's id, with those of their duplicates."""
        return {m.id for m in self.members if member_id and member_id in (m.id, m.merged_into)}

    def member(self, member_id: str) -> Member:
        for member in self.active:
            if member.id == member_id:
                return member
        raise NotFoundError(Message("clubs.no_member", member=quoted(member_id)))

    def check_members(self, member_ids: Iterable[str], former: Iterable[str] = ()) -> None:
        """Refuse a repeat, or anyone who is neither in the club nor among `former`."""
        given, known = list(member_ids), {member.id for member in self.active}.union(former)
        for member_id in given:
            if member_id not in known:
                raise SetupError(Message("clubs.no_member", member=quoted(member_id)))
        if len(set(given)) < len(given):
            raise SetupError(Message("clubs.member_twice"))

    def member_of(self, key: str | None) -> Member | None:
        return next((m for m in self.members if key is not None and m.person == key), None)

    def screen_of(self, key: str | None) -> Screen | None:
        return next((screen for screen in self.screens if screen.key == key), None)

    def role(self, key: str | None) -> Role:
        """Raises for anyone who is neither a member nor a screen."""
        if member := self.member_of(key):
            return "organiser" if member.organiser else "member"
        if self.screen_of(key):
            return "screen"
        raise _stranger(key)

    def check_member(self, key: str | None) -> Member:
        if member := self.member_of(key):
            return member
        raise _stranger(key)

    def check_organiser(self, key: str | None) -> Member:
        if (member := self.check_member(key)).organiser:
            return member
        raise NotAllowedError(Message("clubs.organisers_only"))

    def with_member(self, member: Member) -> Self:
        return replace(
            self, members=tuple(member if m.id == member.id else m for m in self.members)
        )

    def with_new_members(self, members: Iterable[Member]) -> Self:
        everyone = (*self.members, *members)
        if len(everyone) > MAX_MEMBERS:
            raise ConflictError(Message("clubs.full", limit=MAX_MEMBERS))
        return replace(self, members=everyone)


def _stranger(key: str | None) -> SobretaulaError:
    return (NotAllowedError if key else UnidentifiedError)(Message("clubs.members_only"))
