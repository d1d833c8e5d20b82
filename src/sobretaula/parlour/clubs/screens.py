"""A television's way into a club: it shows a short code, and a member approves that."""

import re
import secrets
from dataclasses import replace

from sqlalchemy import Connection, bindparam, select

from sobretaula.core.errors import NotFoundError, UnidentifiedError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.club import Club, Screen
from sobretaula.parlour.storage.club_schema import screens
from sobretaula.parlour.storage.database import Statement

CODE_SECONDS = 15 * 60
#: A club's oldest screen makes way for one more.
MAX_SCREENS = 20

#: No two of them look alike across a room, and they spell nothing.
_LETTERS = "CDFHJKMNPRTVWX3479"
_CODE_LENGTH = 6

_INSERT = screens.insert()
_DELETE = screens.delete().where(screens.c.token == bindparam("key"))


def wait(connection: Connection, key: str, now: float) -> tuple[str, float]:
    """The code for the television with this key, and when it lapses."""
    connection.execute(screens.delete().where(screens.c.until < now))
    row = connection.execute(screens.select().where(screens.c.token == key)).first()
    if row is not None:
        return row.code or "", row.until or now
    code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
    connection.execute(_INSERT, {"token": key, "code": code, "until": now + CODE_SECONDS})
    return code, now + CODE_SECONDS


def showing(connection: Connection, code: str, now: float) -> str:
    """The key of the television that shows a code, however it was typed."""
    typed = re.sub("[^A-Z0-9]", "", code.upper())
    query = select(screens.c.token).where(screens.c.code == typed, screens.c.until >= now)
    key: str | None = connection.scalar(query)
    if key is None:
        raise NotFoundError(Message("clubs.bad_screen_code"))
    return key


def club_of(connection: Connection, key: str | None, now: float) -> str | None:
    """The television's club, or None while it waits."""
    row = connection.execute(screens.select().where(screens.c.token == key)).first()
    if row is None or (row.club is None and row.until < now):
        raise UnidentifiedError(Message("clubs.no_screen"))
    return None if row.club is None else str(row.club)


def with_screen(club: Club, screen: Screen) -> Club:
    if club.screen_of(screen.key):
        return club
    return replace(club, screens=(*club.screens, screen)[-MAX_SCREENS:])


def statements(club_id: str, before: Club, after: Club) -> list[Statement]:
    """The SQL that updates the table of screens to match a club's own list."""
    had, has = ({screen.key for screen in club.screens} for club in (before, after))
    approved = {"code": None, "until": None, "club": club_id}
    return [
        *((_DELETE, {"key": key}) for key in had ^ has),
        *((_INSERT, {"token": key} | approved) for key in has - had),
    ]
