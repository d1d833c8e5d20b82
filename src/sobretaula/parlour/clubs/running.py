"""Founding a club, joining it, and looking after it and its members."""

from collections.abc import Mapping
from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.clubs import access, actions, membership, views
from sobretaula.parlour.clubs.access import Visit
from sobretaula.parlour.clubs.actions import ClubEdit, MergeAction, RenameMemberAction
from sobretaula.parlour.clubs.club import Club, Member
from sobretaula.parlour.clubs.stored import StoredClub
from sobretaula.parlour.clubs.views import ClubInvitation, JoinClub, NewClub, NewMember
from sobretaula.parlour.crossings import effects, identities
from sobretaula.parlour.people.door import DOOR, Request
from sobretaula.parlour.people.person import Person, label_for


async def found(call: Call, new: NewClub) -> str:
    founder = call.caller.required_person()
    club_id, _ = call.made_for(f"club {new.name}", new.id)

    async def fill(transaction: Transaction) -> None:
        (await transaction.person(founder)).check_name()
        member = Member(id=tokens.new_id(), person=founder, organiser=True)
        club = Club(name=new.name, invite=tokens.new_id(), members=(member,))
        transaction.create(call.parlour.clubs, StoredClub(club_id, club))

    call.spend(limits.NEW_TABLES)
    await call.commit(club_id, fill, new.id)
    return club_id


async def delete(call: Call, club_id: str) -> None:
    async def fill(transaction: Transaction) -> None:
        visit = await access.organiser(transaction, club_id, call.caller)
        await effects.delete_club(transaction, visit.stored, visit.key)

    await call.commit(club_id, fill)


async def act(
    call: Call, club_id: str, action: ClubEdit | RenameMemberAction | MergeAction
) -> None:
    async def fill(transaction: Transaction) -> None:
        visit = await access.member(transaction, club_id, call.caller)
        club = visit.club
        actions.check_allowed(club, action, visit.key)
        if isinstance(action, MergeAction):
            pair = club.member(action.member), club.member(action.into)
            await identities.merge_members(transaction, club_id, *pair)
        elif isinstance(action, RenameMemberAction):
            await _rename(transaction, visit, club.member(action.member), action.name)
        else:
            after = actions.apply(club, action, visit.people, transaction.now)
            had, has = (membership.has_organiser(each, visit.people) for each in (club, after))
            if had and not has:
                raise ConflictError(Message("clubs.last_organiser"))
            await effects.save_club(transaction, visit.stored, after)

    await call.commit(club_id, fill, action.id)


async def add_member(call: Call, club_id: str, new: NewMember) -> str:
    member_id, _ = call.made_for(f"member {club_id}", new.id)

    async def fill(transaction: Transaction) -> None:
        visit = await access.organiser(transaction, club_id, call.caller)
        membership.check_name_is_free(visit.club, visit.people, new.name)
        club = with_members(transaction, visit.club, {member_id: new.name})
        await effects.save_club(transaction, visit.stored, club)

    await call.commit(club_id, fill, new.id)
    return member_id


def with_members(transaction: Transaction, club: Club, names: Mapping[str, str]) -> Club:
    """The club with more members, given by id: each is a new person with no device."""
    people = [transaction.add_person(Person(tokens.new_id(), name)) for name in names.values()]
    return club.with_new_members(
        Member(id=m, person=p.id) for m, p in zip(names, people, strict=True)
    )


async def link(call: Call, club_id: str, member_id: str, request_id: str | None) -> str:
    _, code = call.made_for(f"place {member_id}", request_id)

    async def fill(transaction: Transaction) -> None:
        visit = await access.organiser(transaction, club_id, call.caller)
        club = membership.with_link(
            visit.club, member_id, code, transaction.now, call.caller.device_id
        )
        await effects.save_club(transaction, visit.stored, club)

    await call.commit(club_id, fill, request_id)
    return code


async def invitation(call: Call, club_id: str, code: str) -> ClubInvitation:
    """What a code opens onto. A member needs no good code, and nobody else sees the roster."""
    reading, key = call.reading(), call.caller.key() or ""
    visit = await access.anyone(reading, club_id, key)
    is_member = visit.club.member_of(key)
    place = None if is_member else await _linked_member(reading, visit.club, code)
    request = (await reading.get(call.parlour.door, DOOR)).request_of(key, club_id)
    people = await reading.people(
        visit.stored.people | {request.asker} if request else visit.stored.people
    )
    return views.invitation(visit.club, people, place, key, request)


async def join(call: Call, club_id: str, asked: JoinClub) -> ClubInvitation:
    person_id = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        visit, me = (
            await access.anyone(transaction, club_id, person_id),
            await transaction.person(person_id),
        )
        club, now = visit.club, transaction.now
        if place := await _linked_member(transaction, club, asked.code):
            await identities.give_place(transaction, club_id, place.id, me)
        elif not asked.member:
            after = membership.join(club, visit.people, me, asked.name or me.check_name())
            await effects.save_club(transaction, visit.stored, after)
        elif (member := club.member(asked.member)) and not club.member_of(me.id):
            request = Request(kind="member", asker=me.id, at=now, subject=club_id, member=member.id)
            await transaction.change(
                call.parlour.door, DOOR, lambda door: door.with_request(request)
            )

    call.spend(limits.PEOPLE)
    await call.commit(club_id, fill, asked.id)
    return await invitation(call, club_id, asked.code)


async def _linked_member(source: Source, club: Club, code: str) -> Member | None:
    """A member's link is good only while the device that made it is an organiser's."""
    member = membership.linked_member(club, code, source.now)
    if member and member.link_by:
        maker = await source.caller_on(member.link_by)
        if maker.person not in club.roles.organisers:
            raise NotAllowedError(Message("clubs.bad_link"))
    return member


async def _rename(transaction: Transaction, visit: Visit, member: Member, name: str) -> None:
    """Someone with a device has a name of their own, so for them it is the club's label."""
    membership.check_name_is_free(visit.club, visit.people, name, member.id)
    person = visit.people[member.person]
    label = label_for(name, person) if person.has_device else None
    await effects.save_club(
        transaction, visit.stored, visit.club.with_member(replace(member, label=label))
    )
    if not person.has_device:
        await identities.update(transaction, person, person._replace(name=name))
