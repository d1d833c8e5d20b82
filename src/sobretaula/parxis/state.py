"""A moment of a game of Parxís."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self

from sobretaula.core.checks import (
    FACES,
    check_can_play,
    check_can_resign,
    check_range,
    checked_dice,
)
from sobretaula.core.errors import IllegalMoveError
from sobretaula.core.protocols import Outcome
from sobretaula.parxis import refusals, snapshot, turn
from sobretaula.parxis.board import BOARDS, SEATS, SQUARE, START, Board
from sobretaula.parxis.notation import Move, read_move, read_position
from sobretaula.parxis.position import NOBODY, PIECES, Position, arrange, opening
from sobretaula.parxis.rules import Rules
from sobretaula.parxis.seating import Seating, Team
from sobretaula.parxis.snapshot import BONUS, COUNT, DIE, MOVER, OTHER_DIE, STREAK, TURN, Snapshot
from sobretaula.parxis.walks import Walk

# Making a frozen dataclass costs more than looking it up.
_move = lru_cache(maxsize=4096)(Move)


class State:
    """An immutable value. Dice are given to it.

    >>> state = State.start(players=2).throw([5])
    >>> [str(move) for move in state.moves()]
    ['nest-5']
    >>> state.play("nest-5").pieces[0]
    ('5', 'nest', 'nest', 'nest')
    """

    __slots__ = ("__weakref__", "_seating", "_snapshot", "_walks")

    def __init__(self, seating: Seating, moment: Snapshot) -> None:
        """Use `start`."""
        self._seating, self._snapshot = seating, moment
        self._walks = snapshot.walks_in(moment) if moment[COUNT] else ()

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
        """A game with seat `first` to throw: for two sides, unless `players` or `colours` say more.

        `colours` go round the board anticlockwise. `position` lists each seat's pieces:

        >>> State.start(position="nest,nest,12,c3/39,39,goal,nest").barriers
        (39,)
        """
        rules = Rules() if rules is None else rules
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a parxis.Rules, not {type(rules).__name__}")
        colours = None if colours is None else tuple(colours)
        if players is None:
            players = SEATS[0] * rules.team_size if colours is None else len(colours)
        seating = Seating.checked(rules, players, colours)
        check_range("first", first, range(players))
        numbers = seating.numbers
        if position is None:
            return cls(seating, snapshot.of_position(opening(rules, numbers, numbers[first])))
        steps = read_position(position, seating)
        record = arrange(rules, dict(zip(numbers, steps, strict=True)), numbers[first])
        turn.hand_over(record, numbers[first])
        home = tuple(seat for seat, number in enumerate(numbers) if not record["racing"][number])
        return cls(replace(seating, finished=home), snapshot.of_position(record))

    @property
    def rules(self) -> Rules:
        return self._seating.rules

    @property
    def board(self) -> Board:
        return BOARDS[self.rules.board]

    @property
    def colours(self) -> tuple[str, ...]:
        """Each seat's colour."""
        return self._seating.colours

    @property
    def players(self) -> int:
        return len(self.colours)

    @property
    def teams(self) -> tuple[Team, ...]:
        """The seats that win or lose together. Without teams, each is alone."""
        return self._seating.teams

    @property
    def finished(self) -> tuple[int, ...]:
        """The seats that have brought every piece home, in that order."""
        return self._seating.finished

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have left, in that order. A team leaves whole."""
        return self._seating.resigned

    @property
    def outcome(self) -> Outcome | None:
        """Its reason is "goal" or "resignation"."""
        return self._seating.outcome

    @property
    def turn(self) -> int:
        """The seat that must throw or play."""
        return self._seating.seats[self._snapshot[TURN]]

    @property
    def moving(self) -> int:
        """The seat whose pieces `turn` moves: its own, or a partner's once it is home."""
        return self._seating.seats[self._snapshot[MOVER]]

    @property
    def dice_due(self) -> int:
        return 0 if self._walks or self._seating.outcome else self._seating.rules.dice

    @property
    def thrown(self) -> tuple[int, ...]:
        """The faces of the throw that is being played, those already spent included."""
        return snapshot.thrown_in(self._snapshot)

    @property
    def dice(self) -> tuple[int, ...]:
        """The faces that are still to be played."""
        die = self._snapshot[DIE]
        return self.thrown if self._snapshot[OTHER_DIE] else (die,) if die else ()

    @property
    def die(self) -> int | None:
        """With one die, the face that is to be played."""
        return (self._snapshot[DIE] or None) if self._seating.rules.dice == 1 else None

    @property
    def bonus(self) -> int | None:
        """The 20 or 10 steps that are to be played, before any die."""
        return self._snapshot[BONUS] or None

    @property
    def sixes(self) -> int:
        """With one die, how many sixes in a row the mover has just thrown."""
        return self._snapshot[STREAK] if self._seating.rules.dice == 1 else 0

    @property
    def doubles(self) -> int:
        """With two dice, how many doubles in a row the mover has just thrown."""
        return self._snapshot[STREAK] if self._seating.rules.dice == 2 else 0

    @property
    def pieces(self) -> tuple[tuple[str, ...], ...]:
        """Where each seat's pieces are. A piece keeps its index; leaving takes them all away."""
        seating, steps = self._seating, snapshot.steps_in(self._snapshot)
        seats = zip(seating.routes, seating.pieces, strict=True)
        return tuple([tuple([route[step] for step in steps[own]]) for route, own in seats])

    @property
    def barriers(self) -> tuple[int, ...]:
        """The ring squares that nobody can pass."""
        return snapshot.barriers_in(self._snapshot, self.board.ring)

    def moves(self) -> list[Move]:
        """The legal moves: none while a throw is due or after the end, else at least one."""
        return [walk.move for walk in self._walks]

    def walks(self) -> tuple[Walk, ...]:
        """What each of `moves` would do."""
        return self._walks

    def walk(self, move: Move | str) -> Walk:
        """What a move would do. An illegal one is refused as by `play`."""
        return self._walks[self._index(move)]

    def attempts(self) -> dict[str, Move]:
        """For each place with a piece that cannot move now, a move whose refusal says why."""
        if not self._walks:
            return {}
        seating, seat = self._seating, self.moving
        route, own = seating.routes[seat], snapshot.steps_in(self._snapshot)[seating.pieces[seat]]
        aims = dict(zip(own, snapshot.aims_in(self._snapshot), strict=False))
        for walk in self._walks:
            aims.pop(walk.origin_step, None)
        return {route[step]: _move(route[step], route[aim]) for step, aim in aims.items()}

    def throw(self, dice: Iterable[int]) -> Self:
        """The state after these faces come up. A throw that cannot be played passes by itself."""
        faces = tuple(dice)
        if not (
            faces and len(faces) == self.dice_due and _is_face(faces[0]) and _is_face(faces[-1])
        ):
            faces = checked_dice(self, faces)
        return type(self)(self._seating, snapshot.after_throw(self._snapshot, *faces))

    def play(self, move: Move | str) -> Self:
        """The state after a move. An illegal one is refused with the rule that it breaks."""
        after, came_home = snapshot.after_move(self._snapshot, self._index(move))
        if came_home:
            return type(self)(replace(self._seating, finished=(*self.finished, self.moving)), after)
        return type(self)(self._seating, after)

    def resign(self, seat: int) -> Self:
        """The state after that seat's pieces leave the board, and its partners' with them."""
        check_can_resign(self, seat, self._seating.out)
        team, position = self._seating.team_of(seat), position_of(self)
        seating = replace(self._seating, resigned=(*self.resigned, *team))
        turn.retire(position, int(position["team"][seating.numbers[seat]]), True)
        if self.turn in team or seating.outcome:
            turn.hand_over(position, self._snapshot[TURN])
        elif self._walks:
            turn.offer(position)
        return type(self)(seating, snapshot.of_position(position, self._snapshot))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (replace(self._seating), self._snapshot)

    def __repr__(self) -> str:
        pieces = "/".join(",".join(own) for own in self.pieces)
        faces = self.bonus or " and ".join(map(str, self.dice))
        due = f"play {faces}" if self._walks else "throw"
        return f"<parxis.State {pieces}: {self.outcome or f'seat {self.turn} to {due}'}>"

    def __str__(self) -> str:
        from sobretaula.parxis.drawing.terminal import draw

        return draw(self, (), "en").plain

    def _repr_svg_(self) -> str:
        from sobretaula.parxis.drawing.svg import draw

        return draw(self)

    def _index(self, move: Move | str) -> int:
        """Where a move is in `moves`, if it is legal."""
        is_text = type(move) is str
        for index, walk in enumerate(self._walks):
            if walk.text == move if is_text else walk.move is move:
                return index
        check_can_play(self)
        move, legal = read_move(move, self.board), self.moves()
        if move not in legal:
            raise IllegalMoveError(refusals.refusal(position_of(self), self.rules.pieces, move))
        return legal.index(move)

    def _identity(self) -> tuple[object, ...]:
        """All that bears on the rest of the game. Pieces of one colour are interchangeable."""
        position = position_of(self)
        last = position["last_moved"]
        starts = SQUARE[position["board"], :, START]
        return (
            self._seating,
            position[["turn", "die", "other_die", "bonus", "streak", "opened"]].item(),
            tuple(tuple(sorted(own)) for own in self.pieces),
            None if last == NOBODY else (int(last) // PIECES, int(position["steps"][last])),
            (position["later"][starts] // PIECES).tobytes(),
        )


def _is_face(face: object) -> bool:
    """A quick yes for the usual case. `checked_dice` judges the rest."""
    return type(face) is int and face in FACES


# What the rest of this package needs of a state, and a player does not.


def seating_of(state: State) -> Seating:
    return state._seating


def snapshot_of(state: State) -> Snapshot:
    return state._snapshot


def position_of(state: State) -> Position:
    """Its record for compiled code: a copy, which is free to be changed."""
    return snapshot.position_in(state._snapshot)
