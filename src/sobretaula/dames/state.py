"""A moment of a game of Dames."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar, NoReturn, Self

from sobretaula.core.checks import check_can_resign, check_not_over, check_range
from sobretaula.core.errors import IllegalMoveError, SetupError
from sobretaula.core.protocols import Outcome
from sobretaula.dames import endings
from sobretaula.dames.bits import each
from sobretaula.dames.drawing.svg import svg
from sobretaula.dames.drawing.terminal import plain
from sobretaula.dames.fen import read_fen, write_fen
from sobretaula.dames.flags import MAX_QUIET_MOVES, UNFORCED
from sobretaula.dames.generator import after, destination_of, legal_moves, origin_of
from sobretaula.dames.huffing import after_huff, huffable_pieces
from sobretaula.dames.notation import Move, describe, describe_huff, find_move, read_move
from sobretaula.dames.position import BIT, START, Position, squares_of
from sobretaula.dames.refusals import why_not, why_not_huff
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.locales import Message

SEATS = range(2, 3)
#: The bits of a move's code that hold its origin and its destination.
_ENDS = (1 << 12) - 1


@dataclass(frozen=True, slots=True, repr=False)
class State:
    """An immutable game in progress. Seat 0 starts on squares 1 to 12 and moves first.

    >>> state = State.start().play("11-15").play("22-18")
    >>> state.moves()
    (<Move 15x22>,)
    """

    rules: Rules
    position: Position
    #: Plies in a row with no capture and no man moved.
    quiet: int
    #: The positions that those plies were played from: the only ones that can come again.
    history: tuple[Position, ...]
    #: How many positions the forzosa has lasted.
    forzosa: int
    outcome: Outcome | None
    #: The legal moves as the generator gives them, and with the huffs once `moves` is asked.
    _codes: tuple[int, ...] = field(compare=False)
    _moves: tuple[Move, ...] | None = field(default=None, compare=False)
    #: After a lapse: the opponent's pieces that may be huffed, and the captures that were due.
    huffable: int = 0
    missed: tuple[Move, ...] = field(default=(), compare=False)

    players: ClassVar[int] = 2
    dice_due: ClassVar[int] = 0

    @classmethod
    def start(cls, rules: Rules | None = None, players: int = 2) -> Self:
        check_range("players", players, SEATS)
        return cls._reach(rules or PRESETS["traditional"], START)

    @classmethod
    def from_fen(cls, text: str, rules: Rules | None = None) -> Self:
        """The game from a position, such as ``B:W21,22,K30:B1,K9``."""
        rules = rules or PRESETS["traditional"]
        position = read_fen(text, rules.board)
        if not position.own | position.other:
            raise SetupError(Message("dames.fen.empty"))
        return cls._reach(rules, position)

    @classmethod
    def _reach(
        cls,
        rules: Rules,
        position: Position,
        quiet: int = 0,
        history: tuple[Position, ...] = (),
        forzosa: int = 0,
        huffable: int = 0,
        missed: tuple[Move, ...] = (),
    ) -> Self:
        own, other, queens, _ = position
        forzosa = endings.forzosa_count(forzosa, own, other, queens, rules.flags)
        codes = legal_moves(*position, rules.flags) if other else []
        if not codes and not huffable:
            return cls(rules, position, quiet, history, forzosa, _end(rules, position), ())
        if draw := _draw(rules, position, quiet, history, forzosa):
            return cls(rules, position, quiet, history, forzosa, draw, ())
        return cls(
            rules, position, quiet, history, forzosa, None, tuple(codes), None, huffable, missed
        )

    @property
    def turn(self) -> int:
        return self.position.side

    def moves(self) -> tuple[Move, ...]:
        moves = self._moves
        if moves is None:
            moves = self.huffs() + self._described(self._codes)
            object.__setattr__(self, "_moves", moves)
        return moves

    def huffs(self) -> tuple[Move, ...]:
        """Those of `moves` that take off a piece, and leave the same player to move."""
        return tuple([describe_huff(bit, self.rules.board) for bit in each(self.huffable)])

    def due_moves(self) -> tuple[Move, ...]:
        """The moves that compulsory capture would allow. With huffing, any other is a lapse."""
        if self.outcome:
            return ()
        return self._described(legal_moves(*self.position, self.rules.flags & ~UNFORCED))

    def missed_by(self, huff: Move) -> Move:
        """A capture that the huffed piece should have made, from where it then stood."""
        standing = squares_of(self.huffable, self.rules.board)
        own = [move for move in self.missed if move.origin == huff.origin]
        return (own or [move for move in self.missed if move.origin not in standing])[0]

    def _described(self, codes: Iterable[int]) -> tuple[Move, ...]:
        return tuple([describe(code, self.position, self.rules) for code in codes])

    def parse(self, move: Move | str) -> Move:
        """The legal move that is meant, or the error that says why there is none."""
        check_not_over(self)
        if isinstance(move, Move) and move.code in self._codes:
            listed = describe(move.code, self.position, self.rules)
            if listed is move or listed == move:
                return move
        path, as_capture = read_move(str(move))
        bit = BIT[self.rules.board]
        if len(path) == 1:
            if self.huffable >> bit[path[0]] & 1:
                return describe_huff(bit[path[0]], self.rules.board)
            huffable = squares_of(self.huffable, self.rules.board)
            raise IllegalMoveError(why_not_huff(path[0], self.rules, huffable))
        ends = bit[path[0]] | bit[path[-1]] << 6
        alike = self._described([code for code in self._codes if code & _ENDS == ends])
        found = find_move(path, as_capture, alike)
        if found is None:
            raise IllegalMoveError(why_not(path, self.position, self.rules, self.moves()))
        return found

    def play(self, move: Move | str) -> Self:
        played, rules, before = self.parse(move), self.rules, self.position
        code = played.code
        if played.is_huff:
            pieces = after_huff(before.own, before.other, before.queens, origin_of(code))
            return self._reach(rules, Position(*pieces, before.side))
        position = Position(*after(*before, code), 1 - before.side)
        huffable = huffable_pieces(*before, rules.flags, code) if rules.capture == "huff" else 0
        missed = tuple(due for due in self.due_moves() if due.captured) if huffable else ()
        if not endings.is_quiet(code, before.queens):
            return self._reach(rules, position, huffable=huffable, missed=missed)
        history = (*self.history[-2 * MAX_QUIET_MOVES + 1 :], before)
        return self._reach(rules, position, self.quiet + 1, history, self.forzosa, huffable, missed)

    def crowns(self, move: Move) -> bool:
        """Whether a legal move makes a queen."""
        if move.is_huff:
            return False
        queens = self.position.queens
        *_, later = after(*self.position, move.code)
        return bool(later >> destination_of(move.code) & ~(queens >> origin_of(move.code)) & 1)

    def throw(self, dice: Iterable[int]) -> NoReturn:
        check_not_over(self)
        raise IllegalMoveError(Message("core.no_throw_due"))

    def resign(self, seat: int) -> Self:
        check_can_resign(self, seat)
        outcome = Outcome((1 - int(seat),), "resignation")
        return replace(self, outcome=outcome, _codes=(), _moves=(), huffable=0, missed=())

    def fen(self) -> str:
        return write_fen(self.position, self.rules.board)

    def __repr__(self) -> str:
        return f"<dames.State {self.fen()}>"

    def __str__(self) -> str:
        return plain(self.position, self.rules)

    def _repr_svg_(self) -> str:
        return svg(self.position, self.rules)


def _end(rules: Rules, position: Position) -> Outcome:
    """The outcome when there is no move to play."""
    own, other, queens, side = position
    if not own or not other:
        return Outcome((side if own else 1 - side,), "no_pieces")
    result = endings.result_when_stuck(own, other, queens, rules.flags)
    winners = {1: (side,), 0: (), -1: (1 - side,)}[result]
    return Outcome(winners, "blocked" if rules.blocked == "loses" else "blocked_count")


def _draw(
    rules: Rules, position: Position, quiet: int, history: tuple[Position, ...], forzosa: int
) -> Outcome | None:
    if not quiet or not rules.automatic_draws:
        return None
    if history.count(position) >= 2:
        return Outcome((), "repetition")
    if endings.plies_left(position.own, position.other, quiet, forzosa, rules.flags) > 0:
        return None
    if forzosa > endings.FORZOSA_PLIES:
        return Outcome((), "forzosa")
    return Outcome((), "quiet_moves" if quiet >= 2 * rules.quiet_moves else "few_pieces")
