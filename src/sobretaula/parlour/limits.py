"""What one client may ask for. Every limit is well above what a family or a classroom needs."""

import ipaddress
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sobretaula.core.checks import LEVELS
from sobretaula.core.errors import LimitError
from sobretaula.core.record import MAX_BYTES
from sobretaula.locales import Message
from sobretaula.parlour.live.clock import Clock

BODY_BYTES = 64 * 2**10
#: Routes under this path take whole files.
FILES_PATH, FILE_BYTES = "/api/files/", MAX_BYTES
SOCKET_MESSAGE_BYTES = 4 * 2**10
#: Past these two, only those who play at the table get a socket.
SOCKETS_A_CLIENT = 200
SOCKETS_A_TABLE = 200
PLAYERS_SOCKETS_A_CLIENT = 1000


@dataclass(frozen=True, eq=False)
class Rate:
    """`burst` at once, and then `a_second` more every second."""

    refusal: str
    burst: float
    a_second: float


REQUESTS = Rate("server.limit.requests", burst=2000, a_second=200)
NEW_TABLES = Rate("server.limit.tables", burst=100, a_second=0.25)
CHAT = Rate("server.limit.chat", burst=30, a_second=1)
#: Work that someone waits for, in hints of about 30 ms. One client can keep about a core busy.
THINKING = Rate("server.limit.thinking", burst=2000, a_second=30)
#: Reviews and tables of computers alone, in seconds of work. They have an allowance of their own,
#: so that however many there are, hints and QR codes still come.
WHOLE_GAMES = Rate("server.limit.thinking", burst=900, a_second=1)

#: Bytes stored, whatever they are: under 100 MB in an hour. An event of 400 stores far less.
STORAGE = Rate("server.limit.storage", burst=30e6, a_second=60e6 / 3600)
#: A table takes room in memory too, and counts as so many bytes more.
TABLE_BYTES = 12_000
#: Renaming, merging and asking to be let in, each of which every open page hears of.
PEOPLE = Rate("server.limit.requests", burst=1000, a_second=1)

#: What is as much work as a hint: so many bytes of a file, or so many events to replay.
_BYTES_A_HINT = 16 * 2**10
_EVENTS_A_HINT = 300
#: A review's seconds: some for any game, and one more for so many events.
_REVIEW_SECONDS, _EVENTS_A_SECOND = 2, 100
#: The seconds of one computer's share of a game, at the top level and at any other.
_TOP_BOT_SECONDS, _BOT_SECONDS = 15, 6


def takes_a_file(path: str) -> bool:
    return path.startswith(FILES_PATH) or path.endswith(("/roster", "/roster/preview"))


class Limits:
    def __init__(self, clock: Clock, *, enabled: bool) -> None:
        self._clock = clock
        self._enabled = enabled
        #: For each client, when its allowance will be whole again.
        self._whole_at: dict[tuple[Rate, str], float] = {}
        self._sockets: Counter[str] = Counter()

    def spend(self, rate: Rate, client: str, cost: float = 1) -> None:
        """Count a request, or raise `LimitError` with the seconds to wait."""
        if not self._enabled:
            return
        key, now = (rate, client), self._clock.steady()
        whole_at = max(self._whole_at.get(key, now), now) + cost / rate.a_second
        wait = whole_at - now - rate.burst / rate.a_second
        if wait > 0:
            raise LimitError(Message(rate.refusal, seconds=math.ceil(wait)))
        self._whole_at[key] = whole_at

    @contextmanager
    def socket(self, client: str) -> Iterator[Message | None]:
        """Count a socket while it is open. Gives the reason, if there is room only for a player."""
        already = self._sockets[client] if self._enabled else 0
        if already >= PLAYERS_SOCKETS_A_CLIENT:
            raise LimitError(Message("server.limit.sockets", limit=PLAYERS_SOCKETS_A_CLIENT))
        crowded = Message("server.limit.sockets", limit=SOCKETS_A_CLIENT)
        self._sockets[client] += 1
        try:
            yield crowded if already >= SOCKETS_A_CLIENT else None
        finally:
            self._sockets[client] -= 1

    async def forget_rested(self) -> None:
        now = self._clock.steady()
        self._whole_at = {key: at for key, at in self._whole_at.items() if at > now}
        self._sockets = +self._sockets


def file_cost(size: int) -> float:
    """In `THINKING`."""
    return 1 + size / _BYTES_A_HINT


def replay_cost(events: int) -> float:
    """In `THINKING`, for a request that replays a game and may then think about one position."""
    return 1 + events / _EVENTS_A_HINT


def review_cost(events: int) -> float:
    """In `WHOLE_GAMES`."""
    return _REVIEW_SECONDS + events / _EVENTS_A_SECOND


def computers_cost(levels: Sequence[int | None]) -> float:
    """In `WHOLE_GAMES`, for a new table. `levels` has None for a person's seat or an open one.

    A table with a person is free, since it goes no faster than they play.
    """
    costs = (_TOP_BOT_SECONDS if level == max(LEVELS) else _BOT_SECONDS for level in levels)
    return sum(costs) if all(levels) else 0


def client_at(host: str) -> str:
    """An address; for IPv6, the /64 network that one household has."""
    try:
        address = ipaddress.IPv6Address(host) if ":" in host else None
    except ValueError:
        return host
    return host if address is None else str(address.ipv4_mapped or address.exploded[:19])
