"""What a table cannot know by itself: the time, and who is there."""

from collections.abc import Collection
from typing import NamedTuple


class Situation(NamedTuple):
    #: The parlour's time, which stands still during an outage.
    now: float
    #: The unit of every wait for people's sake: two seconds, or none in tests.
    pause: float
    #: The seats that have a socket open.
    connected: Collection[int] = ()
    #: Since when some player has been here without a break, or None if all are away.
    attended_since: float | None = None
    host_away: bool = False
    #: The sockets of those who hold no seat.
    watchers: int = 0
