"""A table's chat in the database."""

from sqlalchemy import Connection, Text, bindparam, select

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
_COPIED = ("request", "id", "seat", "name", "text", "author")
_CARRY_OVER = chat.insert().from_select(
    ["table_id", *_COPIED],
    select(bindparam("sequel", type_=Text), *chat.c[_COPIED])
    .where(chat.c.table_id == bindparam("this"))
    .order_by(chat.c.id.desc())
    .limit(LINES),
)
_ATTRIBUTE = (
    chat.update()
    .where(chat.c.table_id == bindparam("this"), chat.c.name == bindparam("signed"))
    .values(author=bindparam("person"))
)


def say(table_id: str, request: str, line: ChatLine, author: str | None) -> list[Statement]:
    row = {"table_id": table_id, "request": request, "author": author} | line._asdict()
    return [(NEW_VERSION, {"this": table_id}), (_INSERT, row)]


def carry_over(table_id: str, sequel: str) -> Statement:
    return _CARRY_OVER, {"this": table_id, "sequel": sequel}


def latest(connection: Connection, table_id: str) -> tuple[ChatLine, ...]:
    query = select(*chat.c[ChatLine._fields]).where(chat.c.table_id == table_id)
    found = connection.execute(query.order_by(chat.c.id.desc()).limit(LINES)).all()
    return tuple(ChatLine(*row) for row in reversed(found))


def said_by(connection: Connection, person: str) -> list[tuple[str, str]]:
    """Each line with its table."""
    query = select(chat.c.table_id, chat.c.text).where(chat.c.author == person)
    return [(row.table_id, row.text) for row in connection.execute(query.order_by(chat.c.id))]


def attribute(table_id: str, name: str, person: str) -> Statement:
    """Mark as a person's the lines that they wrote before the parlour knew them."""
    return _ATTRIBUTE, {"this": table_id, "signed": name, "person": person}


def erase(connection: Connection, person: str) -> set[str]:
    """Delete all that a person has said. Gives the tables where they said it."""
    erased = chat.delete().where(chat.c.author == person).returning(chat.c.table_id)
    table_ids = set(connection.scalars(erased))
    for table_id in sorted(table_ids):
        connection.execute(NEW_VERSION, {"this": table_id})
    return table_ids
