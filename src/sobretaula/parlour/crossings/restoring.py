"""Making a restored database safe: nobody shut out gets back in, and no dice are foreseen."""

from collections.abc import Collection
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, select

from sobretaula.core import tokens
from sobretaula.parlour.calls import Call, Transaction
from sobretaula.parlour.crossings import identities
from sobretaula.parlour.people import devices, removals
from sobretaula.parlour.people.devices import Device
from sobretaula.parlour.people.person import FORGOTTEN, Person
from sobretaula.parlour.people.removals import Removal
from sobretaula.parlour.storage import parlour_row, schema
from sobretaula.parlour.tables import rows as table_rows


class Lasting(NamedTuple):
    """What a restore does not take back, as the database that it replaces has it."""

    removals: dict[str, Removal]
    #: So that someone whose old phone was removed still has the new one.
    devices: list[dict[str, Any]]

    @classmethod
    def read(cls, connection: Connection) -> Self:
        linked = connection.execute(schema.devices.select().filter_by(reach=None)).mappings()
        return cls(removals.every(connection), [dict(row) for row in linked])


NOTHING = Lasting({}, [])


async def after_restore(call: Call, lasting: Lasting) -> None:
    """For a parlour that has been started on the restored database, and serves nobody yet."""
    database = call.parlour.hub.database
    known = await database.read(removals.every)
    new = {key: removal for key, removal in lasting.removals.items() if key not in known}
    await database.transact(lambda connection: _carry_over(connection, lasting, new.values()))
    call.parlour.people.changed()
    forgotten = {each.subject for each in new.values() if each.kind == "forgotten"}
    for removal in reversed(new.values()):  # With whoever they had been before.
        if removal.kind == "merged" and removal.other in forgotten:
            forgotten.add(removal.subject)

    async def repeat(transaction: Transaction) -> None:
        transaction.add(removals.insert(removal, transaction.now, key))
        if (
            removal.kind == "device"
            or (person := await transaction.person(removal.subject)) == FORGOTTEN
        ):
            return
        if person.id in forgotten:
            await identities.forget(transaction, person)
        elif removal.kind == "place":
            await _shut_out(transaction, person, removal.other)

    for key, removal in new.items():  # noqa: B007
        await call.commit(key, repeat)


def _carry_over(connection: Connection, lasting: Lasting, new: Collection[Removal]) -> None:
    parlour_row.begin_new_history(connection)
    table_rows.reseal(connection)
    connection.execute(schema.device_links.delete())
    for removal in new:
        if removal.kind == "device":
            # It may be another person's here, if they have been merged since.
            device = devices.with_id(connection, removal.subject)
            for statement, row in devices.remove(device or Device(removal.subject, "")):
                connection.execute(statement, row)
    people, stored = set(connection.scalars(select(schema.people.c.id))), schema.devices
    # The backup may be the newer of the two, and know of a removal that `lasting` does not.
    removed = {
        each.subject for each in removals.every(connection).values() if each.kind == "device"
    }
    for row in lasting.devices:
        if row["person"] in people and row["id"] not in removed:
            same = (stored.c.id == row["id"]) | (stored.c.token == row["token"])
            # One that has not changed is left alone, and so keeps its push subscription.
            changed = same & ((stored.c.id != row["id"]) | (stored.c.token != row["token"]))
            connection.execute(stored.delete().where(changed, stored.c.person == row["person"]))
            if connection.scalar(select(stored.c.id).where(same)) is None:
                connection.execute(stored.insert().values(row))


async def _shut_out(transaction: Transaction, person: Person, club_id: str | None) -> None:
    """Their place is left with no device, for an organiser to give out again."""
    stored = await transaction.find(transaction.parlour.clubs, club_id)
    if stored and (member := stored.club.member_of(person.id)):
        nobody = transaction.add_person(Person(tokens.new_id(), member.label or person.name))
        await identities.give_place(transaction, stored.id, member.id, nobody)
