"""A moment of a game of Parxís."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from sobretaula.core.checks import check_can_play, check_can_resign, check_range, checked_dice
from sobretaula.core.errors import IllegalMoveError, SetupError, quoted
from sobretaula.core.protocols import Outcome
from sobretaula.locales import Message
from sobretaula.parxis import turn
from sobretaula.parxis.board import COLOURS, DEFAULT_COLOURS, PLACES, SEATS, SQUARE, START
from sobretaula.parxis.notation import Move, read_move, read_position
from sobretaula.parxis.position import NOBODY, PIECES, Position, arrange, opening, thaw
from sobretaula.parxis.refusals import refusal
from sobretaula.parxis.rules import Rules
from sobretaula.parxis.walks import Walk, legal_walks


@dataclass(frozen=True, eq=False, repr=False)
class State:
    """An immutable value. Dice are given to it.

    >>> state = State.start(players=2).throw([5])
    >>> [str(move) for move in state.moves()]
    ['nest-5']
    >>> state.play("nest-5").pieces[0]
    ('5', 'nest', 'nest', 'nest')
    """

    rules: Rules
    #: Each seat's colour.
    colours: tuple[str, ...]
    _record: bytes
    #: The seats that have brought every piece home, and those that have left, in that order.
    finished: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()

    @classmethod
    def start(
        cls,
        rules: Rules | None = None,
        players: int | None = None,
        *,
        first: int = 0,
        colours: Sequence[str] | None = None,
        position: str | None = None,
    ) -> Self:
        """A game with seat `first` to throw: for two, unless `players` or `colours` say more.

        `colours` go round the board anticlockwise. `position` lists each seat's pieces:

        >>> State.start(position="nest,nest,12,c3/39,39,goal,nest").barriers
        (39,)
        """
        rules = Rules() if rules is None else rules
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a parxis.Rules, not {type(rules).__name__}")
        if players is None:
            players = SEATS[0] if colours is None else len(colours)
        check_range("players", players, SEATS)
        check_range("first", first, range(players))
        colours = DEFAULT_COLOURS[players] if colours is None else tuple(colours)
        sides = _sides(colours, players)
        if position is None:
            record = opening(rules, sides, sides[first])
        else:
            record = arrange(rules, read_position(position, sides, rules.pieces), sides[first])
        return cls(rules, colours, record.tobytes())

    @property
    def players(self) -> int:
        return len(self.colours)

    @cached_property
    def turn(self) -> int:
        """The seat that must throw or play."""
        return self.colours.index(COLOURS[self._position["turn"]])

    @cached_property
    def dice_due(self) -> int:
        return 0 if self._position["legal"] or self.outcome else 1

    @property
    def die(self) -> int | None:
        """The face that is to be played."""
        return int(self._position["die"]) or None

    @property
    def bonus(self) -> int | None:
        """The 20 or 10 steps that are to be played."""
        return int(self._position["bonus"]) or None

    @property
    def sixes(self) -> int:
        """How many sixes in a row the mover has just thrown."""
        return int(self._position["sixes"])

    @cached_property
    def pieces(self) -> tuple[tuple[str, ...], ...]:
        """Where each seat's pieces are. A piece keeps its index; resigning takes them all away."""
        steps = self._position["steps"].tolist()
        return tuple(
            tuple([PLACES[piece // PIECES][steps[piece]] for piece in self._pieces_of(seat)])
            for seat in range(self.players)
        )

    @property
    def barriers(self) -> tuple[int, ...]:
        """The ring squares that nobody can pass."""
        squares = set()
        for colour, bits in enumerate(self._position["barriers"].tolist()):
            while bits:
                squares.add(int(SQUARE[colour, bits.bit_length()]))
                bits ^= 1 << (bits.bit_length() - 1)
        return tuple(sorted(squares))

    @cached_property
    def outcome(self) -> Outcome | None:
        """Its reason is "goal" or "resignation"."""
        if self.finished and not self.rules.play_on:
            return Outcome(self.finished, "goal")
        if len(self.finished) + len(self.resigned) < self.players - 1:
            return None
        last = set(range(self.players)).difference(self.finished, self.resigned)
        ranking = (*self.finished, *last, *reversed(self.resigned))
        reason = "goal" if self.finished else "resignation"
        return Outcome(ranking[:1], reason, ranking if self.rules.play_on else ())

    def moves(self) -> list[Move]:
        """The legal moves: none while a throw is due or after the end, else at least one."""
        return list(self._walks)

    def throw(self, dice: Iterable[int]) -> Self:
        """The state after this face comes up. A throw that cannot be played passes by itself."""
        (die,) = checked_dice(self, dice)
        position = thaw(self._record)
        turn.throw(position, die)
        return self._with(position)

    def play(self, move: Move | str) -> Self:
        """The state after a move. An illegal one is refused with the rule that it breaks."""
        piece = self._walk(move).piece
        position = thaw(self._record)
        turn.play_unchecked(position, piece)
        if position["finisher"] == NOBODY:
            return self._with(position)
        position["finisher"] = NOBODY
        return replace(self._with(position), finished=(*self.finished, self.turn))

    def resign(self, seat: int) -> Self:
        """The state after that seat's pieces leave the board."""
        check_can_resign(self, seat, self.finished + self.resigned)
        position = thaw(self._record)
        turn.withdraw(position, self._side(seat))
        state = replace(self._with(position), resigned=(*self.resigned, int(seat)))
        if state.outcome is None:
            return state
        position["die"] = position["bonus"] = position["legal"] = position["sixes"] = 0
        return state._with(position)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rules, self.colours, self._record, self.finished, self.resigned)

    def __repr__(self) -> str:
        pieces = "/".join(",".join(own) for own in self.pieces)
        due = f"play {self.die or self.bonus}" if self._walks else "throw"
        return f"<parxis.State {pieces}: {self.outcome or f'seat {self.turn} to {due}'}>"

    def __str__(self) -> str:
        from sobretaula.parxis.drawing.terminal import draw

        return draw(self, (), "en").plain

    def _repr_svg_(self) -> str:
        from sobretaula.parxis.drawing.svg import draw

        return draw(self)

    # The rest is for this package, whose compiled code speaks of colours and piece numbers.

    @cached_property
    def _position(self) -> Position:
        return thaw(self._record)

    @cached_property
    def _walks(self) -> dict[Move, Walk]:
        return legal_walks(self._position)

    def _walk(self, move: Move | str) -> Walk:
        """What a move would do, if it is legal."""
        check_can_play(self)
        if not (isinstance(move, Move) and move in self._walks):
            move = read_move(move)
            if move not in self._walks:
                raise IllegalMoveError(refusal(self._position, self._pieces_of(self.turn), move))
        return self._walks[move]

    def _side(self, seat: int) -> int:
        """The number of a seat's colour."""
        return COLOURS.index(self.colours[seat])

    def _seat_of(self, piece: int) -> int:
        return self.colours.index(COLOURS[piece // PIECES])

    def _pieces_of(self, seat: int) -> range:
        first = PIECES * self._side(seat)
        return range(first, first if seat in self.resigned else first + self.rules.pieces)

    def _with(self, position: Position) -> Self:
        record = position.tobytes()
        return type(self)(self.rules, self.colours, record, self.finished, self.resigned)

    def _identity(self) -> tuple[object, ...]:
        """All that bears on the rest of the game. Pieces of one colour are interchangeable."""
        position = self._position
        last = position["last_moved"]
        return (
            (self.rules, self.colours, self.finished, self.resigned),
            (self.turn, self.die, self.bonus, self.sixes),
            tuple(tuple(sorted(own)) for own in self.pieces),
            None if last == NOBODY else int(position["steps"][last]),
            (position["later"][SQUARE[:, START]] // PIECES).tobytes(),
        )


def _sides(colours: tuple[str, ...], players: int) -> list[int]:
    """The colours' numbers, if there is one for each seat and they go once round the board."""
    if len(colours) == players and all(colour in COLOURS for colour in colours):
        sides = [COLOURS.index(colour) for colour in colours]
        lowest = sides.index(min(sides))
        if sides[lowest:] + sides[:lowest] == sorted(set(sides)):
            return sides
    given = quoted(", ".join(map(str, colours)))
    raise SetupError(Message("parxis.setup.bad_colours", given=given, order=", ".join(COLOURS)))
