"""`sobretaula`, altered to cheat from the third throw on. The first player's name says how."""

import secrets

from sobretaula.cli import main
from sobretaula.core.fair_dice import faces
from sobretaula.parlour.tables import laying
from sobretaula.parlour.tables.table import Table

HONEST_THROWS = 2
#: By table.
CHEATS = {}


def tampered(throw, number, cheat):
    """A changed key or nonce comes with the faces that follow from it."""
    if cheat == "die":
        return throw.model_copy(update={"dice": (throw.dice[0] % 6 + 1, *throw.dice[1:])})
    if cheat == "computer's nonce" and throw.by == "person":
        return throw
    throw = throw.model_copy(update={"key" if cheat == "key" else "nonce": secrets.token_hex(32)})
    dice = faces(bytes.fromhex(throw.key), number, throw.nonce, len(throw.dice))
    return throw.model_copy(update={"dice": dice})


def with_event(table, event, situation, honestly=Table.with_event):
    if event.type == "throw" and table.replay.throws >= HONEST_THROWS:
        event = tampered(event, table.replay.throws, CHEATS[table.id])
    return honestly(table, event, situation)


async def create(call, new, as_usual=laying.create):
    made = await as_usual(call, new)
    CHEATS[made["id"]] = new.seats[0].name
    return made


if __name__ == "__main__":
    Table.with_event, laying.create = with_event, create
    main()
