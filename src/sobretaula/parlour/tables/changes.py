"""Changing one table for whoever asks, with the rematches that follow it."""

from collections.abc import Callable
from contextlib import suppress

from sobretaula.core.errors import NotFoundError
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Transaction
from sobretaula.parlour.crossings import effects
from sobretaula.parlour.tables import rematch, rows
from sobretaula.parlour.tables.rights import Visitor
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Terms


async def change(
    call: Call,
    table_id: str,
    edit: Callable[[Table, Visitor], Table],
    request_id: str | None = None,
) -> None:
    """Store what `edit` makes of a table. It checks the visitor's rights."""
    tables = call.parlour.tables

    async def fill(transaction: Transaction) -> None:
        table, visitor = await tables.visit(transaction, table_id, call.caller)
        after = edit(table, visitor)
        await save(transaction, table, after)
        if after.terms.rematch and not table.terms.rematch:
            charge(call, after.terms)
            await effects.open_table(transaction, rematch.lay(after, tables.lay))

    await call.commit(table_id, fill, request_id, only=await tables.room(table_id))


async def stop_clocks_of_the_absent(call: Call) -> None:
    """For when the server has cut people off, as by losing its tunnel: none must lose on time."""

    def stop(table: Table, visitor: Visitor) -> Table:
        is_on = table.status == "playing"
        return table.with_clocks_waiting(visitor.situation.connected) if is_on else table

    for table_id, terms in (await call.reading().query(rows.unfinished)).items():
        if terms.clock:
            with suppress(NotFoundError):
                await change(call, table_id, stop)


async def save(transaction: Transaction, before: Table, after: Table) -> None:
    """What changes hands at a table changes hands at each of its rematches, one after another."""
    tables = transaction.parlour.tables
    while after is not before:
        await effects.save_table(transaction, before, after)
        if (sequel := await transaction.find(tables, before.terms.rematch)) is None:
            return
        before, after = sequel, rematch.follow(before.terms, after.terms, sequel)


def charge(call: Call, terms: Terms) -> None:
    """Count a new table against its client's allowance."""
    call.spend(limits.NEW_TABLES)
    call.spend(limits.WHOLE_GAMES, limits.computers_cost([seat.bot for seat in terms.seats]))
