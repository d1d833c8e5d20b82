"""One thing in memory, with the sockets that follow it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from sobretaula.parlour.storage.rows import V


@dataclass(eq=False)
class Follower:
    """It is only woken, and then reads the latest itself. So nothing waits for a slow socket."""

    wake: Callable[[], None]
    #: Who it is, once that is known.
    key: str | None = None


class Room(Generic[V]):
    """A copy of what is stored, never ahead of it."""

    def __init__(self, value: V) -> None:
        self.value = value
        #: Held while a change is made, and while the database is read.
        self.changing, self.reading = asyncio.Lock(), asyncio.Lock()
        #: Whether the database may hold something newer.
        self.stale = False
        self.used = time.monotonic()
        self.followers: set[Follower] = set()
        #: The key on each socket of the other processes.
        self.elsewhere: tuple[str | None, ...] = ()
        #: The key on every socket, in all processes. None is someone unknown.
        self.connected: tuple[str | None, ...] = ()
        #: Whether other processes have yet to learn who is connected here.
        self.presence_untold = False
        #: Rises with every change to the value or to who is connected.
        self.version = 0
        #: For what others work out from this room. Each says how long its own entry holds.
        self.notes: dict[Any, Any] = {}

    def wake(self) -> None:
        self.version += 1
        for follower in self.followers:
            follower.wake()

    def outdate(self) -> None:
        self.stale = True
        self.wake()
