"""How a game stands at its last event, in one sentence."""

from typing import TYPE_CHECKING

from sobretaula.locales import Message, Seat

if TYPE_CHECKING:
    from sobretaula.core.replay import Replay


def tell_ending(reached: "Replay") -> Message:
    if reached.outcome is None:
        return Message("verify.unfinished")
    why = reached.tell_outcome()
    winners = tuple(map(Seat, reached.outcome.winners))
    if reached.players == 1:
        return Message("verify.over")
    if not winners:
        return Message("verify.drawn", why=why)
    return Message("verify.won", count=len(winners), players=winners, why=why)
