"""Signing up for a tournament: what is asked, and what is answered."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from sobretaula.core.record import Name
from sobretaula.parlour.api.fields import Claim
from sobretaula.parlour.clubs.access import Visit
from sobretaula.parlour.clubs.fields import MAX_TEAM, System, Title
from sobretaula.parlour.people.door import Request
from sobretaula.parlour.tournaments import sign_ups
from sobretaula.parlour.tournaments.model import Tournament


class NewSignUp(Claim):
    """One's own name first. With fewer than a team has, an organiser finds the rest."""

    names: Annotated[list[Name], Field(min_length=1, max_length=MAX_TEAM)]
    team_name: Title | None = None


class SignUpOffer(TypedDict):
    """What the link opens onto, and how its bearer stands."""

    name: str
    club_name: str
    game: str
    system: System
    team_size: int
    #: How many more people can sign up.
    room: int
    #: The bearer's name in the club, if they are in it.
    member_name: str | None
    #: The names that they have given, while they wait for an answer.
    waiting: Sequence[str] | None
    entered: bool


class SignUpLine(TypedDict):
    id: str
    names: Sequence[str]
    team_name: str | None
    #: Those of the names that will be taken for a member whom the club already has.
    known: list[str]


def offer(tournament: Tournament, visit: Visit, waiting: Sequence[Request]) -> SignUpOffer:
    club, plan, own = visit.club, tournament.plan, visit.club.member_of(visit.key)
    return {
        "name": plan.name,
        "club_name": club.name,
        "game": plan.game,
        "system": plan.system,
        "team_size": tournament.team_size,
        "room": sign_ups.room(tournament, waiting),
        "member_name": own.name(visit.people) if own else None,
        "waiting": next((each.names for each in waiting if each.asker == visit.key), None),
        "entered": own is not None and tournament.entrant_of(club.aliases(own.id)) is not None,
    }


def lines(waiting: Sequence[Request], tournament: Tournament, visit: Visit) -> list[SignUpLine]:
    club, people = visit.club, visit.people
    free = sign_ups.free_by_name(tournament, club, people) if waiting else {}
    return [
        {
            "id": request.id,
            "names": request.names,
            "team_name": request.name,
            "known": [
                member.name(people)
                for member in sign_ups.members_for(request, free, club, people)
                if member and member.person != request.asker
            ],
        }
        for request in waiting
    ]
