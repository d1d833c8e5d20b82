"""A position with its legal moves, as plain bytes: what a `State` holds.

Numba takes bytes several times faster than a NumPy record, and so each throw or move is one
cheap call. A snapshot is never changed once it has been given out.
"""

import struct
from typing import Any, TypeAlias

import numpy as np

from sobretaula.core.jit import compiled
from sobretaula.parxis import turn
from sobretaula.parxis.board import NEST
from sobretaula.parxis.kernel import routine
from sobretaula.parxis.moves import (
    CHOICES,
    aim_of,
    count_of,
    face_played,
    is_move,
    piece_of,
    target_of,
    victim,
)
from sobretaula.parxis.position import (
    NOBODY,
    PIECES,
    POSITION,
    Position,
    barrier_squares,
    colour_of,
)
from sobretaula.parxis.walks import WALK, Walk, unpack_walk

Snapshot: TypeAlias = bytearray
_SNAPSHOT = np.dtype(
    [
        ("walks", WALK, CHOICES),
        ("choices", "u1", CHOICES),
        # Where each of the mover's pieces would try to go with the larger die, or the bonus.
        ("aims", "u1", PIECES),
        ("count", "u1"),
        ("thrown", "u1", 2),
        ("position", POSITION),
    ],
    align=True,
)


def _offset(dtype: Any, name: str) -> int:
    return int(dtype.fields[name][1])


_CHOICES, _AIMS, _THROWN, _POSITION = (
    _offset(_SNAPSHOT, name) for name in ("choices", "aims", "thrown", "position")
)
#: ``snapshot[COUNT]`` is the number of legal moves.
COUNT = _offset(_SNAPSHOT, "count")
#: Likewise these fields of the position. Bytes are much quicker to read than a NumPy record.
TURN, MOVER, DIE, OTHER_DIE, BONUS, STREAK, _STEPS, _BARRIERS = (
    _POSITION + _offset(POSITION, name)
    for name in ("turn", "mover", "die", "other_die", "bonus", "streak", "steps", "barriers")
)
_PACKED_STEPS = struct.Struct(f"{POSITION['steps'].shape[0]}h")
_PACKED_BARRIERS = struct.Struct(f"{POSITION['barriers'].shape[0]}q")
_PACKED_WALKS = [struct.Struct(f"{WALK.itemsize}s" * count) for count in range(CHOICES + 1)]


def of_position(position: Position, thrown_from: Snapshot | None = None) -> Snapshot:
    """`thrown_from` is the snapshot whose throw is still being played."""
    snapshot = bytearray(thrown_from or _SNAPSHOT.itemsize)
    snapshot[_POSITION:] = position.tobytes()
    _list_moves(np.frombuffer(snapshot, _SNAPSHOT)[0])
    return snapshot


def position_in(snapshot: Snapshot) -> Position:
    """A copy of its position, which is free to be changed."""
    return np.frombuffer(snapshot[_POSITION:], POSITION)[0]


def walks_in(snapshot: Snapshot) -> tuple[Walk, ...]:
    return tuple(map(unpack_walk, _PACKED_WALKS[snapshot[COUNT]].unpack_from(snapshot)))


def choices_in(snapshot: Snapshot) -> list[int]:
    """The generator's choice for each of its walks."""
    return list(snapshot[_CHOICES : _CHOICES + snapshot[COUNT]])


def aims_in(snapshot: Snapshot) -> bytearray:
    return snapshot[_AIMS : _AIMS + PIECES]


def steps_in(snapshot: Snapshot) -> tuple[int, ...]:
    return _PACKED_STEPS.unpack_from(snapshot, _STEPS)


def barriers_in(snapshot: Snapshot, ring: int) -> tuple[int, ...]:
    words = _PACKED_BARRIERS.unpack_from(snapshot, _BARRIERS)
    return barrier_squares(words, ring) if any(words) else ()


def thrown_in(snapshot: Snapshot) -> tuple[int, ...]:
    """The faces of the throw that is being played."""
    return tuple(filter(None, snapshot[_THROWN : _THROWN + 2])) if snapshot[COUNT] else ()


def after_throw(snapshot: Snapshot, die: int, other_die: int = 0) -> Snapshot:
    after = snapshot.copy()
    _throw(after, die, other_die)
    return after


def after_move(snapshot: Snapshot, index: int) -> tuple[Snapshot, bool]:
    """After the move at that index of its walks; and whether that brought its colour home."""
    after = snapshot.copy()
    return after, _play(after, index)


@compiled(no_cfunc_wrapper=True)
def _throw(snapshot: Snapshot, die: int, other_die: int) -> None:
    record = np.frombuffer(snapshot, _SNAPSHOT)[0]
    record.thrown[0], record.thrown[1] = die, other_die
    turn.throw(record.position, die, other_die)
    _list_moves(record)


@compiled(no_cfunc_wrapper=True)
def _play(snapshot: Snapshot, index: int) -> bool:
    record = np.frombuffer(snapshot, _SNAPSHOT)[0]
    position, mover = record.position, record.position.mover
    turn.play_unchecked(position, record.choices[index])
    position.winner = NOBODY
    _list_moves(record)
    return not position.racing[mover]


@routine
def _list_moves(record: Any) -> None:
    position, count = record.position, 0
    for choice in range(CHOICES):
        if is_move(position, choice):
            walk, face = record.walks[count], face_played(position, choice)
            origin, target = position.steps[piece_of(position, choice)], target_of(position, choice)
            walk.arms, walk.colour = position.arms, position.mover
            walk.origin, walk.target = origin, target
            walk.length = position.bonus + count_of(position, position.mover, face)
            walk.die, walk.other_die = face, 0
            if origin == NEST:
                walk.length = 1
                if face == position.die + position.other_die:
                    walk.die, walk.other_die = position.die, position.other_die
            walk.captured = colour_of(victim(position, position.mover, target))
            record.choices[count] = choice
            count += 1
    record.count = count
    for n in range(PIECES):
        record.aims[n] = aim_of(position, n)
