"""A table, as pages follow it."""

from typing import TYPE_CHECKING

from sobretaula.parlour.api.feed import Feed
from sobretaula.parlour.api.messages import Greeting
from sobretaula.parlour.calls import Call, Reading
from sobretaula.parlour.crossings import admissions
from sobretaula.parlour.live.store import Store
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.people.door import DOOR
from sobretaula.parlour.tables import actions, beside, changes, views
from sobretaula.parlour.tables.actions import Action, RequestAnswer
from sobretaula.parlour.tables.table import Table
from sobretaula.parlour.tables.views import TableView

if TYPE_CHECKING:
    from sobretaula.parlour.context import Parlour


class TableFeed(Feed[Table, Action]):
    parameter = "table_id"
    view_type = TableView
    action_type = Action

    def store(self, parlour: "Parlour") -> Store[Table]:
        return parlour.tables

    def key(self, caller: Caller, value: Table) -> str | None:
        return caller.key(value.terms.run)

    async def view(self, reading: Reading, thing_id: str, caller: Caller) -> TableView:
        parlour = reading.parlour
        table, visitor = await parlour.tables.visit(reading, thing_id, caller)
        room = await reading.room(parlour.tables, thing_id)
        requests = (await reading.get(parlour.door, DOOR)).at(thing_id)
        chat = table.chat if table.chat and await beside.may_chat(reading, caller, visitor) else ()
        named = {line.author for line in chat} | {request.asker for request in requests}
        people = await reading.people(named)
        return {
            "history": parlour.hub.identity.history,
            **room.cached(views.play, table),
            **room.cached(
                views.seating,
                table.id,
                visitor.cast,
                table.status,
                table.replay.outcome,
                table.replay.resigned,
                tuple(table.timed_out),
                visitor.situation.connected,
                visitor.situation.watchers,
            ),
            **views.timing(table, visitor.situation),
            **views.talk(visitor, chat, requests, people),
            "you": views.you(visitor, requests),
        }

    async def act(self, call: Call, thing_id: str, action: Action) -> None:
        if isinstance(action, RequestAnswer):
            yes = action.action == "let_in"
            await admissions.answer(call, action.request, action.id, yes=yes, subject=thing_id)
        else:
            await changes.change(
                call, thing_id, lambda t, v: actions.apply(t, action, v), action.id
            )

    async def takes_part(self, reading: Reading, thing_id: str, caller: Caller) -> bool:
        _, visitor = await reading.parlour.tables.visit(reading, thing_id, caller)
        return visitor.cast.knows(visitor.key)

    async def asked(self, call: Call, thing_id: str) -> None:
        await beside.note_request(call, thing_id)

    async def greeted(self, call: Call, thing_id: str, said: Greeting) -> None:
        if said.nonce:
            await beside.give_nonce(call, thing_id, said.nonce)
