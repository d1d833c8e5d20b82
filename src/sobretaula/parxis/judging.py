"""States and moves in chances of winning: the compiled search, as the bot and the coach use it."""

from dataclasses import dataclass

from sobretaula.core import protocols
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import Position, thaw
from sobretaula.parxis.state import State
from sobretaula.parxis.turn import play_unchecked

#: How many throws the strongest bot and the coach look ahead.
FULL_DEPTH = 2


@dataclass(frozen=True)
class Analysis(protocols.Analysis[Move]):
    """A move and the mover's chance of winning after it, if all play well."""

    #: The chance of being the next to bring every piece home. It is `value` until someone has won
    #: a game that is played on for places.
    next_home: float


def analyse(state: State, depth: int) -> list[Analysis]:
    """Every legal move, best first."""
    found = []
    for move, walk in state._walks.items():
        chance = _after(state, walk.piece, depth)[state._side(state.turn)]
        found.append(Analysis(move, 0.0 if state.finished else chance, chance))
    return sorted(found, key=lambda analysis: -analysis.next_home)


def evaluate(state: State, depth: int) -> tuple[float, ...]:
    """Every seat's chance of winning, whether a throw or a move is due."""
    if winners := state.outcome.winners if state.outcome else state.finished[:1]:
        return tuple(float(seat in winners) for seat in range(state.players))
    if state.dice_due:
        chances = _search(state._position, depth)
    else:
        mover = state._side(state.turn)
        choices = (_after(state, walk.piece, depth) for walk in state._walks.values())
        chances = max(choices, key=lambda chances: chances[mover])
    return tuple(chances[state._side(seat)] for seat in range(state.players))


def _after(state: State, piece: int, depth: int) -> list[float]:
    position = thaw(state._record)
    play_unchecked(position, piece)
    return _search(position, depth)


def _search(position: Position, depth: int) -> list[float]:
    # Importing the search compiles it, which those who want only the rules should not wait for.
    from sobretaula.parxis import search, weights

    line, layers = search.workspace()
    line["position"][0] = position
    search.search(weights.shipped(), line, layers, 0, depth)
    return [min(chance, 1.0) for chance in line["chances"][0].tolist()]
