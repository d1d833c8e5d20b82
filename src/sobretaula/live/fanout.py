"""Telling the sockets of this process that something they follow has changed.

A follower is only woken, and then reads the latest state itself. So nothing queues up behind a
slow socket, and nobody who changes a table ever waits for one.
"""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(eq=False)
class Follower:
    #: The hash of its token, once it has sent one.
    bearer: str | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Fanout:
    def __init__(self) -> None:
        self._followers: dict[str, set[Follower]] = {}

    @contextmanager
    def follow(self, topic: str) -> Iterator[Follower]:
        """Follow the thing with this id. Follow first and read after, and no change is missed."""
        follower = Follower()
        followers = self._followers.setdefault(topic, set())
        followers.add(follower)
        try:
            yield follower
        finally:
            followers.remove(follower)
            if not followers:
                del self._followers[topic]

    def followers(self, topic: str) -> Collection[Follower]:
        return self._followers.get(topic, ())

    def wake(self, topic: str) -> None:
        for follower in self.followers(topic):
            follower.woken.set()

    def __len__(self) -> int:
        return sum(map(len, self._followers.values()))
