"""What speaks for a move. Each reason is a fact that is checked on the board before it is said."""

from collections.abc import Iterator, Sequence

from sobretaula.dames.bits import FIRST_ROW, LAST_ROW, LONG_DIAGONAL, count
from sobretaula.dames.engine.searcher import MoveAnalysis
from sobretaula.dames.exchanges import exchange, gains_along, lead
from sobretaula.dames.generator import captured_by, legal_moves
from sobretaula.dames.notation import Move, in_words
from sobretaula.dames.position import BIT, cell_of, squares_of
from sobretaula.dames.state import State
from sobretaula.locales import Message

_MAN = 100
_CENTRE = (14, 15, 18, 19)
#: How many plies of the expected line are firm enough to be quoted.
_FORESIGHT = 8
#: A chance below this is no reason for a move.
_HOPELESS = 0.05


def reason_for(state: State, move: Move, analyses: Sequence[MoveAnalysis]) -> Message:
    """The most telling reason. `analyses` are those of all its moves."""
    return next(_reasons(state, move, analyses))


def _reasons(state: State, move: Move, analyses: Sequence[MoveAnalysis]) -> Iterator[Message]:
    reached = state.play(move)
    analysis = next(v for v in analyses if v.move == move)
    others = [v for v in analyses if v is not analysis]
    if reached.outcome and reached.outcome.winners == (state.turn,):
        yield Message("dames.hint.wins")
    if not others:
        yield Message("dames.hint.only_move")
    if reached.outcome and not reached.outcome.winners:
        yield Message("dames.hint.draws")

    if move.is_huff:
        yield Message("dames.hint.huffs", square=move.origin)
    is_best = all(analysis.score >= other.score for other in others)
    if reached.huffable and is_best and analysis.proven != -1:
        yield Message("dames.hint.lapse")

    trade = exchange(state, move)
    if trade and trade.gain > 0 and trade.given:
        yield Message("dames.hint.shot", count=trade.given, won=trade.won)
    if trade and trade.gain > 0:
        yield Message("dames.hint.takes", count=trade.won)
    if analysis.proven == 1:
        yield Message("dames.hint.forced_win")
    if analysis.proven == 0 and all(v.proven == -1 for v in others):
        yield Message("dames.hint.only_draw")
    if state.crowns(move):
        yield Message("dames.hint.crowns")
    if trade and trade.won and trade.gain == 0:
        yield Message("dames.hint.trade", count=trade.won)
    if trade and trade.gain >= 0:
        yield from _tactics(state, reached, [v.move for v in others])
    yield from _foreseen(state, analysis)
    if analysis.proven == 0:
        yield Message("dames.hint.holds_draw")
    if analysis.proven == -1:
        yield Message("dames.hint.holds_out" if is_best else "dames.hint.loses")
    if not any(reply.captured for reply in reached.moves()):
        yield from _placement(state, move)
    if analysis.value < _HOPELESS:
        yield Message("dames.hint.resists" if is_best else "dames.hint.far_behind")
    if analysis.value > 1 - _HOPELESS:
        yield Message("dames.hint.stays_ahead")
    yield Message("dames.hint.chance", chance=analysis.value)


def _tactics(state: State, reached: State, others: list[Move]) -> Iterator[Message]:
    board = state.rules.board
    if not any(reply.captured for reply in reached.moves()):
        if threatened := squares_of(_threatened(state), board):
            yield Message("dames.hint.saves", squares=threatened, count=len(threatened))
        if targets := squares_of(_threatened(reached), board):
            yield Message("dames.hint.threatens", squares=targets, count=len(targets))
    if all((trade := exchange(state, move)) and trade.gain < 0 for move in others):
        yield Message("dames.hint.only_safe")


def _threatened(state: State) -> int:
    """The mover's pieces that the opponent could take, were it the opponent's turn."""
    own, other, queens, side = state.position
    found = 0
    for code in legal_moves(other, own, queens, 1 - side, state.rules.flags):
        found |= captured_by(code)
    return found


def _foreseen(state: State, analysis: MoveAnalysis) -> Iterator[Message]:
    """What the line that the engine expects wins, once the captures in it are over.

    The score must bear it out: else the pieces may be bait, in a line that is cut short.
    """
    line = analysis.line
    calm = gains_along(state, line[:_FORESIGHT])
    gain = calm[-1][1] if calm else 0
    if gain > 0 and analysis.score > _MAN * (lead(state, state.turn) + gain - 0.5):
        plies = next(plies for plies, gained in calm if gained == gain)
        yield Message("dames.hint.wins_later", count=gain, line=in_words(line[:plies]))


def _placement(state: State, move: Move) -> Iterator[Message]:
    """For a move that leaves nothing to be taken."""
    board, position = state.rules.board, state.position
    origin, destination = (1 << BIT[board][square] for square in (move.origin, move.destination))
    if origin & position.queens:
        if (
            state.rules.queen != "short"
            and destination & LONG_DIAGONAL
            and not origin & LONG_DIAGONAL
        ):
            yield Message("dames.hint.long_diagonal")
    else:
        row, _ = cell_of(move.destination, board)
        if (steps := row if state.turn else 7 - row) <= 2:
            yield Message("dames.hint.nears_crown", count=steps)
    if move.destination in _CENTRE and move.origin not in _CENTRE:
        yield Message("dames.hint.centre", square=move.destination)
    back_row = (FIRST_ROW, LAST_ROW)[state.turn] & position.own & ~position.queens
    if position.other & ~position.queens and count(back_row) >= 3 and not origin & back_row:
        yield Message("dames.hint.back_row", count=count(back_row))
    yield Message("dames.hint.safe")
