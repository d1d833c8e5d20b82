"""What the owner can do for people: find a table or a club a new host, and merge two people."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from sqlalchemy import Connection, select

from sobretaula.core.text import searchable
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.clubs import access, membership
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.crossings import effects, identities
from sobretaula.parlour.profiles.devices import existing
from sobretaula.parlour.storage import documents
from sobretaula.parlour.storage.club_schema import clubs
from sobretaula.parlour.storage.schema import devices, people, tables
from sobretaula.parlour.tables import changes, seating
from sobretaula.parlour.tables.cast import cast_at
from sobretaula.parlour.tables.terms import Terms
from sobretaula.server.owner_views import Candidate, Hosted

#: A search finds the rest.
LISTED = 8

_TABLES_AT_ONCE = 200


async def find_tables(source: Source, search: str) -> list[Hosted]:
    """The latest whose link is `search`, or whose players' names have all of its words."""
    latest = select(tables.c.id, tables.c.terms, tables.c.updated_at).order_by(
        tables.c.updated_at.desc()
    )
    rows, found = await source.query(lambda c: c.execute(latest).all()), list[Hosted]()
    for start in range(0, len(rows), _TABLES_AT_ONCE):
        some = {
            row: documents.load(Terms, row.terms) for row in rows[start : start + _TABLES_AT_ONCE]
        }
        known = await source.people({person for terms in some.values() for person in terms.people})
        for row, terms in some.items():
            cast = await cast_at(source, terms)
            if _fits(search, row.id, names := [*filter(None, cast.names)]):
                host = known[terms.host].name if terms.host else None
                hosts = [host] if host else [cast.names[n] or "" for n in cast.host_seats[:1]]
                found.append(
                    Hosted(
                        id=row.id, game=terms.game, names=names, hosts=hosts, updated=row.updated_at
                    )
                )
            if len(found) == LISTED:
                return found
    return found


async def find_clubs(source: Source, search: str) -> list[Hosted]:
    latest = select(clubs.c.id, clubs.c.club, clubs.c.updated_at).order_by(
        clubs.c.updated_at.desc()
    )
    found: list[Hosted] = []
    for row in await source.query(lambda c: c.execute(latest).all()):
        if len(found) < LISTED and _fits(
            search, row.id, [(club := documents.load(Club, row.club)).name]
        ):
            known = await source.people(club.roles.organisers)
            hosts = [member.name(known) for member in club.active if member.organiser]
            found.append(
                Hosted(id=row.id, game=None, names=[club.name], hosts=hosts, updated=row.updated_at)
            )
    return found


def find_people(
    connection: Connection, search: str, belonging: Collection[str | None], *, with_device: bool
) -> list[Candidate]:
    """Those who belong first, and then whoever was here last. Nobody who has given no name."""
    own_device = (devices.c.person == people.c.id) & devices.c.reach.is_(None)
    query = select(people.c.id, people.c.name, devices.c.label, devices.c.seen_at)
    query = query.join(devices, own_device, isouter=not with_device)
    found: dict[str, Candidate] = {}
    for person, name, device, seen in connection.execute(
        query.order_by(devices.c.seen_at.desc().nulls_last())
    ):
        if name and person not in found and _fits(search, person, [name]):
            belongs = person in belonging
            found[person] = Candidate(
                id=person, name=name, device=device, seen=seen, belongs=belongs
            )
    return sorted(found.values(), key=lambda candidate: not candidate.belongs)[:LISTED]


async def give_table(call: Call, table_id: str, person_id: str) -> None:
    async def fill(transaction: Transaction) -> None:
        table, host = (
            await transaction.get(call.parlour.tables, table_id),
            await existing(transaction, person_id),
        )
        await changes.save(transaction, table, seating.with_host(table, host.id))

    await call.commit(table_id, fill)


async def give_club(call: Call, club_id: str, person_id: str) -> None:
    """A newcomer takes the place of the member with their name, as after losing a phone."""

    async def fill(transaction: Transaction) -> None:
        person = await existing(transaction, person_id)
        stored, known, _ = await access.anyone(transaction, club_id, person.id)
        namesake = membership.namesake(stored.club, known, person.name)
        if namesake and not stored.club.member_of(person.id):
            await identities.give_place(transaction, club_id, namesake.id, person)
            stored, known, _ = await access.anyone(transaction, club_id, person.id)
        club = membership.join(stored.club, known, person, person.check_name())
        club = club.with_member(replace(club.check_member(person.id), organiser=True))
        await effects.save_club(transaction, stored, club)

    await call.commit(club_id, fill)


async def merge_people(call: Call, old: str, new: str) -> None:
    async def fill(transaction: Transaction) -> None:
        await identities.merge(
            transaction, await existing(transaction, old), await existing(transaction, new)
        )

    await call.commit(new, fill)


def _fits(search: str, thing_id: str, names: Iterable[str]) -> bool:
    written = searchable(" ".join(names))
    return thing_id in search or all(word in written for word in searchable(search).split())
