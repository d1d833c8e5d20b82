"""What goes on around a table without changing its seq: chat, and coming and going."""

import time
from contextlib import suppress

from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError, UnavailableError
from sobretaula.live.parlour import Parlour
from sobretaula.locales import Message
from sobretaula.storage import rows
from sobretaula.storage.database import RaceError
from sobretaula.table import rights

#: Seconds for which other processes believe in this one's sockets, unless it renews them.
PRESENCE_LEASE = 20


async def say(
    parlour: Parlour, table_id: str, bearer: str, seat: int | None, text: str, request: str | None
) -> None:
    room = await parlour.room(table_id, fresh=True)
    held = room.table.terms.held_by(bearer)
    if not held:
        raise NotAllowedError(Message("table.not_seated"))
    seat = held[0] if seat is None else seat
    rights.check_holder(room.table, bearer, seat)
    key = tokens.request_key(bearer, request or tokens.new_id())
    name = room.table.terms.seats[seat].name or ""
    with suppress(RaceError):  # A resend.
        await parlour.database.write(
            table_id, *rows.say(table_id, key, seat, name, text, time.time())
        )
    room.outdate()


async def give_nonce(parlour: Parlour, table_id: str, bearer: str, nonce: str | None) -> None:
    """Keep the nonce that a page sends on arriving, for the computer's next throw."""
    room = await parlour.room(table_id, fresh=parlour.database.shared)
    async with room.lock:
        table = room.table.with_nonce(nonce, bearer)
        if table.nonce and table.nonce != room.table.nonce:
            await parlour.database.write(table_id, *rows.set_nonce(table_id, table.nonce))
            room.show(table)


async def tell_presence(parlour: Parlour, table_id: str) -> None:
    """Show everyone who is connected, after a socket has come, gone or given its token."""
    room, database = parlour.rooms.get(table_id), parlour.database
    if room is None:
        return
    room.changed()
    if database.shared:
        async with room.lock:
            room.presence_untold = True
            until = time.time() + PRESENCE_LEASE
            statements = rows.set_presence(table_id, database.process, room.bearers, until)
            with suppress(UnavailableError, RaceError):  # Upkeep tries again.
                await database.write(table_id, *statements)
                room.presence_untold = False
