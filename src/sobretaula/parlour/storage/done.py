"""The requests that have been carried out. A resend finds its key here, and so does nothing."""

from sqlalchemy import Connection, select

from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.schema import done

#: Longer than any page or program goes on resending.
KEPT_SECONDS = 60 * 24 * 3600

_INSERT = done.insert()


def mark(subject: str, request: str, now: float) -> Statement:
    return _INSERT, {"subject": subject, "request": request, "at": now}


def is_done(connection: Connection, subject: str, request: str) -> bool:
    found = select(done.c.at).filter_by(subject=subject, request=request)
    return connection.scalar(found) is not None


def expire(connection: Connection, now: float) -> None:
    connection.execute(done.delete().where(done.c.at < now - KEPT_SECONDS))
