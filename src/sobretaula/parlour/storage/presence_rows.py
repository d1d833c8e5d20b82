"""Who is connected to each process, when there are several."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from sobretaula.parlour.storage.database import Statement
from sobretaula.parlour.storage.schema import presence

_INSERT = presence.insert()
_DELETE = presence.delete().where(
    presence.c.topic == bindparam("this"), presence.c.process == bindparam("own")
)


def replace(topic: str, process: str, keys: Sequence[str | None], until: float) -> list[Statement]:
    """`keys` has one for each of this process's sockets; None for someone unknown."""
    row = {"topic": topic, "process": process, "callers": json.dumps(keys), "until": until}
    gone: Statement = (_DELETE, {"this": topic, "own": process})
    return [gone, (_INSERT, row)] if keys else [gone]


def elsewhere(connection: Connection, topic: str, process: str) -> tuple[str | None, ...]:
    others = (presence.c.topic == topic) & (presence.c.process != process)
    lists = connection.scalars(select(presence.c.callers).where(others))
    return tuple(key for keys in lists for key in json.loads(keys))


def renew(connection: Connection, process: str, now: float, until: float) -> set[str]:
    """Vouch for this process's sockets, and forget those of any that has stopped.

    Gives the topics that lost some.
    """
    connection.execute(presence.update().where(presence.c.process == process).values(until=until))
    lapsed = presence.delete().where(presence.c.until < now).returning(presence.c.topic)
    return set(connection.scalars(lapsed))
