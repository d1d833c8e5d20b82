"""Who is at a table: on a socket, or a program that has just asked by HTTP."""

import math
from typing import NamedTuple

from sobretaula.parlour.tables.cast import Cast
from sobretaula.parlour.tables.situation import Situation

#: Seconds for which a request counts as being there: fewer than the shortest timer.
_STILL_HERE = 3
#: Seconds of silence after which someone without a socket has gone.
_GONE = 30


class _Stay(NamedTuple):
    began: float
    last: float


class Attendance:
    def __init__(self, now: float) -> None:
        self._opened = now
        #: The latest stay of each key that the table knows. One with a socket has no end.
        self._stays: dict[str, _Stay] = {}
        self._counted: tuple[Cast | None, tuple[str | None, ...]] = None, ()
        self._seats: frozenset[int] = frozenset()
        self._watchers = 0

    def is_here(self, key: str, now: float) -> bool:
        return key in self._stays and now - self._stays[key].last <= _STILL_HERE

    def saw(self, key: str, now: float) -> None:
        """Take note of a request."""
        last = self._stays[key].last if key in self._stays else -math.inf
        self._stays[key] = _Stay(self._began(key, now), max(last, now))

    def situation(
        self, cast: Cast, connected: tuple[str | None, ...], now: float, pause: float
    ) -> Situation:
        if self._counted[0] is not cast or self._counted[1] is not connected:
            self._count(cast, connected, now)
        since = host_seen = None
        for key, (began, last) in self._stays.items():
            if now - last <= _STILL_HERE and (since is None or began < since):
                since = began
            if key in cast.hosts and (host_seen is None or last > host_seen):
                host_seen = last
        host_away = now - (self._opened if host_seen is None else host_seen) > _GONE
        return Situation(now, pause, self._seats, since, host_away, self._watchers)

    def _count(self, cast: Cast, connected: tuple[str | None, ...], now: float) -> None:
        self._counted = cast, connected
        here = {key for key in connected if key and cast.knows(key)}
        for key, stay in list(self._stays.items()):
            if not cast.knows(key):
                del self._stays[key]
            elif stay.last == math.inf and key not in here:
                self._stays[key] = _Stay(-math.inf, -math.inf)
        for key in here:
            self._stays[key] = _Stay(self._began(key, now), math.inf)
        held = [cast.held_by(key) for key in connected]
        self._seats = frozenset(seat for seats in held for seat in seats)
        self._watchers = held.count([])

    def _began(self, key: str, now: float) -> float:
        stay = self._stays.get(key)
        return stay.began if stay and now - stay.last <= _GONE else now
