"""What a run of forced captures wins and loses: the facts behind "gives one piece to win two"."""

from collections.abc import Iterable
from typing import NamedTuple

from sobretaula.dames.bits import count
from sobretaula.dames.notation import Move
from sobretaula.dames.state import State

#: How many more pieces may be offered, after the first move, to keep the captures coming.
_OFFERS = 2
#: A composed position can have more runs of captures than are worth following.
_MAX_POSITIONS = 1500


class Exchange(NamedTuple):
    won: int
    given: int

    @property
    def gain(self) -> int:
        return self.won - self.given


class _TooTangledError(Exception):
    pass


def lead(state: State, seat: int) -> int:
    """How many pieces a seat is ahead."""
    return count(state.position.of(seat)) - count(state.position.of(1 - seat))


def gains_along(state: State, line: Iterable[Move]) -> list[tuple[int, int]]:
    """Wherever a line leaves nothing to capture: its plies so far, and the mover's net gain."""
    reached, calm = state, []
    for plies, move in enumerate(line, 1):
        reached = reached.play(move)
        if not any(reply.captured for reply in reached.moves()):
            calm.append((plies, lead(reached, state.turn) - lead(state, state.turn)))
    return calm


def exchange(state: State, move: Move) -> Exchange | None:
    """The count for the mover, when both choose their captures best, or None if it is not known.

    It ends as soon as the opponent has a free move.
    """
    budget = iter(range(_MAX_POSITIONS))

    def after(before: State, played: Move, offers: int) -> Exchange:
        is_ours, taken = before.turn == state.turn, len(played.captured)
        if is_ours and next(budget, None) is None:
            raise _TooTangledError
        reached = before.play(played)
        rest = (our_best if reached.turn == state.turn else their_best)(reached, offers)
        return Exchange(rest.won + taken * is_ours, rest.given + taken * (not is_ours))

    def their_best(now: State, offers: int) -> Exchange:
        replies = [after(now, m, offers) if m.captured else Exchange(0, 0) for m in now.moves()]
        return min(replies, key=lambda e: (e.gain, e.given), default=Exchange(0, 0))

    def our_best(now: State, offers: int) -> Exchange:
        moves = now.huffs() + now.due_moves() if now.rules.capture == "huff" else now.moves()
        options = [after(now, m, offers) for m in moves if m.captured]
        if steps := [m for m in moves if not m.captured]:
            options.append(Exchange(0, 0))
            options += [after(now, m, offers - 1) for m in steps if offers]
        return max(options, key=lambda e: (e.gain, -e.given), default=Exchange(0, 0))

    try:
        return after(state, move, _OFFERS)
    except _TooTangledError:
        return None
