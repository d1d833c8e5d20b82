"""Joining a club and leaving it, and a member changing device."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.core.text import folded
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club, JoinRequest, Member

LINK_SECONDS = 7 * 24 * 3600
_REQUESTS_KEPT = 200


def new_names(club: Club, names: Iterable[str]) -> list[str]:
    """Those that no member has yet, whatever the capitals and accents."""
    taken = {folded(member.name) for member in club.active}
    return [name for name in names if folded(name) not in taken]


def with_names(club: Club, names: Iterable[str]) -> Club:
    new = new_names(club, names)
    return club.with_new_members(Member(id=tokens.new_id(), name=name) for name in new)


def with_link(club: Club, member_id: str, code: str, now: float) -> Club:
    """A new link voids the one before."""
    link = tokens.hashed(code), now + LINK_SECONDS
    return club.with_member(replace(club.member(member_id), link=link))


def linked_member(club: Club, code: str, now: float) -> Member | None:
    """The member whose link has this code, or None for the club's invitation. Else it raises."""
    link = tokens.hashed(code)
    if tokens.same(tokens.hashed(club.invite), link):
        return None
    for member in club.active:
        if member.link and tokens.same(member.link[0], link) and now < member.link[1]:
            return member
    raise NotAllowedError(Message("clubs.bad_link"))


def join(club: Club, person: str, name: str) -> Club:
    """Join as a new member. To take a name that is already on the roster, use `ask`."""
    if club.member_of(person):
        return club
    if not new_names(club, [name]):
        raise ConflictError(Message("clubs.name_taken", name=name))
    club = club.with_new_members([Member(id=tokens.new_id(), name=name, person=person)])
    return _without_requests(club, person)


def ask(club: Club, person: str, name: str, member_id: str) -> Club:
    """Ask to be a member who is on the roster. A new request replaces the person's last."""
    member = club.member(member_id)
    if club.member_of(person) or (member.id, person) in [
        (r.member, r.person) for r in club.requests
    ]:
        return club
    club = _without_requests(club, person)
    free = {f"{number:04}" for number in range(10_000)} - {asked.id for asked in club.requests}
    asked = JoinRequest(id=secrets.choice([*free]), member=member.id, person=person, name=name)
    return replace(club, requests=(*club.requests, asked)[-_REQUESTS_KEPT:])


def answer(club: Club, request_id: str, *, agreed: bool) -> Club:
    asked = next((each for each in club.requests if each.id == request_id), None)
    if asked is None:
        raise ConflictError(Message("clubs.no_request"))
    if agreed:
        return give_place(club, club.member(asked.member), asked.person)
    return _without_requests(club, asked.person)


def give_place(club: Club, member: Member, person: str) -> Club:
    """Make a person this member. The previous person loses access, as a lost phone should."""
    if (own := club.member_of(person)) and own.id != member.id:
        raise ConflictError(Message("clubs.already_member", name=own.name))
    club = club.with_member(replace(member, person=person, link=None))
    return _without_requests(club, person, member.id)


def remove(club: Club, member: Member) -> Club:
    gone = replace(member, removed=True, person=None, organiser=False, link=None)
    return _without_requests(club.with_member(gone), member=member.id)


def merge(club: Club, duplicate: Member, kept: Member) -> Club:
    """The member that is kept has the role of either, and the duplicate's device if it has one."""
    if duplicate.id == kept.id:
        raise ConflictError(Message("clubs.member_twice"))
    person, organiser = duplicate.person or kept.person, duplicate.organiser or kept.organiser
    if kept.organiser and kept.person:
        person = kept.person
    club = remove(club, replace(duplicate, merged_into=kept.id))
    club = club.with_member(replace(kept, person=person, organiser=organiser))
    moved = (
        replace(m, merged_into=kept.id) if m.merged_into == duplicate.id else m
        for m in club.members
    )
    return replace(club, members=tuple(moved))


def merge_people(club: Club, old: str, new: str) -> Club:
    """Two people turn out to be one. If both are members, an organiser can merge those too."""
    member, other = club.member_of(old), club.member_of(new)
    if member is None:
        return club
    if other is None:
        return club.with_member(replace(member, person=new))
    club = club.with_member(replace(member, person=None, organiser=False))
    return club.with_member(replace(other, organiser=other.organiser or member.organiser))


def has_organiser(club: Club) -> bool:
    """Whether it has an organiser with a device. One without a device can do nothing."""
    return any(member.organiser and member.person for member in club.members)


def forget(club: Club, person: str, nameless: str) -> Club:
    """Remove a person and their name. A sole organiser's role goes to the earliest member."""
    club = _without_requests(club, person)
    if (member := club.member_of(person)) is None:
        return club
    theirs, club = club.aliases(member.id), remove(club, member)
    club = replace(
        club,
        members=tuple(replace(m, name=nameless) if m.id in theirs else m for m in club.members),
    )
    heir = next((other for other in club.members if other.person), None)
    return (
        club.with_member(replace(heir, organiser=True))
        if heir and not has_organiser(club)
        else club
    )


def _without_requests(club: Club, person: str | None = None, member: str | None = None) -> Club:
    kept = (asked for asked in club.requests if asked.person != person and asked.member != member)
    return replace(club, requests=tuple(kept))
