"""A club as a pure value. It is stored as JSON, so fields are only added."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from sobretaula.core import tokens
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
from sobretaula.parlour.people.person import FORGOTTEN, Link, People, stored
from sobretaula.parlour.people.roles import Roles

Role: TypeAlias = Literal["organiser", "member", "screen"]

#: Counting those who have left.
MAX_MEMBERS = 2_000


@dataclass(frozen=True, kw_only=True)
class Member(Link):
    """A person's place in the club, at which its results and tournaments point."""

    id: str
    organiser: bool = False
    #: One who is removed stays, for their rivals' results.
    removed: bool = False
    #: This was a duplicate, and its results are now that member's.
    merged_into: str | None = None
    #: A personal link, whose opener becomes this member: its code's hash, and when it expires.
    link: tuple[str, float] | None = None
    #: The device that made it.
    link_by: str | None = None


@dataclass(frozen=True, kw_only=True)
class Guest(Link):
    """Someone in a result who is no member."""

    id: str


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
    guests: tuple[Guest, ...] = ()
    #: The house rules, by game.
    rules: dict[str, dict[str, Any]] = field(default_factory=dict)
    seasons: tuple[Season, ...] = ()
    teams: tuple[ClubTeam, ...] = ()
    screens: tuple[Screen, ...] = ()

    @cached_property
    def active(self) -> list[Member]:
        return [member for member in self.members if not member.removed]

    @cached_property
    def merges(self) -> dict[str, str]:
        """For each duplicate, the member that was kept."""
        return {member.id: member.merged_into for member in self.members if member.merged_into}

    @cached_property
    def by_id(self) -> dict[str, Member]:
        """Every member by id, former ones included. A duplicate's id gives the member kept."""
        members = {member.id: member for member in self.members}
        return {key: members[member.merged_into or key] for key, member in members.items()}

    @cached_property
    def people(self) -> frozenset[str]:
        return stored(link.person for link in (*self.members, *self.guests))

    @cached_property
    def roles(self) -> Roles:
        members = self._by_person.items()
        return Roles(
            labels={person: member.label for person, member in members},
            former=frozenset(person for person, member in members if member.removed),
            organisers=frozenset(person for person, member in members if member.organiser),
        )

    def names(self, people: People) -> dict[str, str]:
        """Of every member and guest, by id."""
        guests = {guest.id: guest.name(people) for guest in self.guests}
        return guests | {key: member.name(people) for key, member in self.by_id.items()}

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
        member = self.ever_member(key)
        return None if member is None or member.removed else member

    def ever_member(self, key: str | None) -> Member | None:
        """Their place in the club, even if they have left it."""
        return self._by_person.get(key or "")

    def guest_of(self, link: Link) -> Guest | None:
        return next(
            (g for g in self.guests if (g.person, g.label) == (link.person, link.label)), None
        )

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

    def with_guests(self, links: Iterable[Link]) -> Self:
        unknown = dict.fromkeys(link for link in links if not self.guest_of(link))
        new = [Guest(id=tokens.new_id(), person=link.person, label=link.label) for link in unknown]
        return replace(self, guests=(*self.guests, *new)) if new else self

    @cached_property
    def _by_person(self) -> dict[str, Member]:
        """Of two places that one person has had, the one that they have now."""
        members = sorted(self.members, key=lambda member: not member.removed)
        return {member.person: member for member in members if member.person != FORGOTTEN.id}


def _stranger(key: str | None) -> SobretaulaError:
    return (NotAllowedError if key else UnidentifiedError)(Message("clubs.members_only"))
