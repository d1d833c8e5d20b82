"""The rules of signing up: how much room is left, and who a typed name is in the club.

A sign-up is a `Request` at the parlour's door. Its first name is the asker's own.
"""

from collections.abc import Iterable, Sequence

from sobretaula.core.errors import ConflictError, SetupError
from sobretaula.core.text import folded
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club, Member
from sobretaula.parlour.people.door import Request
from sobretaula.parlour.people.person import People
from sobretaula.parlour.tournaments.model import Tournament


def room(tournament: Tournament, waiting: Iterable[Request]) -> int:
    """How many more people can sign up. Nobody can once a round has been paired."""
    limit = 0 if tournament.rounds else tournament.plan.sign_up or 0
    free = (limit - len(tournament.present)) * tournament.team_size
    return max(free - sum(len(request.names) for request in waiting), 0)


def check(tournament: Tournament, names: Sequence[str], others: Iterable[Request]) -> None:
    if len(names) > tournament.team_size:
        raise SetupError(Message("tournament.uneven_teams"))
    if len(names) > room(tournament, others):
        raise ConflictError(Message("tournament.sign_up.closed"))


def free_by_name(tournament: Tournament, club: Club, people: People) -> dict[str, Member]:
    """The members who have not entered, by their folded names."""
    entered = {club.by_id[m].id for entrant in tournament.entrants for m in entrant.members}
    return {folded(m.name(people)): m for m in club.active if m.id not in entered}


def members_for(
    request: Request, free: dict[str, Member], club: Club, people: People
) -> list[Member | None]:
    """The member that each name means, or None for someone new.

    The asker would take a member's place, so that must be one with no device and no rights.
    """
    own, *partners = (free.get(folded(name)) for name in request.names)
    if own and (own.organiser or people[own.person].has_device):
        own = None
    own = club.member_of(request.asker) or own
    found = [own]
    for partner in partners:
        found.append(None if partner in found else partner)
    return found
