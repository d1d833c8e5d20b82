"""One thing in memory, with those who follow it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from operator import is_
from typing import Any, Generic, TypeVar, TypeVarTuple

from sobretaula.parlour.storage.rows import V

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Signal:
    """Wakes those whose view was made from something, when it changes.

    They are only woken, and then read the latest themselves, so nothing waits for a slow socket.
    """

    def __init__(self) -> None:
        self.version = 0
        self.waiting: set[Callable[[], None]] = set()

    def wake(self) -> None:
        self.version += 1
        for wake in self.waiting:
            wake()


@dataclass(eq=False)
class Follower:
    """A socket that counts as being there. `key` is who it is, once that is known."""

    key: str | None = None


class Room(Signal, Generic[V]):
    """A copy of what is stored, never ahead of it."""

    def __init__(self, value: V, now: float) -> None:
        super().__init__()
        self.value = value
        #: Held while a change is made, and while the database is read.
        self.changing, self.reading = asyncio.Lock(), asyncio.Lock()
        #: Whether the database may hold something newer.
        self.stale = False
        self.used = now
        self.followers: set[Follower] = set()
        #: The key on each socket of the other processes.
        self.elsewhere: tuple[str | None, ...] = ()
        #: The key on every socket, in all processes. None is someone unknown.
        self.connected: tuple[str | None, ...] = ()
        #: Whether other processes have yet to learn who is connected here.
        self.presence_untold = False
        #: The length of each column as it was last written, by which a change's growth is known.
        self.sizes: dict[str, int] = {}
        self._cache: dict[Any, tuple[tuple[Any, ...], Any]] = {}

    def outdate(self) -> None:
        self.stale = True
        self.wake()

    def cached(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """Call a pure function, unless it was last called here with these very objects."""
        last = self._cache.get(function)
        if last is None or not all(map(is_, last[0], args)):
            last = self._cache[function] = args, function(*args)
        result: T = last[1]
        return result
