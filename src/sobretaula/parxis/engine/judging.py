"""States and moves in chances of winning: the compiled search, as the bot and the coach use it."""

import math
from dataclasses import dataclass

from sobretaula.core import protocols
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import Position
from sobretaula.parxis.snapshot import choices_in
from sobretaula.parxis.state import State, position_of, seating_of, snapshot_of
from sobretaula.parxis.turn import play_unchecked

# Thinking is limited by depth, not by the clock, so that a busy machine plays the same moves as a
# quiet one. The full depth takes less than the first time, and one throw less than the second.
_SECONDS = (0.004, 0.0005)
# Two dice take longer when there are more than eight pieces to look at.
_CROWDED_SECONDS = 0.012


@dataclass(frozen=True)
class Analysis(protocols.Analysis[Move]):
    """A move and the chance that the mover's team wins after it, if all play well."""

    #: The chance of being the next to earn a place. It is `value` until someone has won a game
    #: that is played on for places.
    next_home: float


def depth_for(state: State, seconds: float | None = None) -> int:
    """How many throws to look ahead at this table: fewer where each costs more."""
    pieces, limit = state.players * state.rules.pieces, math.inf if seconds is None else seconds
    if state.rules.dice == 1:
        depth = 2 if state.players <= 4 else 1
    else:
        depth = int(pieces <= (16 if limit >= _CROWDED_SECONDS else 8))
    return max(depth - sum(limit < needed for needed in _SECONDS), 0)


def analyse(state: State, depth: int) -> list[Analysis]:
    """Every legal move, best first."""
    seating, found = seating_of(state), []
    for move, chances in zip(state.moves(), _after_each(state, depth), strict=True):
        chance = chances[seating.numbers[state.turn]]
        found.append(Analysis(move, 0.0 if seating.placed else chance, chance))
    return sorted(found, key=lambda analysis: -analysis.next_home)


def evaluate(state: State, depth: int) -> tuple[float, ...]:
    """The chance of each seat's team, whether a throw or a move is due."""
    seating = seating_of(state)
    if state.outcome or seating.placed:
        winners = state.outcome.winners if state.outcome else seating.placed[0]
        return tuple(float(seat in winners) for seat in range(state.players))
    if state.dice_due:
        (chances,) = _search(state, [position_of(state)], depth)
    else:
        mover = seating.numbers[state.turn]
        chances = max(_after_each(state, depth), key=lambda chances: chances[mover])
    # Partners' chances can differ in their last digit, so the first speaks for the team.
    first = {seat: team[0] for team in state.teams for seat in team}
    return tuple(chances[seating.numbers[first[seat]]] for seat in range(state.players))


def _after_each(state: State, depth: int) -> list[list[float]]:
    positions = []
    for choice in choices_in(snapshot_of(state)):
        positions.append(position_of(state))
        play_unchecked(positions[-1], choice)
    return _search(state, positions, depth)


def _search(state: State, positions: list[Position], depth: int) -> list[list[float]]:
    """Each colour's chance in each of these positions, which come of that state."""
    # Importing the search compiles it, which those who want only the rules should not wait for.
    from sobretaula.parxis.engine import search, weights

    network, (line, scratch) = weights.shipped(weights.kind_of(state.rules)), search.workspace()
    roots, results, found = line["position"], line["chances"], []
    for position in positions:
        roots[0] = position
        search.search(network, line, scratch, 0, depth)
        found.append([min(chance, 1.0) for chance in results[0].tolist()])
    return found
