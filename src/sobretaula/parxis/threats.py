"""Who could capture whom with their next throw, found by playing every throw by the rules."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from sobretaula.core.checks import FACES
from sobretaula.parxis import snapshot, turn
from sobretaula.parxis.board import BOARDS
from sobretaula.parxis.state import State, position_of, seating_of
from sobretaula.parxis.walks import Walk

#: No throw takes a piece further.
REACH = 12


class Shot(NamedTuple):
    """A capture by the dice of one throw, without a bonus or an extra throw."""

    #: Where the hunter stands now, and the square where it would capture.
    origin: str
    target: str
    #: The seat whose piece would be captured.
    prey: int
    dice: tuple[int, ...]


def throws(dice: int) -> list[tuple[int, ...]]:
    """Every different throw of so many dice."""
    return list(combinations_with_replacement(FACES, dice))


@cache
def _steps(arms: int, colour: str) -> dict[str, int]:
    return {place: step for step, place in enumerate(BOARDS[arms].route(colour))}


class Threats:
    """The threats of one state."""

    def __init__(self, state: State) -> None:
        self._state, self._pieces = state, state.pieces
        self._shots: dict[int, list[Shot]] = {}

    def shots(self, seat: int) -> list[Shot]:
        """What that seat's pieces could capture. A 6 or a double that would be the third cannot."""
        if seat not in self._shots:
            self._shots[seat] = list(self._find(seat))
        return self._shots[seat]

    def shots_at(self, seat: int, rival: int) -> list[Shot]:
        """That rival's shots at that seat's pieces."""
        if not any(self._gaps(rival, place) for place in self._pieces[seat]):
            return []
        return [shot for shot in self.shots(rival) if shot.prey == seat]

    def hunters(self, seat: int, place: str) -> int:
        """How many of its rivals' pieces could capture that seat's piece. A nest counts once."""
        count = 0
        for rival in self.rivals(seat):
            if self._gaps(rival, place):
                shots = self.shots(rival)
                origins = {s.origin for s in shots if (s.target, s.prey) == (place, seat)}
                count += sum(1 if o == "nest" else self._pieces[rival].count(o) for o in origins)
        return count

    def held_by(self, seat: int, place: str) -> int:
        """How many of its rivals' pieces are close behind a square, and must pass it."""
        return sum(len(self._gaps(rival, place, nest=False)) for rival in self.rivals(seat))

    def rivals(self, seat: int) -> list[int]:
        seating = seating_of(self._state)
        apart = seating.out.union(seating.team_of(seat), seating.finished)
        return [other for other in range(self._state.players) if other not in apart]

    def _gaps(self, seat: int, place: str, nest: bool = True) -> list[int]:
        """How far behind a ring square each of a seat's pieces is, if within a throw."""
        steps = _steps(self._state.rules.board, self._state.colours[seat])
        if not place.isdigit() or place not in steps:
            return []
        gaps = [steps[place] - steps[own] for own in self._pieces[seat] if nest or own != "nest"]
        return [gap for gap in gaps if 0 < gap <= REACH]

    def _find(self, seat: int) -> Iterator[Shot]:
        state, position = self._state, position_of(self._state)
        streak = position["streak"] if seat == state.moving else 0
        turn.hand_over(position, seating_of(state).numbers[seat])
        position["streak"] = streak
        waiting = snapshot.of_position(position)
        for dice in throws(state.rules.dice):
            thrown = snapshot.after_throw(waiting, *dice)
            for index, first in enumerate(snapshot.walks_in(thrown)):
                if first.captured:
                    yield self._shot(first.move.origin, first, first.dice)
                elif len(first.dice) < len(dice) and first.move.destination != "goal":
                    for second in snapshot.walks_in(snapshot.after_move(thrown, index)[0]):
                        if second.captured and second.move.origin == first.move.destination:
                            yield self._shot(first.move.origin, second, dice)
                        elif second.captured:
                            yield self._shot(second.move.origin, second, second.dice)

    def _shot(self, origin: str, walk: Walk, dice: tuple[int, ...]) -> Shot:
        return Shot(
            origin, walk.move.destination, self._state.colours.index(str(walk.captured)), dice
        )
