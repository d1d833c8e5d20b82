"""Signing up for a tournament by its link, and an organiser's answer."""

import asyncio
from collections.abc import Sequence
from itertools import chain

from sobretaula.core import tokens
from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.core.record import numbered
from sobretaula.core.text import folded
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.clubs import access, membership
from sobretaula.parlour.clubs.running import with_members
from sobretaula.parlour.crossings import effects, identities
from sobretaula.parlour.people.door import DOOR, Request
from sobretaula.parlour.tournaments import adjustments, running, sign_up_views, sign_ups
from sobretaula.parlour.tournaments.actions import AcceptAction, DeclineAction
from sobretaula.parlour.tournaments.model import Tournament
from sobretaula.parlour.tournaments.sign_up_views import NewSignUp, SignUpOffer
from sobretaula.parlour.tournaments.stored import StoredTournament


async def waiting(source: Source, tournament_id: str) -> list[Request]:
    return (await source.get(source.parlour.door, DOOR)).at(tournament_id)


async def offer(call: Call, tournament_id: str, code: str) -> SignUpOffer:
    return await _offer(call.reading(), tournament_id, code, call.caller.person or "")


async def sign_up(call: Call, tournament_id: str, new: NewSignUp) -> SignUpOffer:
    """It takes the place of the caller's last one."""
    asker = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        offered = await _offer(transaction, tournament_id, new.code, asker)
        if offered["entered"]:
            raise ConflictError(Message("tournament.sign_up.already"))
        stored = await transaction.get(call.parlour.tournaments, tournament_id)
        others = [each for each in await waiting(transaction, tournament_id) if each.asker != asker]
        sign_ups.check(stored.tournament, new.names, others)
        request = Request(
            kind="entry",
            asker=asker,
            at=transaction.now,
            subject=tournament_id,
            names=(offered["member_name"] or new.names[0], *new.names[1:]),
            name=new.team_name,
        )
        await transaction.change(call.parlour.door, DOOR, lambda door: door.with_request(request))

    call.spend(limits.PEOPLE)
    await call.commit(tournament_id, fill, new.id)
    return await offer(call, tournament_id, new.code)


async def withdraw(call: Call, tournament_id: str) -> None:
    asker = call.caller.required_person()

    async def fill(transaction: Transaction) -> None:
        await effects.drop_requests(
            transaction, tournament_id, lambda each: (each.kind, each.asker) == ("entry", asker)
        )

    await call.commit(tournament_id, fill)


async def answer(call: Call, tournament_id: str, action: AcceptAction | DeclineAction) -> None:
    """Whoever is accepted joins the club, and so do their partners."""
    teams = action.teams if isinstance(action, AcceptAction) else []
    answered = [action.sign_up] if isinstance(action, DeclineAction) else [*chain(*teams)]

    async def fill(transaction: Transaction) -> None:
        stored, visit = await running.read(transaction, tournament_id, call.caller)
        by = visit.club.check_organiser(visit.key).id
        requests = {request.id: request for request in await waiting(transaction, tournament_id)}
        if len(requests.keys() & answered) < len(answered):
            raise ConflictError(Message("people.no_request"))
        await effects.drop_requests(transaction, tournament_id, lambda each: each.id in answered)
        tournament = stored.tournament
        for team in teams:
            tournament = await _entered(
                transaction, stored, tournament, [requests[i] for i in team]
            )
            await asyncio.sleep(0)  # Live tables go on while hundreds are let in.
        await effects.save_tournament(transaction, stored, tournament, by)

    await call.commit(tournament_id, fill, action.id)


async def _offer(source: Source, tournament_id: str, code: str, asker: str) -> SignUpOffer:
    """Someone who has signed up can still see how they stand once the link is closed."""
    stored = await source.get(source.parlour.tournaments, tournament_id)
    visit, event = await access.anyone(source, stored.club, asker), stored.tournament
    found = sign_up_views.offer(event, visit, await waiting(source, tournament_id))
    if event.sign_up_code and tokens.same(tokens.hashed(event.sign_up_code), tokens.hashed(code)):
        return found
    if found["waiting"] or found["entered"]:
        return found | {"room": 0}
    raise NotAllowedError(Message("tournament.sign_up.bad_link"))


async def _entered(
    transaction: Transaction,
    stored: StoredTournament,
    tournament: Tournament,
    requests: Sequence[Request],
) -> Tournament:
    members: list[str] = []
    for request in requests:
        members += await _joined(transaction, stored.club, tournament, request, members)
    name = next((request.name for request in requests if request.name), None)
    return adjustments.add(tournament, members, name)


async def _joined(
    transaction: Transaction,
    club_id: str,
    tournament: Tournament,
    request: Request,
    team_mates: Sequence[str],
) -> list[str]:
    """The member for each name of a sign-up. A new one whose name is taken gets a number."""
    visit, asker = (
        await access.anyone(transaction, club_id, ""),
        await transaction.person(request.asker),
    )
    club, people = visit.club, visit.people
    free = sign_ups.free_by_name(tournament, club, people)
    free = {name: member for name, member in free.items() if member.id not in team_mates}
    own, *partners = sign_ups.members_for(request, free, club, people)
    taken = {folded(member.name(people)) for member in club.active}

    def unused(name: str) -> str:
        name = next(each for each in numbered(name) if folded(each) not in taken)
        taken.add(folded(name))
        return name

    if own is None:
        club = membership.join(club, people, asker, unused(request.names[0]))
    ids = [partner.id if partner else tokens.new_id() for partner in partners]
    named = zip(ids, request.names[1:], strict=True)
    club = with_members(transaction, club, {m: unused(n) for m, n in named if m not in club.by_id})
    await effects.save_club(transaction, visit.stored, club)
    if own and own.person != asker.id:
        await identities.give_place(transaction, club_id, own.id, asker)
    return [(own or club.check_member(asker.id)).id, *ids]
