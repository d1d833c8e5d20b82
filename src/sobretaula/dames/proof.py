"""A proven result, and a line that wins it."""

from dataclasses import replace

from sobretaula.core.endgames import Proof
from sobretaula.dames.bot import in_the_tables
from sobretaula.dames.engine.search_state import PROVEN
from sobretaula.dames.engine.searcher import UNLIMITED, Effort, Searcher
from sobretaula.dames.notation import Move
from sobretaula.dames.state import State

#: For each move of the line. The search that found the result remembers most of it.
_LINE_NODES = 20_000
#: Where no rule draws the game, a line that has gone astray must still end.
_MAX_PLIES = 600


def proof(state: State, seconds: float) -> Proof | None:
    """A win is claimed only if its line, played out under the game's rules, ends in it.

    >>> proof(State.from_fen("B:W14,22:B10"), 0.1)
    Proof(result=1, line=('10x17x26',))
    """
    mover, line = state.turn, list[str]()
    searcher = Searcher(state.rules, Effort(UNLIMITED, seconds=seconds))
    result = _result(state, mover) if state.outcome else searcher.analyse(state, margin=0)[0].proven
    if not result:
        return None if result is None else Proof(0, ())
    while not state.outcome and len(line) < _MAX_PLIES:
        move = _next_move(searcher, state)
        line.append(str(move))
        state = state.play(move)
    return Proof(result, tuple(line)) if _result(state, mover) == result else None


def _next_move(searcher: Searcher, state: State) -> Move:
    searcher.effort = replace(searcher.effort, nodes=_LINE_NODES)
    if searcher.has_solved(state):
        return in_the_tables(searcher, state)
    move, score = searcher.rank(state)[0]
    if abs(score) > PROVEN:
        return move
    searcher.effort = replace(searcher.effort, nodes=UNLIMITED)
    return searcher.rank(state)[0].move


def _result(state: State, seat: int) -> int:
    winners = state.outcome.winners if state.outcome else ()
    return (seat in winners) - (1 - seat in winners)
