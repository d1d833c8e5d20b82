"""Who is at a table: on a socket, or a program that has just asked by HTTP."""

import math
from typing import NamedTuple

from sobretaula.parlour.live.room import Room
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Terms

#: Seconds for which a request counts as being there: fewer than the shortest timer.
_STILL_HERE = 3
#: Seconds of silence after which someone without a socket has gone.
_GONE = 30


class _Visit(NamedTuple):
    began: float
    last: float


class Attendance:
    def __init__(self, now: float) -> None:
        self._opened = now
        #: The latest visit of each key that the table knows. One with a socket has no end.
        self._visits: dict[str, _Visit] = {}
        self._counted: tuple[Terms | None, tuple[str | None, ...]] = None, ()
        self._seats: frozenset[int] = frozenset()
        self._watchers = 0
        #: What the sockets alone say.
        self._connected_since: float | None = None
        self._host_connected = False

    def count(self, room: Room[Table], now: float) -> None:
        """Take note of who is connected."""
        terms = room.value.terms
        if self._counted[0] is terms and self._counted[1] is room.connected:
            return
        self._counted = terms, room.connected
        here = {key for key in room.connected if key and terms.knows(key)}
        for key, visit in list(self._visits.items()):
            if not terms.knows(key):
                del self._visits[key]
            elif visit.last == math.inf and key not in here:
                self._visits[key] = _Visit(-math.inf, -math.inf)
        for key in here:
            self._visits[key] = _Visit(self._began(key, now), math.inf)
        held = [terms.held_by(key) for key in room.connected]
        self._seats = frozenset(seat for seats in held for seat in seats)
        self._watchers = held.count([])
        self._connected_since = min((self._visits[key].began for key in here), default=None)
        self._host_connected = any(map(terms.hosted_by, here))

    def saw(self, key: str, now: float) -> bool:
        """Take note of a request. Gives whether they had not been here."""
        last = self._visits[key].last if key in self._visits else -math.inf
        self._visits[key] = _Visit(self._began(key, now), max(last, now))
        return now - last > _STILL_HERE

    def situation(self, terms: Terms, now: float, pause: float) -> Situation:
        since = self._connected_since
        if since is None:
            lately = (v.began for v in self._visits.values() if now - v.last <= _STILL_HERE)
            since = min(lately, default=None)
        host_away = not self._host_connected and now - self._host_seen(terms) > _GONE
        return Situation(now, pause, self._seats, since, host_away, self._watchers)

    def _began(self, key: str, now: float) -> float:
        visit = self._visits.get(key)
        return visit.began if visit and now - visit.last <= _GONE else now

    def _host_seen(self, terms: Terms) -> float:
        visits = [self._visits[key].last for key in terms.host_owner if key in self._visits]
        return max(visits, default=self._opened)
