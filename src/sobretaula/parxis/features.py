"""What the network is told about each colour: a few dozen inputs that are on, out of many."""

from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np

from sobretaula.parxis.board import GOAL, LAST_RING, NEST, START, STEP, STEPS
from sobretaula.parxis.position import (
    COLOUR_COUNT,
    NOBODY,
    PIECES,
    Position,
    barriers_ahead,
    colour_of,
    is_barrier,
    kernel,
    square_of,
)
from sobretaula.parxis.threats import hitting_face, is_exposed, is_on_ring
from sobretaula.parxis.turn import SIXES_ALLOWED, forfeited

# How near a hunter is to its prey, in bands: exact within a throw and at the bonus of 20, coarse
# between. A hunter in the nest has bands of its own, counted from its start square.
_REACH = 28
_BAND = np.digitize(np.arange(_REACH), (1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 20, 21))
_NEST_BAND = _BAND[-1] + 1 + np.digitize(np.arange(_REACH), (1, 5, 8, 15))
_BANDS = int(_NEST_BAND[-1]) + 1
_EXPOSED, _SHELTERED, _BARRING = range(3)
_QUARTERS, _EIGHTHS = 4, 8
_CHASES = _BANDS * 3 * _QUARTERS * 2
_LONG_CHASE = 8
_SIGHT = 10
_KNOT = 24
_RULES = 8

# Where each group of inputs begins.
(
    _COMPANY,  # which colours are playing, and how many of them throw first
    _HOUSE_RULE,  # each rule that is not the usual one
    _SIXES,  # sixes just thrown, and what a third would cost
    _TALLY,  # pieces in the nest and in the goal
    _PROGRESS,  # the sum of all steps, shared between the two nearest knots
    _PIECE,  # a piece's step: with others in the nest, without, or as the last one
    _BARRIER,  # the step of a piece in a barrier
    _BARRED,  # how far a piece is from the next barrier, its own or not
    _MOBILE,  # how many ring pieces see no barrier
    _HUNTED,  # an enemy behind: how near, and the prey's shelter and progress
    _HUNTING,  # the same, told to the hunter
    _RISK,  # the chance that a piece is hit by the next throw of each enemy
    _SHOT,  # the chance of hitting a piece with the next throw
    INPUTS,
) = accumulate(
    (
        2**COLOUR_COUNT * COLOUR_COUNT,
        _RULES,
        SIXES_ALLOWED + _EIGHTHS,
        (PIECES + 1) ** 2,
        PIECES * GOAL // _KNOT + 2,
        3 * STEPS,
        STEPS,
        2 * _SIGHT,
        2 * (PIECES + 1),
        _CHASES,
        _CHASES,
        2 * _EIGHTHS,
        2 * _QUARTERS,
    ),
    initial=0,
)

# Each of 4 pieces can hunt, be hunted by and have a shot at each of 12 enemies.
MOST_ON = 192
#: A record of `SIGNALS`: the inputs that are on for each colour, and how strongly.
Signals: TypeAlias = Any
SIGNALS = np.dtype(
    [
        ("count", "u4", COLOUR_COUNT),
        ("input", "u4", (COLOUR_COUNT, MOST_ON)),
        ("strength", "f4", (COLOUR_COUNT, MOST_ON)),
    ],
    align=True,
)


@kernel
def describe(position: Position, signals: Signals) -> None:
    """Fill in the signals of a position in which a throw is due."""
    for colour in range(COLOUR_COUNT):
        signals.count[colour] = 0
        if position.playing[colour]:
            _describe_table(position, signals, colour)
            _describe_pieces(position, signals, colour)
    for prey in range(COLOUR_COUNT * PIECES):
        if is_on_ring(position, prey):
            _describe_hunt(position, signals, prey)


@kernel
def _signal(signals: Signals, colour: int, index: int, strength: float) -> None:
    count = signals.count[colour]
    signals.input[colour, count] = index
    signals.strength[colour, count] = strength
    signals.count[colour] = count + 1


