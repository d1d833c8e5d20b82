"""Joining a club and leaving it, and what its members are called."""

from collections.abc import Iterable
from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.core.text import folded
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club, Member
from sobretaula.parlour.people.person import FORGOTTEN, People, Person, Swap, label_for

LINK_SECONDS = 7 * 24 * 3600


def new_names(club: Club, people: People, names: Iterable[str]) -> list[str]:
    """Those that no member has yet, whatever the capitals and accents."""
    taken = {folded(member.name(people)) for member in club.active}
    return [name for name in names if folded(name) not in taken]


def namesake(club: Club, people: People, name: str, but: str | None = None) -> Member | None:
    """The member who has this name, other than the one with the id `but`."""
    others = (member for member in club.active if member.id != but)
    return next((m for m in others if folded(m.name(people)) == folded(name)), None)


def check_name_is_free(club: Club, people: People, name: str, but: str | None = None) -> None:
    if namesake(club, people, name, but):
        raise ConflictError(Message("clubs.name_taken", name=name))


def with_link(club: Club, member_id: str, code: str, now: float, device: str | None) -> Club:
    """A new link voids the one before."""
    link = tokens.hashed(code), now + LINK_SECONDS
    return club.with_member(replace(club.member(member_id), link=link, link_by=device))


def linked_member(club: Club, code: str, now: float) -> Member | None:
    """The member whose link has this code, or None for the club's invitation. Else it raises."""
    link = tokens.hashed(code)
    if tokens.same(tokens.hashed(club.invite), link):
        return None
    for member in club.active:
        if member.link and tokens.same(member.link[0], link) and now < member.link[1]:
            return member
    raise NotAllowedError(Message("clubs.bad_link"))


def join(club: Club, people: People, person: Person, name: str) -> Club:
    """Join under a name that no member has. Someone who had left is the same member again."""
    if club.member_of(person.id):
        return club
    check_name_is_free(club, people, name)
    label = label_for(name, person)
    if former := club.ever_member(person.id):
        return club.with_member(replace(former, removed=False, label=label))
    return club.with_new_members([Member(id=tokens.new_id(), person=person.id, label=label)])


def remove(club: Club, member: Member) -> Club:
    return club.with_member(replace(member, removed=True, organiser=False, link=None))


def restore(club: Club, people: People, member_id: str) -> Club:
    member = club.by_id.get(member_id)
    if member is None or member.person == FORGOTTEN.id or not member.removed:
        return club.with_member(club.member(member.id if member else member_id))
    if same := club.member_of(member.person):
        raise ConflictError(Message("clubs.already_member", name=same.name(people)))
    return club.with_member(replace(member, removed=False))


def merge(club: Club, duplicate: Member, kept: Member) -> Club:
    """The duplicate's id stays, in old results and tournaments, as another for the member kept."""
    club = club.with_member(replace(kept, organiser=duplicate.organiser or kept.organiser))
    members = (
        Member(id=m.id, person=FORGOTTEN.id, removed=True, merged_into=kept.id)
        if duplicate.id in (m.id, m.merged_into)
        else m
        for m in club.members
    )
    return replace(club, members=tuple(members))


def has_organiser(club: Club, people: People) -> bool:
    """Whether it has an organiser with a device. One without a device can do nothing."""
    return any(people[person].has_device for person in club.roles.organisers)


def swapped(club: Club, swap: Swap, people: People) -> Club:
    """A sole organiser who is forgotten leaves the role to the earliest member with a device."""
    members = (
        _swapped(club, m, swap, people) if m.person == swap.old.id else m for m in club.members
    )
    guests = (guest.swapped(swap) for guest in club.guests)
    club = replace(club, members=tuple(members), guests=tuple(guests))
    if not swap.forgets or has_organiser(club, people):
        return club
    heir = next((member for member in club.active if people[member.person].has_device), None)
    return club.with_member(replace(heir, organiser=True)) if heir else club


def _swapped(club: Club, member: Member, swap: Swap, people: People) -> Member:
    """They keep their name in the club; or follow a rename, unless another member has that name."""
    if swap.forgets:
        return Member(id=member.id, person=FORGOTTEN.id, removed=True)
    name = member.label or swap.old.name
    if swap.old.id == swap.new.id and not member.label:
        name = name if namesake(club, people, swap.new.name, member.id) else swap.new.name
    return replace(member, person=swap.new.id, label=label_for(name, swap.new))
