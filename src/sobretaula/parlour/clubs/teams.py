"""A club's lasting teams. A team is its members, so the same ones never make two."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sobretaula.core.errors import ConflictError, SetupError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club, ClubTeam
from sobretaula.parlour.clubs.fields import MAX_TEAM

MAX_TEAMS = 1_000


def current(club: Club) -> list[ClubTeam]:
    """Those whose members are all still in the club, a duplicate counting as the one kept."""
    members, found = club.by_id, dict[frozenset[str], ClubTeam]()
    for team in club.teams:
        kept = tuple(members[m].id for m in team.members if not members[m].removed)
        if len(set(kept)) == len(team.members):
            found[frozenset(kept)] = replace(team, members=kept)
    return list(found.values())


def can_be_team(club: Club, members: Sequence[str]) -> bool:
    found = [club.by_id.get(member) for member in members]
    active = {member.id for member in found if member and not member.removed}
    return active == set(members) and 2 <= len(active) == len(members) <= MAX_TEAM


def with_teams(club: Club, teams: Iterable[tuple[str | None, Sequence[str]]]) -> Club:
    """Each is a name and members. One that exists takes the name, if one is given."""
    known = {frozenset(team.members): team for team in current(club)}
    for name, members in teams:
        key = frozenset(members)
        if not can_be_team(club, members):
            raise SetupError(Message("clubs.bad_team", limit=MAX_TEAM))
        if name or key not in known:
            known[key] = ClubTeam(members=tuple(members), name=name)
    if len(known) > MAX_TEAMS:
        raise ConflictError(Message("clubs.too_many_teams", limit=MAX_TEAMS))
    return replace(club, teams=tuple(known.values()))


def without_team(club: Club, members: Iterable[str]) -> Club:
    gone = set(members)
    return replace(club, teams=tuple(team for team in current(club) if set(team.members) != gone))
