"""What the network is told about each colour: a few dozen of its `inputs` that are on."""

import numpy as np

from sobretaula.parxis.board import ARM, NEST, START
from sobretaula.parxis.engine import inputs
from sobretaula.parxis.engine.inputs import BANDS, EIGHTHS, QUARTERS, Signals
from sobretaula.parxis.engine.shots import LONGEST_THROW, hitting_throws, is_exposed, sixths
from sobretaula.parxis.kernel import kernel, routine
from sobretaula.parxis.position import (
    NOBODY,
    PIECES,
    Position,
    are_partners,
    barriers_ahead,
    colour_of,
    is_barrier,
    is_on_ring,
    square_of,
    step_at,
)
from sobretaula.parxis.turn import STREAK_ALLOWED, forfeited

#: A hunter with fewer ring steps than this beyond its prey will soon turn off.
_LONG_CHASE = 8
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(2**PIECES)])


@kernel
def describe(position: Position, signals: Signals) -> None:
    """Fill in the signals of a position in which a throw is due."""
    for colour in range(position.arms):
        signals.count[colour] = 0
        if position.playing[colour]:
            _describe_neighbours(position, signals, colour)
            _describe_rules(position, signals, colour)
            _describe_pieces(position, signals, colour)
            if position.team_size > 1:
                _describe_team(position, signals, colour)
    for prey in range(position.arms * PIECES):
        if is_on_ring(position, prey):
            _describe_hunt(position, signals, prey)


@kernel
def _signal(signals: Signals, colour: int, index: int, strength: float) -> None:
    count = signals.count[colour]
    signals.input[colour, count] = index
    signals.strength[colour, count] = strength
    signals.count[colour] = count + 1


@kernel
def _describe_neighbours(position: Position, signals: Signals, colour: int) -> None:
    """As on the usual board: this colour, the next, any across the board, and the previous."""
    present = waiting = players = nearest = furthest = 0
    for offset in range(position.arms):
        other = colour + offset - (position.arms if colour + offset >= position.arms else 0)
        side = 3 if offset == position.arms - 1 else min(offset, 2)
        if position.playing[other]:
            present |= 1 << side
            players, nearest, furthest = players + 1, nearest or offset, offset
        if other == position.turn:
            waiting = side
    _signal(signals, colour, inputs.NEIGHBOURS + present * inputs.USUAL_ARMS + waiting, 1.0)
    if position.board:
        table = (position.board - 1) * inputs.ARM_COUNTS + players
        _signal(signals, colour, inputs.LARGE_TABLE + table, 1.0)
        _signal(signals, colour, inputs.LARGE_GAPS + 2 * nearest, 1.0)
        _signal(signals, colour, inputs.LARGE_GAPS + 2 * (position.arms - furthest) + 1, 1.0)


@kernel
def _describe_rules(position: Position, signals: Signals, colour: int) -> None:
    unusual = (
        position.six_counts == 6 and not position.two_dice,
        position.six_counts == 12,
        not position.third_six_penalty,
        not position.barriers_anywhere,
        position.mixed_barriers,
        not position.entry_breaks_barrier,
        position.bounce,
        position.compulsory_capture,
    )
    for rule in range(inputs.HOUSE_RULES):
        if unusual[rule]:
            _signal(signals, colour, inputs.HOUSE_RULE + rule, 1.0)
    if colour == position.mover and position.streak and position.third_six_penalty:
        index = position.streak - 1
        if position.streak == STREAK_ALLOWED and forfeited(position) != NOBODY:
            index = STREAK_ALLOWED + _part(position, position.last_moved, EIGHTHS)
        _signal(signals, colour, inputs.STREAK + index, 1.0)


@kernel
def _describe_team(position: Position, signals: Signals, colour: int) -> None:
    options = 4 * position.first_home_wins + 2 * position.help_partner + position.capture_partner
    _signal(signals, colour, inputs.TEAM + 8 * (position.team_size - 2) + options, 1.0)
    home = 0
    for other in range(position.arms):
        home += are_partners(position, colour, other) and not position.racing[other]
    index = 4 * home + 2 * position.help_partner + position.racing[colour]
    _signal(signals, colour, inputs.TEAM_HOME + index, 1.0)


@routine
def _describe_pieces(position: Position, signals: Signals, colour: int) -> None:
    nested = position.nested[colour]
    progress = home = mobile = 0
    for piece in range(PIECES * colour, PIECES * (colour + 1)):
        progress += position.steps[piece]
        home += position.steps[piece] == position.goal
    phase = 0 if nested else 2 if home == PIECES - 1 else 1
    for piece in range(PIECES * colour, PIECES * (colour + 1)):
        if NEST < position.steps[piece] < position.goal:
            _describe_step(position, signals, piece, phase)
        if is_on_ring(position, piece):
            mobile += not _describe_way(position, signals, piece)
    _signal(signals, colour, inputs.TALLY + nested * (PIECES + 1) + home, 1.0)
    _signal(signals, colour, inputs.MOBILE + 2 * mobile + (nested > 0), 1.0)
    knots = progress * inputs.USUAL_GOAL / (position.goal * inputs.KNOT)
    _share(signals, colour, inputs.PROGRESS, knots)
    if position.board:
        _share(signals, colour, inputs.LARGE_PROGRESS + (position.board - 1) * inputs.KNOTS, knots)