@kernel
def _describe_table(position: Position, signals: Signals, colour: int) -> None:
    company = waiting = 0
    for offset in range(COLOUR_COUNT):
        other = (colour + offset) % COLOUR_COUNT
        company |= position.playing[other] << offset
        if other == position.turn:
            waiting = offset
    _signal(signals, colour, _COMPANY + company * COLOUR_COUNT + waiting, 1.0)
    unusual = (
        position.six_counts == 6,
        position.six_counts == 12,
        not position.third_six_penalty,
        not position.barriers_anywhere,
        position.mixed_barriers,
        not position.entry_breaks_barrier,
        position.bounce,
        position.compulsory_capture,
    )
    for rule in range(_RULES):
        if unusual[rule]:
            _signal(signals, colour, _HOUSE_RULE + rule, 1.0)
    if colour == position.turn and position.sixes and position.third_six_penalty:
        index = position.sixes - 1
        if position.sixes == SIXES_ALLOWED and forfeited(position) != NOBODY:
            index = SIXES_ALLOWED + _part(position, position.last_moved, _EIGHTHS)
        _signal(signals, colour, _SIXES + index, 1.0)


@kernel
def _describe_pieces(position: Position, signals: Signals, colour: int) -> None:
    nested = position.nested[colour]
    progress = home = mobile = 0
    for piece in range(PIECES * colour, PIECES * (colour + 1)):
        progress += position.steps[piece]
        home += position.steps[piece] == GOAL
    phase = 0 if nested else 2 if home == PIECES - 1 else 1
    for piece in range(PIECES * colour, PIECES * (colour + 1)):
        step = position.steps[piece]
        if NEST < step < GOAL:
            _signal(signals, colour, _PIECE + phase * STEPS + step, 1.0)
        if is_barrier(position, square_of(position, piece)):
            _signal(signals, colour, _BARRIER + step, 0.5)
        if is_on_ring(position, piece):
            mobile += not _describe_way(position, signals, piece)
    _signal(signals, colour, _TALLY + nested * (PIECES + 1) + home, 1.0)
    _signal(signals, colour, _MOBILE + 2 * mobile + (nested > 0), 1.0)
    beyond = progress % _KNOT / _KNOT
    _signal(signals, colour, _PROGRESS + progress // _KNOT, 1 - beyond)
    _signal(signals, colour, _PROGRESS + progress // _KNOT + 1, beyond)


@kernel
def _describe_way(position: Position, signals: Signals, piece: int) -> bool:
    """Tell of the nearest barrier in sight, and say whether there is one."""
    colour, step = colour_of(piece), position.steps[piece]
    ahead = barriers_ahead(position, colour, step, _SIGHT + 1)
    if not ahead:
        return False
    gap = 0
    while not ahead >> gap & 1:
        gap += 1
    own = False
    for other in range(PIECES * colour, PIECES * (colour + 1)):
        own |= position.steps[other] == step + gap + 1
    _signal(signals, colour, _BARRED + 2 * gap + own, 1.0)
    return True


@kernel
def _describe_hunt(position: Position, signals: Signals, prey: int) -> None:
    hunted, square = colour_of(prey), square_of(position, prey)
    shelter = _EXPOSED if is_exposed(position, prey) else _SHELTERED
    if is_barrier(position, square):
        shelter = _BARRING
    quarter = _part(position, prey, _QUARTERS)
    spared = 1.0
    for colour in range(COLOUR_COUNT):
        step = STEP[colour, square]
        if colour == hunted or step == NEST or not position.playing[colour]:
            continue
        chase = (shelter * _QUARTERS + quarter) * 2 + (step + _LONG_CHASE <= LAST_RING)
        faces, nest_told = 0, False
        for hunter in range(PIECES * colour, PIECES * (colour + 1)):
            behind = position.steps[hunter]
            distance = step - max(behind, START)
            if not 0 <= distance < _REACH or (behind == NEST and nest_told):
                continue
            nest_told |= behind == NEST
            band = _NEST_BAND[distance] if behind == NEST else _BAND[distance]
            _signal(signals, hunted, _HUNTED + chase * _BANDS + band, 1.0)
            _signal(signals, colour, _HUNTING + chase * _BANDS + band, 1.0)
            if shelter == _EXPOSED or step == START:
                faces |= 1 << hitting_face(position, hunter, prey)
        hits = 0
        for face in range(1, 7):
            hits += faces >> face & 1
        if hits:
            spared *= 1 - hits / 6
            _signal(signals, colour, _SHOT + 2 * quarter + (colour == position.turn), hits)
    if spared < 1:
        index = _RISK + 2 * _part(position, prey, _EIGHTHS) + (hunted == position.turn)
        _signal(signals, hunted, index, 6 * (1 - spared))


@kernel
def _part(position: Position, piece: int, parts: int) -> int:
    """Which of so many equal parts of the ring a piece has come to."""
    return int((position.steps[piece] - START) * parts // LAST_RING)
