"""A game as one flat record, which compiled code changes in place.

Compiled code knows colours, not seats. Piece ``4 * colour + n`` is that colour's nth. In a game
with fewer than four pieces the spare ones wait in the goal, which comes to the same game.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from sobretaula.parxis.board import (
    ARM,
    BOARDS,
    COLOURS,
    LONGEST_RING,
    NEST,
    NO_SQUARE,
    SAFE,
    SQUARE,
    SQUARES,
    START,
    STEP,
)
from sobretaula.parxis.kernel import kernel, routine
from sobretaula.parxis.rules import Rules

MOST_COLOURS = len(COLOURS)
PIECES = 4
NOBODY = -1
_STRETCH, _WORD = 32, 63

#: A record of `POSITION`. Numba reads its fields as attributes, and Python by name.
Position: TypeAlias = Any
POSITION = np.dtype(
    [
        # The barriers, so that a walk is checked in one shift. A word begins every 32 squares,
        # and runs on for twice as far, round the end of the ring if need be. The second is:
        #   bit       62  ...   1   0
        #   square    95  ...  34  33
        ("barriers", "i8", LONGEST_RING // _STRETCH + 1),
        ("steps", "i2", MOST_COLOURS * PIECES),
        ("squares", "u1", MOST_COLOURS * PIECES),
        # The board: its index in the tables, and its measures.
        ("board", "i2"),
        ("arms", "i2"),
        ("last_ring", "i2"),
        ("goal", "i2"),
        # The square of the barrier that the first die of a double has just opened.
        ("opened", "i2"),
        # The choices that may be played now: see `moves`.
        ("legal", "i2"),
        # The pieces on each square, in order of arrival.
        ("earlier", "i1", SQUARES),
        ("later", "i1", SQUARES),
        ("nested", "i1", MOST_COLOURS),
        # A team is numbered by its lowest colour. Without teams, each colour is its own.
        ("team", "i1", MOST_COLOURS),
        # A colour is playing until its team has a place or resigns, and racing until it is home.
        ("playing", "i1", MOST_COLOURS),
        ("racing", "i1", MOST_COLOURS),
        # Whose turn it is, and whose pieces they move.
        ("turn", "i1"),
        ("mover", "i1"),
        # The faces still to be played, the larger first, and a bonus that comes before them.
        ("die", "i1"),
        ("other_die", "i1"),
        ("bonus", "i1"),
        # The sixes, or the doubles, just thrown in a row.
        ("streak", "i1"),
        ("last_moved", "i1"),
        # The team that has just earned a place.
        ("winner", "i1"),
        ("enter_on", "i1"),
        ("six_counts", "i1"),
        ("team_size", "i1"),
        ("two_dice", "?"),
        ("third_six_penalty", "?"),
        ("barriers_anywhere", "?"),
        ("mixed_barriers", "?"),
        ("entry_breaks_barrier", "?"),
        ("bounce", "?"),
        ("compulsory_capture", "?"),
        ("play_on", "?"),
        ("first_home_wins", "?"),
        ("help_partner", "?"),
        ("capture_partner", "?"),
    ],
    align=True,
)


def arrange(rules: Rules, steps: Mapping[int, Sequence[int]], turn: int) -> Position:
    """A position with each colour's pieces on these steps, and `turn` to throw."""
    position = _empty(rules)
    position["turn"] = position["mover"] = turn
    colours = sorted(steps)
    for colour, own in steps.items():
        position["team"][colour] = colours[colours.index(colour) % (len(steps) // rules.team_size)]
        position["playing"][colour] = True
        position["racing"][colour] = min(own) < position["goal"]
        for piece, step in enumerate(own, PIECES * colour):
            relocate(position, piece, step)
    return position


def opening(rules: Rules, colours: Sequence[int], turn: int) -> Position:
    steps = [START] * rules.pieces_out + [NEST] * (rules.pieces - rules.pieces_out)
    return arrange(rules, dict.fromkeys(colours, steps), turn)


def barrier_squares(words: Sequence[int], ring: int) -> tuple[int, ...]:
    """The squares, rising, that the words of a position's `barriers` stand for."""
    squares = set()
    for index, word in enumerate(words):
        while word:
            squares.add((_STRETCH * index + (word & -word).bit_length() - 1) % ring + 1)
            word &= word - 1
    return tuple(sorted(squares))


def _empty(rules: Rules) -> Position:
    position, board = np.zeros(1, POSITION)[0], BOARDS[rules.board]
    fields = rules.options() | {
        "barriers": 0,
        "steps": board.goal_step,
        "board": list(BOARDS).index(board.arms),
        "arms": board.arms,
        "last_ring": board.last_ring_step,
        "goal": board.goal_step,
        "six_counts": rules.six_counts if rules.dice == 1 else 6,
        "two_dice": rules.dice == 2,
        "barriers_anywhere": rules.barriers == "anywhere",
        "first_home_wins": rules.team_wins == "first_home",
        **dict.fromkeys(("earlier", "later", "team", "last_moved", "winner"), NOBODY),
    }
    for name in fields.keys() & position.dtype.names:
        position[name] = fields[name]
    return position


@kernel
def colour_of(piece: int) -> int:
    """``piece // PIECES``, which Numba would compile to something slower."""
    return piece >> 2


@kernel
def square_at(position: Position, colour: int, step: int) -> int:
    return int(SQUARE[position.board, colour, step])


@kernel
def step_at(position: Position, colour: int, square: int) -> int:
    return int(STEP[position.board, colour, square])


@kernel
def square_of(position: Position, piece: int) -> int:
    return int(np.int64(position.squares[piece]))


@kernel
def are_partners(position: Position, colour: int, other: int) -> bool:
    return bool(other != colour and position.team[other] == position.team[colour])


@kernel
def is_on_ring(position: Position, piece: int) -> bool:
    return bool(NEST < position.steps[piece] <= position.last_ring)


@kernel
def is_full(position: Position, square: int) -> bool:
    """Two pieces to a square at most."""
    return bool(position.later[square] != NOBODY)


@kernel
def is_barrier(position: Position, square: int) -> bool:
    """Two pieces of one colour on a ring square."""
    if not is_full(position, square) or square > LONGEST_RING:
        return False
    if colour_of(position.earlier[square]) != colour_of(position.later[square]):
        return bool(position.mixed_barriers)
    return bool(position.barriers_anywhere or SAFE[square])


@kernel
def barriers_ahead(position: Position, piece: int, count: int) -> int:
    """The barriers that a piece would pass in a walk of `count`. Bit 0 is the very next square."""
    passed = min(count - 1, position.last_ring - position.steps[piece])
    if passed <= 0:
        return 0
    word, bit = divmod(position.squares[piece], np.uint8(_STRETCH))
    return int(position.barriers[word] >> np.int64(bit) & ((1 << passed) - 1))


@kernel
def relocate(position: Position, piece: int, step: int) -> None:
    """Put a piece on a step that has room for it, asking no rule."""
    colour, left = colour_of(piece), square_of(position, piece)
    if left != NO_SQUARE:
        if is_barrier(position, left):
            _flip_barrier(position, left)
        if position.earlier[left] == piece:
            position.earlier[left] = position.later[left]
        position.later[left] = NOBODY
    position.nested[colour] += int(step == NEST) - int(position.steps[piece] == NEST)
    reached = square_at(position, colour, step)
    position.steps[piece], position.squares[piece] = step, reached
    if reached != NO_SQUARE:
        if position.earlier[reached] == NOBODY:
            position.earlier[reached] = piece
        else:
            position.later[reached] = piece
            if is_barrier(position, reached):
                _flip_barrier(position, reached)


@routine
def _flip_barrier(position: Position, square: int) -> None:
    """Note that the barrier on this square has just formed, or is about to open."""
    ring = ARM * position.arms
    for word in range(ring // _STRETCH + 1):
        bit = square - 1 - _STRETCH * word
        bit += ring * (bit < 0)
        position.barriers[word] ^= (bit < _WORD) << min(bit, _WORD)
