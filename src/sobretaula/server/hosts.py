"""Finding a table or a club, and a person to be its new host."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import islice

from sqlalchemy import Connection, select

from sobretaula.core import tokens
from sobretaula.core.errors import NotFoundError
from sobretaula.core.text import folded
from sobretaula.locales import Message
from sobretaula.parlour.clubs import membership
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.people.rows import Person
from sobretaula.parlour.storage import documents
from sobretaula.parlour.storage.club_schema import clubs
from sobretaula.parlour.storage.schema import devices, people, tables
from sobretaula.parlour.tables.terms import Terms
from sobretaula.server.owner_views import Candidate, Hosted

#: A search finds the rest.
LISTED = 8


def find_tables(connection: Connection, search: str) -> list[Hosted]:
    """The latest whose link is `search`, or whose players' names have all of its words."""
    query = select(tables.c.id, tables.c.terms, tables.c.updated_at)
    with connection.execute(query.order_by(tables.c.updated_at.desc())) as rows:
        read = ((row, documents.load(Terms, row.terms)) for row in rows)
        fitting = ((row, terms) for row, terms in read if _fits(search, row.id, _players(terms)))
        found = list(islice(fitting, LISTED))
    return [
        Hosted(
            id=row.id,
            game=terms.game,
            names=_players(terms),
            hosts=_host_of(connection, terms),
            updated=row.updated_at,
        )
        for row, terms in found
    ]


def find_clubs(connection: Connection, search: str) -> list[Hosted]:
    query = select(clubs.c.id, clubs.c.club, clubs.c.updated_at)
    with connection.execute(query.order_by(clubs.c.updated_at.desc())) as rows:
        read = ((row, documents.load(Club, row.club)) for row in rows)
        fitting = ((row, club) for row, club in read if _fits(search, row.id, [club.name]))
        return [
            Hosted(
                id=row.id,
                game=None,
                names=[club.name],
                hosts=[member.name for member in club.active if member.organiser],
                updated=row.updated_at,
            )
            for row, club in islice(fitting, LISTED)
        ]


def find_people(
    connection: Connection, search: str, belonging: Collection[str | None]
) -> list[Candidate]:
    """Those who belong first, and then whoever was here last. Nobody who has given no name."""
    query = select(people.c.id, people.c.name, devices.c.label, devices.c.seen_at).join(devices)
    found: dict[str, Candidate] = {}
    for person, name, device, seen in connection.execute(query.order_by(devices.c.seen_at.desc())):
        if name and person not in found and _fits(search, person, [name]):
            belongs = person in belonging
            found[person] = Candidate(
                id=person, name=name, device=device, seen=seen, belongs=belongs
            )
    return sorted(found.values(), key=lambda candidate: not candidate.belongs)[:LISTED]


def person_with(connection: Connection, person_id: str) -> Person:
    name = _name_of(connection, person_id) if tokens.is_id(person_id) else None
    if name is None:
        raise NotFoundError(Message("parlour.hosts.no_person"))
    return Person(person_id, name)


def with_organiser(club: Club, person: Person) -> Club:
    """A newcomer takes the place of the member with their name, as after losing a phone."""
    if not club.member_of(person.id):
        namesake = next((m for m in club.active if folded(m.name) == folded(person.name)), None)
        if namesake:
            club = membership.give_place(club, namesake, person.id)
        else:
            club = membership.join(club, person.id, person.check_name())
    return club.with_member(replace(club.check_member(person.id), organiser=True))


def _fits(search: str, thing_id: str, names: Iterable[str]) -> bool:
    written = folded(" ".join(names))
    return thing_id in search or all(word in written for word in folded(search).split())


def _name_of(connection: Connection, person_id: str | None) -> str | None:
    name: str | None = connection.scalar(select(people.c.name).where(people.c.id == person_id))
    return name


def _players(terms: Terms) -> list[str]:
    return [seat.name for seat in terms.seats if seat.name]


def _host_of(connection: Connection, terms: Terms) -> list[str]:
    if name := _name_of(connection, terms.host_person):
        return [name]
    return [name for number in terms.host_seats[:1] if (name := terms.seats[number].name)]
