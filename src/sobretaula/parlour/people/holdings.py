"""A person's tables and planillas, and updating them when the person changes or is deleted.

Each of these steps is harmless to repeat, so a request that fails half-way is simply sent again.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from sobretaula.core.errors import NotFoundError
from sobretaula.core.record import Record
from sobretaula.parlour.people import rows
from sobretaula.parlour.people.rows import Person
from sobretaula.parlour.planillas.planillas import Planillas, StoredPlanilla
from sobretaula.parlour.tables import chat_rows, owners, seating
from sobretaula.parlour.tables.rows import Listed
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import NOBODY


class Games(NamedTuple):
    """Each of a person's tables with its record, and what they said at any."""

    tables: list[tuple[Listed, Record]]
    chat: list[tuple[str, str]]


class Holdings:
    def __init__(self, parlour: Parlour, planillas: Planillas) -> None:
        self._database = parlour.database
        self._tables = parlour.tables
        self._planillas = planillas

    async def tables(
        self, person: str, most: int | None = None, *, hidden_too: bool = False
    ) -> list[Listed]:
        of_person = self._tables.rows.of_person
        return await self._database.read(
            lambda c: of_person(c, person, most, hidden_too=hidden_too)
        )

    async def games(self, person: str) -> Games:
        table_rows = self._tables.rows

        def read(connection: Connection) -> Games:
            listed = table_rows.of_person(connection, person, None, hidden_too=True)
            said = chat_rows.said_by(connection, person)
            return Games([(one, table_rows.record(connection, one.id)) for one in listed], said)

        return await self._database.read(read)

    async def hide(self, person: str, thing_id: str) -> None:
        await self._database.transact(lambda c: rows.hide(c, person, thing_id))

    async def adopt_table(
        self, table_id: str, key: str, person: Person, names: Collection[str]
    ) -> None:
        """Give a person what a table's token holds. `names` are other names that they used."""
        await self._edit(table_id, lambda t: owners.adopt(t, key, person.id, (person.name, *names)))

    async def adopt_planilla(self, planilla_id: str, key: str, person: str) -> None:
        await self._edit_planilla(
            planilla_id,
            lambda stored: stored.with_writer(person) if key in stored.writers else stored,
        )

    async def rename(self, person: str, name: str) -> None:
        """Finished games keep the name under which they were played."""

        def renamed(table: Table) -> Table:
            own = table.terms.own_seat(person)
            return table if own is None else seating.rename(table, own, name)

        for listed in await self.tables(person, hidden_too=True):
            if listed.progress["status"] != "over":
                await self._edit(listed.id, renamed)

    async def merge(self, old: str, new: str) -> None:
        for table_id in await self._newest_first(old):
            await self._edit(table_id, lambda table: owners.adopt(table, old, new, ()))
        for stored in await self._planillas.of_person(old, hidden_too=True):
            await self._edit_planilla(stored.id, lambda it: it.with_writer(new).without_writer(old))

    async def forget(self, person: str) -> list[str]:
        """Take a person out of everything, and delete what was theirs alone. Gives their tables."""
        table_ids = await self._newest_first(person)
        for table_id in table_ids:
            with suppress(NotFoundError):
                await self._forget_at(await self._tables.get(table_id), person)
        for stored in await self._planillas.of_person(person, hidden_too=True):
            if stored.people == {person}:
                with suppress(NotFoundError):
                    await self._planillas.delete(stored.id)
            else:
                await self._edit_planilla(stored.id, lambda it: it.without_writer(person))
        for table_id in await self._database.transact(lambda c: chat_rows.erase(c, person)):
            await self._tables.write_beside(table_id, [])
        return table_ids

    async def _forget_at(self, table: Table, person: str) -> None:
        if owners.forget(table, person).terms.host_owner == NOBODY and not table.terms.club:
            return await self._tables.delete(table.id)
        if (own := table.terms.own_seat(person)) is not None:
            signed = chat_rows.attribute(table.id, table.terms.seats[own].name or "", person)
            await self._tables.write_beside(table.id, [signed])
        return await self._edit(table.id, lambda latest: owners.forget(latest, person))

    async def _newest_first(self, person: str) -> list[str]:
        """A rematch comes first, since a change to its earlier table would also change it."""
        listed = await self.tables(person, hidden_too=True)
        return [one.id for one in sorted(listed, key=lambda one: -one.created)]

    async def _edit(self, table_id: str, edit: Callable[[Table], Table]) -> None:
        with suppress(NotFoundError):
            await self._tables.room(table_id, fresh=True)
            await self._tables.change(table_id, edit)

    async def _edit_planilla(
        self, planilla_id: str, edit: Callable[[StoredPlanilla], StoredPlanilla]
    ) -> None:
        with suppress(NotFoundError):
            await self._planillas.room(planilla_id, fresh=True)
            await self._planillas.change(planilla_id, edit)