@kernel
def _share(signals: Signals, colour: int, first: int, knots: float) -> None:
    knot = int(knots)
    _signal(signals, colour, first + knot, knot + 1 - knots)
    _signal(signals, colour, first + knot + 1, knots - knot)


@kernel
def _describe_step(position: Position, signals: Signals, piece: int, phase: int) -> None:
    colour, step = colour_of(piece), int(position.steps[piece])
    if position.board:
        group = (position.board - 1) * inputs.PHASES + phase
        arm = group * inputs.ARM_COUNTS + (step - START) // ARM
        _signal(signals, colour, inputs.LARGE_ARM + arm, 1.0)
        step -= ARM * min(max((step - START) // ARM - 1, 0), position.arms - inputs.USUAL_ARMS)
    _signal(signals, colour, inputs.PIECE + phase * inputs.USUAL_STEPS + step, 1.0)
    if is_barrier(position, square_of(position, piece)):
        _signal(signals, colour, inputs.BARRIER + step, 0.5)


@kernel
def _describe_way(position: Position, signals: Signals, piece: int) -> bool:
    """Tell of the nearest barrier in sight, and say whether there is one."""
    colour, step = colour_of(piece), position.steps[piece]
    ahead = barriers_ahead(position, piece, inputs.SIGHT + 1)
    if not ahead:
        return False
    gap = 0
    while not ahead >> gap & 1:
        gap += 1
    own = False
    for other in range(PIECES * colour, PIECES * (colour + 1)):
        own |= position.steps[other] == step + gap + 1
    _signal(signals, colour, inputs.BARRED + 2 * gap + own, 1.0)
    return True


@routine
def _describe_hunt(position: Position, signals: Signals, prey: int) -> None:
    hunted, square = colour_of(prey), square_of(position, prey)
    shelter = inputs.EXPOSED if is_exposed(position, square) else inputs.SHELTERED
    if is_barrier(position, square):
        shelter = inputs.BARRING
    quarter = _part(position, prey, QUARTERS)
    spared = 1.0
    for colour in range(position.arms):
        step = step_at(position, colour, square)
        near = _hunters_near(position, colour, step)
        if not near or colour == hunted or not position.racing[colour]:
            continue
        is_partner = are_partners(position, colour, hunted)
        if is_partner and not (position.capture_partner and shelter == inputs.EXPOSED):
            continue
        chase = (shelter * QUARTERS + quarter) * 2 + (step + _LONG_CHASE <= position.last_ring)
        to_prey, to_hunter = inputs.HUNTED + chase * BANDS, inputs.HUNTING + chase * BANDS
        if is_partner:
            to_prey = inputs.PARTNER_BEHIND + quarter * BANDS
            to_hunter = inputs.PARTNER_AHEAD + quarter * BANDS
        throws, is_prey = 0, not is_partner and (shelter == inputs.EXPOSED or step == START)
        while near:
            hunter, near = PIECES * colour + _LOWEST_BIT[near], near & (near - 1)
            behind = position.steps[hunter]
            distance = step - max(behind, START)
            band = inputs.NEST_BAND[distance] if behind == NEST else inputs.BAND[distance]
            _signal(signals, hunted, to_prey + band, 1.0)
            _signal(signals, colour, to_hunter + band, 1.0)
            if is_prey & (distance <= LONGEST_THROW):
                throws |= hitting_throws(position, hunter, prey)
        if throws:
            hits = sixths(position, throws)
            spared *= 1 - hits / 6
            _signal(signals, colour, inputs.SHOT + 2 * quarter + (colour == position.mover), hits)
    if spared < 1:
        index = inputs.RISK + 2 * _part(position, prey, EIGHTHS) + (hunted == position.mover)
        _signal(signals, hunted, index, 6 * (1 - spared))


@kernel
def _hunters_near(position: Position, colour: int, step: int) -> int:
    """A bit for each of a colour's pieces within reach of a step. Its nest counts once."""
    near = nested = 0
    for n in range(PIECES):
        behind = position.steps[PIECES * colour + n]
        distance = step - max(behind, START)
        near |= ((distance >= 0) & (distance < inputs.REACH)) << n
        nested |= (behind == NEST) << n
    return near & ~(nested & (nested - 1))


@kernel
def _part(position: Position, piece: int, parts: int) -> int:
    """Which of so many equal parts of the ring a piece has come to."""
    return int((position.steps[piece] - START) * parts // position.last_ring)
