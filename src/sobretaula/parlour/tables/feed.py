"""A table, as pages follow it."""

from typing import Any

from pydantic_core import to_json
from starlette.requests import HTTPConnection

from sobretaula.parlour import limits
from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.messages import Greeting
from sobretaula.parlour.context import Context, context
from sobretaula.parlour.live.room import Room
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.tables import actions, chat
from sobretaula.parlour.tables import views as table_views
from sobretaula.parlour.tables.actions import Action
from sobretaula.parlour.tables.situation import Situation
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.terms import Terms

#: Views made within these seconds of each other share one reading of the clocks, which go no finer.
_SAME_MOMENT = 0.01


class TableFeed(Feed[Table, Action]):
    parameter = "table_id"
    view_type = table_views.TableView
    action_type = Action

    def store(self, parts: Context) -> Store[Table]:
        return parts.parlour.tables

    def view(self, parts: Context, room: Room[Table], key: str | None) -> bytes:
        written: _Written = room.notes.get(_Written) or room.notes.setdefault(_Written, _Written())
        return written.view(parts.parlour, room, key)

    def apply(
        self, connection: HTTPConnection, room: Room[Table], action: Action, key: str
    ) -> Table:
        table = room.value
        after = actions.apply(table, action, key, context(connection).parlour.situation(room))
        if action.action == "rematch" and after.terms.rematch != table.terms.rematch:
            charge_table(connection, table.terms)
        return after

    def takes_part(self, value: Table, key: str | None) -> bool:
        return value.terms.knows(key)

    def saw(self, parts: Context, room: Room[Table], key: str | None) -> None:
        parts.parlour.saw(room, key)

    async def greeted(self, parts: Context, thing_id: str, key: str, said: Greeting) -> None:
        if said.nonce:
            await chat.give_nonce(parts.parlour, thing_id, key, said.nonce)


def charge_table(connection: HTTPConnection, terms: Terms) -> None:
    """Count a new table against its client's allowance."""
    allowance = context(connection).limits
    allowance.spend(limits.NEW_TABLES, connection)
    allowance.spend_on_computers(connection, [seat.bot for seat in terms.seats])


class _Written:
    """The parts of a table's view as JSON fields, each kept while what it is made from stands."""

    def __init__(self) -> None:
        self._version, self._situation = -1, Situation(0, 0)
        self._table: Table | None = None
        self._basis: Any = None
        #: Whether all but the play stays the same as time passes.
        self._is_steady = False
        self._play = self._seating = self._timing = b""
        self._yours: dict[str | None, bytes] = {}

    def view(self, parlour: Parlour, room: Room[Table], key: str | None) -> bytes:
        if room.version != self._version or not (self._is_steady or self._is_recent(parlour)):
            self._write_shared(parlour, room)
        you = self._yours.get(key)
        if you is None:
            you = to_json(table_views.you(room.value, key, self._situation))
            if room.value.terms.knows(key):  # Strangers are without number.
                self._yours[key] = you
        return b'{%b,%b,%b,"you":%b}' % (self._play, self._seating, self._timing, you)

    def _is_recent(self, parlour: Parlour) -> bool:
        return 0 <= parlour.hub.time.now() - self._situation.now < _SAME_MOMENT

    def _write_shared(self, parlour: Parlour, room: Room[Table]) -> None:
        self._version, table = room.version, room.value
        if table is not self._table:
            self._table, self._play = table, _fields(table_views.play(table))
        terms = table.terms
        basis = terms, table.chat, table.replay.resigned, table.status, room.connected
        if self._is_steady and basis == self._basis:
            return
        situation = parlour.situation(room)
        if basis != self._basis or situation.host_away != self._situation.host_away:
            self._basis, self._yours = basis, {}
            self._seating = _fields(table_views.seating(table, situation))
            self._is_steady = terms.is_left_to_people and any(map(terms.hosted_by, room.connected))
        self._situation, self._timing = situation, _fields(table_views.timing(table, situation))


def _fields(part: Any) -> bytes:
    return to_json(part)[1:-1]
