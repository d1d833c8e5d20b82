"""What one client may ask for. Every limit is well above what a family or a classroom needs."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.requests import HTTPConnection

from sobretaula.core.checks import LEVELS
from sobretaula.core.errors import LimitError
from sobretaula.core.record import MAX_BYTES
from sobretaula.locales import Message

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
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        #: For each client, when its allowance will be whole again.
        self._whole_at: dict[tuple[Rate, str], float] = {}
        self._sockets: Counter[str] = Counter()

    def spend(self, rate: Rate, connection: HTTPConnection, cost: float = 1) -> None:
        """Count a request, or raise `LimitError` with the seconds to wait."""
        if not self._enabled:
            return
        key, now = (rate, _client(connection)), time.monotonic()
        whole_at = max(self._whole_at.get(key, now), now) + cost / rate.a_second
        wait = whole_at - now - rate.burst / rate.a_second
        if wait > 0:
            raise LimitError(Message(rate.refusal, seconds=math.ceil(wait)))
        self._whole_at[key] = whole_at

    def spend_on_file(self, connection: HTTPConnection, size: int) -> None:
        self.spend(THINKING, connection, 1 + size / _BYTES_A_HINT)

    def spend_on_replay(self, connection: HTTPConnection, events: int) -> None:
        """For a request that replays a game, and may then think about one position."""
        self.spend(THINKING, connection, 1 + events / _EVENTS_A_HINT)

    def spend_on_review(self, connection: HTTPConnection, events: int) -> None:
        self.spend(WHOLE_GAMES, connection, _REVIEW_SECONDS + events / _EVENTS_A_SECOND)

    def spend_on_computers(self, connection: HTTPConnection, levels: Iterable[int | None]) -> None:
        """For any new table, a rematch too. `levels` has None for a person's seat or an open one.

        A table with a person is free, since it goes no faster than they play.
        """
        seats = list(levels)
        if all(seats):
            costs = (_TOP_BOT_SECONDS if level == max(LEVELS) else _BOT_SECONDS for level in seats)
            self.spend(WHOLE_GAMES, connection, sum(costs))

    @contextmanager
    def socket(self, connection: HTTPConnection) -> Iterator[Message | None]:
        """Count a socket while it is open. Gives the reason, if there is room only for a player."""
        client = _client(connection)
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
        now = time.monotonic()
        self._whole_at = {key: at for key, at in self._whole_at.items() if at > now}
        self._sockets = +self._sockets


def _client(connection: HTTPConnection) -> str:
    """An address; for IPv6, the /64 network that one household has."""
    host = connection.client.host if connection.client else ""
    try:
        address = ipaddress.IPv6Address(host) if ":" in host else None
    except ValueError:
        return host
    return host if address is None else str(address.ipv4_mapped or address.exploded[:19])
