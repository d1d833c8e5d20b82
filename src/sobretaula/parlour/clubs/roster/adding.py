"""Adding what an organiser has ticked."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from sobretaula.core import tokens
from sobretaula.core.record import Model, Name
from sobretaula.parlour.calls import Call, Transaction
from sobretaula.parlour.clubs import access, membership
from sobretaula.parlour.clubs.club import MAX_MEMBERS
from sobretaula.parlour.clubs.fields import MAX_TEAM, Id, Number, Resendable
from sobretaula.parlour.clubs.running import with_members
from sobretaula.parlour.clubs.teams import MAX_TEAMS, with_teams
from sobretaula.parlour.crossings import effects


class RosterTeam(Model):
    name: Name | None = None
    #: A member's id, or the place of a new one in `names`, from 0.
    members: Annotated[list[Number | Id], Field(max_length=MAX_TEAM, fail_fast=True)]


class RosterNames(Resendable):
    names: Annotated[list[Name], Field(max_length=MAX_MEMBERS, fail_fast=True)]
    teams: Annotated[tuple[RosterTeam, ...], Field(max_length=MAX_TEAMS, fail_fast=True)] = ()


async def add_ticked(call: Call, club_id: str, ticked: RosterNames) -> None:
    """A member for each name, even one that the club has: two people may be called alike."""
    new = {tokens.new_id(): name for name in ticked.names}
    ids: dict[int | str, str] = dict(enumerate(new))
    teams = [(t.name, [ids.get(who, str(who)) for who in t.members]) for t in ticked.teams]

    async def fill(transaction: Transaction) -> None:
        visit = await access.organiser(transaction, club_id, call.caller)
        club = with_teams(with_members(transaction, visit.club, new), teams)
        await effects.save_club(transaction, visit.stored, club)

    await call.commit(club_id, fill, ticked.id)


async def add_new(call: Call, club_id: str, names: Sequence[str]) -> list[str]:
    """Add those that the club has not got, and give them."""

    async def fill(transaction: Transaction) -> list[str]:
        visit = await access.organiser(transaction, club_id, call.caller)
        new = membership.new_names(visit.club, visit.people, names)
        club = with_members(transaction, visit.club, {tokens.new_id(): name for name in new})
        await effects.save_club(transaction, visit.stored, club)
        return new

    return await call.commit(club_id, fill) or []
