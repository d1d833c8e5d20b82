"""A table's chat in the database."""

from collections.abc import Collection

from sqlalchemy import Connection, Text, bindparam, select

from sobretaula.parlour.people.person import Swap
from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.schema import chat, tables
from sobretaula.parlour.tables.table import ChatLine

#: How many lines a view holds, and a rematch inherits.
LINES = 50

NEW_VERSION = (
    tables.update()
    .where(tables.c.id == bindparam("this"))
    .values(chat_version=tables.c.chat_version + 1)
)
_INSERT = chat.insert()
_CARRY_OVER = chat.insert().from_select(
    ["table_id", *ChatLine._fields],
    select(bindparam("sequel", type_=Text), *chat.c[ChatLine._fields])
    .where(chat.c.table_id == bindparam("this"))
    .order_by(chat.c.id.desc())
    .limit(LINES),
)
_THEIRS = (chat.c.table_id == bindparam("this")) & (chat.c.author == bindparam("whose"))
_ERASE, _SIGN = chat.delete().where(_THEIRS), chat.update().where(_THEIRS)


def say(table_id: str, line: ChatLine) -> list[Statement]:
    return [(NEW_VERSION, {"this": table_id}), (_INSERT, {"table_id": table_id} | line._asdict())]


def carry_over(table_id: str, sequel: str) -> Statement:
    return _CARRY_OVER, {"this": table_id, "sequel": sequel}


def swapped(table_id: str, swap: Swap) -> list[Statement]:
    """Someone's lines become another's, or go when they are forgotten."""
    theirs = {"this": table_id, "whose": swap.old.id}
    change = (_ERASE, theirs) if swap.forgets else (_SIGN, theirs | {"author": swap.new.id})
    return [(NEW_VERSION, {"this": table_id}), change]


def latest(connection: Connection, table_id: str) -> tuple[ChatLine, ...]:
    query = select(*chat.c[ChatLine._fields]).where(chat.c.table_id == table_id)
    found = connection.execute(query.order_by(chat.c.id.desc()).limit(LINES)).all()
    return tuple(ChatLine(*row) for row in reversed(found))


def said_by(connection: Connection, person: str) -> list[tuple[str, str]]:
    """Each line with its table."""
    query = select(chat.c.table_id, chat.c.text).where(chat.c.author == person)
    return [(row.table_id, row.text) for row in connection.execute(query.order_by(chat.c.id))]


def tables_of(connection: Connection, person: str) -> Collection[str]:
    return connection.scalars(select(chat.c.table_id).filter_by(author=person).distinct()).all()
