"""Adding what an organiser has ticked."""

from typing import Annotated

from pydantic import Field

from sobretaula.core import tokens
from sobretaula.core.record import Model, Name
from sobretaula.parlour.clubs.club import MAX_MEMBERS, Club, Member
from sobretaula.parlour.clubs.fields import MAX_TEAM, Id, Number, Resendable
from sobretaula.parlour.clubs.teams import MAX_TEAMS, with_teams


class RosterTeam(Model):
    name: Name | None = None
    #: A member's id, or the place of a new one in `names`, from 0.
    members: Annotated[list[Number | Id], Field(max_length=MAX_TEAM, fail_fast=True)]


class RosterNames(Resendable):
    names: Annotated[list[Name], Field(max_length=MAX_MEMBERS, fail_fast=True)]
    teams: Annotated[tuple[RosterTeam, ...], Field(max_length=MAX_TEAMS, fail_fast=True)] = ()


def with_ticked(club: Club, ticked: RosterNames) -> Club:
    """A member for each name, even one that the club has: two people may be called alike."""
    new = [Member(id=tokens.new_id(), name=name) for name in ticked.names]
    ids: dict[int | str, str] = {place: member.id for place, member in enumerate(new)}
    teams = [(t.name, [ids.get(who, str(who)) for who in t.members]) for t in ticked.teams]
    return with_teams(club.with_new_members(new), teams)
