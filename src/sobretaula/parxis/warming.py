"""Compiling all that play, bots, hints and reviews need, before anyone waits for it."""

from contextlib import suppress

from sobretaula.core.errors import IllegalMoveError
from sobretaula.parxis import narration
from sobretaula.parxis.bot import Bot
from sobretaula.parxis.coach import Coach
from sobretaula.parxis.length import expected_throws
from sobretaula.parxis.rules import Rules
from sobretaula.parxis.state import State


def warm_up() -> None:
    """The rules are data to the compiled code, so one table compiles it for all."""
    start = State.start(players=3, position="nest,10,10,31/34,34,nest,nest/nest,nest,nest,nest")
    state = start.throw([4])
    Coach().explain(state, Bot().choose(state))
    Coach().evaluate(state)
    narration.tell_throw(start, [6], start.throw([6]))
    state.resign(1).resign(0)
    # A barrier in the way, a miscount and a duty each ask the generator something else.
    for refusing, move in ((state, "31-35"), (state, "10-15"), (start.throw([5]), "10-15")):
        with suppress(IllegalMoveError):
            refusing.play(move)
    two_sixes = start.throw([6]).play("10-16").throw([6]).play("16-22")
    narration.tell_throw(two_sixes, [6], two_sixes.throw([6]))
    expected_throws(Rules(), 2)
