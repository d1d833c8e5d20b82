"""What happens at a table without changing its `seq`: chat, hints, and people arriving."""

from sobretaula.core.checks import check_can_play
from sobretaula.core.errors import NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.people.person import FORGOTTEN
from sobretaula.parlour.tables import changes, chat_rows, seating
from sobretaula.parlour.tables import rows as table_rows
from sobretaula.parlour.tables.inputs import NewChatLine
from sobretaula.parlour.tables.rights import Visitor
from sobretaula.parlour.tables.table import ChatLine, Table
from sobretaula.parlour.thinking.jobs import Hint


async def may_chat(source: Source, caller: Caller, visitor: Visitor) -> bool:
    """Whether they may write in the chat, and so read it.

    A watcher needs a name, and the host's leave.
    """
    terms = visitor.cast.terms
    if visitor.cast.knows(visitor.key):
        return True
    if not terms.watchers_chat or caller.person in (None, *terms.removed):
        return False
    return bool((await source.person(caller.required_person())).name)


async def say(call: Call, table_id: str, new: NewChatLine) -> None:
    tables = call.parlour.tables

    async def fill(transaction: Transaction) -> None:
        table, visitor = await tables.visit(transaction, table_id, call.caller)
        if not await may_chat(transaction, call.caller, visitor):
            raise NotAllowedError(Message("table.not_seated"))
        stamp = max([int(transaction.now * 1e6), *(line.id + 1 for line in table.chat[-1:])])
        line = ChatLine(stamp, _speaker(table, visitor, new.seat), new.text)
        transaction.add_beside(tables, table_id, chat_rows.say(table_id, line))

    call.caller.required_key()
    call.spend(limits.CHAT)
    await call.commit(table_id, fill, new.id, only=await tables.room(table_id, fresh=True))


async def give_nonce(call: Call, table_id: str, nonce: str) -> None:
    """Keep it for the computer's next throw."""
    tables = call.parlour.tables

    async def fill(transaction: Transaction) -> None:
        table, visitor = await tables.visit(transaction, table_id, call.caller)
        given = table.with_nonce(nonce, visitor.seats).nonce
        if given and given != table.nonce:
            transaction.add_beside(tables, table_id, [table_rows.set_nonce(table_id, given)])

    await call.commit(table_id, fill, only=await tables.room(table_id, fresh=True))


async def hint(call: Call, table_id: str) -> Hint:
    call.caller.required_key()
    table, visitor = await call.parlour.tables.visit(call.reading(), table_id, call.caller)
    visitor.check_turn(table)
    if not table.terms.hints_allowed:
        raise NotAllowedError(Message("coach.no_hints"))
    check_can_play(table.replay)
    call.spend(limits.THINKING)
    await note_help(call, table)
    return await call.parlour.thinker.hint(table.replay)


async def note_help(call: Call, table: Table) -> None:
    """The coach is about to say something of a game that is not over."""
    tables = call.parlour.tables

    async def fill(transaction: Transaction) -> None:
        transaction.add_beside(tables, table.id, [table_rows.set_hinted(table.id)])

    if not table.hinted and table.status != "over":
        await call.commit(table.id, fill, only=await tables.room(table.id))


async def note_request(call: Call, table_id: str) -> None:
    """Someone has asked by HTTP. If they play here, a game that waits for them goes on.

    First they get back any seat that they had missed, so that it does not go on without them.
    """
    tables = call.parlour.tables
    room = await tables.room(table_id)
    if call.caller.key(room.value.terms.run) in room.connected:
        return
    table, visitor = await tables.visit(call.reading(), table_id, call.caller)
    attendance, now = tables.attendance(room), visitor.situation.now
    if visitor.key is None or not visitor.cast.knows(visitor.key):
        return
    arrives = not attendance.is_here(visitor.key, now)
    if arrives and table.status == "playing" and any(seat.missed for seat in table.terms.seats):
        await changes.change(call, table_id, _given_back)
    attendance.saw(visitor.key, now)
    if arrives:
        tables.changed(room)


def _given_back(table: Table, visitor: Visitor) -> Table:
    for number in visitor.seats:
        if table.terms.seats[number].missed:
            table = seating.set_stand_in(table, number, False)
    return table


def _speaker(table: Table, visitor: Visitor, seat: int | None) -> str:
    """The visitor, unless they speak for someone at their screen."""
    assert visitor.key is not None
    if seat is not None:
        visitor.check_holds(seat)
    elif visitor.cast.own_seat(visitor.key) is None:
        lent = (n for n in visitor.seats if table.terms.seats[n].holder == visitor.key)
        seat = next(lent, None)
    players = () if seat is None else table.terms.seats[seat].players
    return visitor.key if not players or {visitor.key, FORGOTTEN.id} & {*players} else players[0]
