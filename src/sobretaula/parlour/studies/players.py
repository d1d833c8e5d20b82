"""Who played a game of this parlour. A collection's copy does not say, so it cannot go stale."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial

from sobretaula.core.record import Record
from sobretaula.parlour.calls import Source
from sobretaula.parlour.storage.database import in_parts
from sobretaula.parlour.tables import rows as table_rows
from sobretaula.parlour.tables.cast import cast_at


async def at_tables(
    source: Source, table_ids: Iterable[str | None], language: str
) -> dict[str, Sequence[str]]:
    """Their names today, by seat, at those of these tables that still exist."""
    names: dict[str, Sequence[str]] = {}
    for some in in_parts(set(filter(None, table_ids))):
        found = await source.query(partial(table_rows.terms_of, table_ids=some))
        await source.people({person for terms in found.values() for person in terms.people})
        for table_id, terms in found.items():
            players = (await cast_at(source, terms)).players
            names[table_id] = Record.model_construct(players=players).names(language)
            await asyncio.sleep(0)  # Live tables go on while thousands are named.
    return names
