"""What is said at a table without changing its seq: chat, and the nonce of a page that arrives."""

import time
from contextlib import suppress

from sobretaula.core import tokens
from sobretaula.core.errors import NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour.storage.database import RaceError
from sobretaula.parlour.tables import chat_rows, rights
from sobretaula.parlour.tables import rows as table_rows
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.tables.table import ChatLine, Table


def line(table: Table, key: str, seat: int | None, own_name: str | None, text: str) -> ChatLine:
    """What someone says, if they may. A watcher needs a name, and the host's leave."""
    terms, stamp = table.terms, int(time.time() * 1e6)
    held = terms.held_by(key)
    if not held:
        if not own_name or seat is not None or not (terms.watchers_chat or terms.knows(key)):
            raise NotAllowedError(Message("table.not_seated"))
        if any(key in owner for owner in terms.removed):
            raise NotAllowedError(Message("table.not_seated"))
        return ChatLine(stamp, None, own_name, text)
    if seat is None:
        seat = next((n for n in held if terms.seats[n].me), held[0])
    rights.check_holder(table, key, seat)
    return ChatLine(stamp, seat, terms.seats[seat].name or "", text)


async def say(
    parlour: Parlour, table_id: str, key: str, said: ChatLine, request: str | None
) -> None:
    once = tokens.request_key(key, request or tokens.new_id())
    author = key if tokens.is_id(key) else None
    with suppress(RaceError):  # A resend.
        await parlour.tables.write_beside(table_id, chat_rows.say(table_id, once, said, author))


async def give_nonce(parlour: Parlour, table_id: str, key: str, nonce: str) -> None:
    """Keep it for the computer's next throw."""
    room = await parlour.tables.room(table_id, fresh=True)
    async with room.changing:
        given = room.value.with_nonce(nonce, key).nonce
        if given and given != room.value.nonce:
            await parlour.tables.write_beside(table_id, [table_rows.set_nonce(table_id, given)])
