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

    def after_ours(before: State, ours: Move, offers: int) -> Exchange:
        if next(budget, None) is None:
            raise _TooTangledError
        reached = before.play(ours)
        replies = [
            after_theirs(reached, reply, offers) if reply.captured else Exchange(0, 0)
            for reply in reached.moves()
        ]
        rest = min(replies, key=lambda e: (e.gain, e.given), default=Exchange(0, 0))
        return Exchange(rest.won + len(ours.captured), rest.given)

    def after_theirs(before: State, theirs: Move, offers: int) -> Exchange:
        reached = before.play(theirs)
        options = [after_ours(reached, m, offers) for m in reached.moves() if m.captured]
        if steps := [m for m in reached.moves() if not m.captured]:
            options.append(Exchange(0, 0))
            options += [after_ours(reached, m, offers - 1) for m in steps if offers]
        rest = max(options, key=lambda e: (e.gain, -e.given), default=Exchange(0, 0))
        return Exchange(rest.won, rest.given + len(theirs.captured))

    try:
        return after_ours(state, move, _OFFERS)
    except _TooTangledError:
        return None
