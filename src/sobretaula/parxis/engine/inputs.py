"""The list of the network's inputs. None depends on the size of the board.

A piece's step is told as on the usual board, whose second arm stands for all the middle arms of a
larger one. The inputs after `USUAL_INPUTS` are off at the usual table.
"""

from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np

from sobretaula.parxis.board import BOARDS, USUAL_BOARD
from sobretaula.parxis.position import MOST_COLOURS, PIECES
from sobretaula.parxis.turn import STREAK_ALLOWED

USUAL_ARMS, USUAL_GOAL = USUAL_BOARD.arms, USUAL_BOARD.goal_step
USUAL_STEPS = USUAL_GOAL + 1

# How near a hunter is to its prey, in bands: exact within a throw and at the bonus of 20, coarse
# between. A hunter in the nest has bands of its own, counted from its start square.
REACH = 28
BAND = np.digitize(np.arange(REACH), (1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 20, 21))
NEST_BAND = BAND[-1] + 1 + np.digitize(np.arange(REACH), (1, 5, 8, 15))
BANDS = int(NEST_BAND[-1]) + 1
EXPOSED, SHELTERED, BARRING = range(3)
QUARTERS, EIGHTHS = 4, 8
#: How far ahead a piece sees a barrier.
SIGHT = 10
#: Progress is shared between the two nearest knots, which are so many steps apart.
KNOT = 24
KNOTS = PIECES * USUAL_GOAL // KNOT + 2
HOUSE_RULES = 8
#: A colour has pieces in the nest, has none there, or has one piece left.
PHASES = 3
#: The most arms that a route touches, and the most colours, counting from 0.
ARM_COUNTS = MOST_COLOURS + 1

_CHASES = BANDS * 3 * QUARTERS * 2
_LARGE_BOARDS = len(BOARDS) - 1
_TEAM_SIZES = 3

# Where each group of inputs begins.
(
    NEIGHBOURS,  # which colours are playing, and how many of them throw first
    HOUSE_RULE,  # each rule that is not the usual one
    STREAK,  # sixes or doubles just thrown, and what a third would cost
    TALLY,  # pieces in the nest and in the goal
    PROGRESS,  # the sum of all steps
    PIECE,  # a piece's step, by phase
    BARRIER,  # the step of a piece in a barrier
    BARRED,  # how far a piece is from the next barrier, its own or not
    MOBILE,  # how many ring pieces see no barrier
    HUNTED,  # an enemy behind: how near, and the prey's shelter and progress
    HUNTING,  # the same, told to the hunter
    RISK,  # the chance that a piece is hit by the next throw of each enemy
    SHOT,  # the chance of hitting a piece with the next throw
    LARGE_TABLE,  # a larger board, and how many play on it
    LARGE_GAPS,  # how many arms away the next colour is, and the previous one
    LARGE_PROGRESS,  # `PROGRESS` again, for each larger board
    LARGE_ARM,  # the arm that a piece has come to, by phase
    TEAM,  # the size of the teams, and the options for partners
    TEAM_HOME,  # how many partners are home, and whether they help
    PARTNER_BEHIND,  # a partner who might have to capture an exposed piece
    PARTNER_AHEAD,  # the same, told to that partner
    INPUTS,
) = accumulate(
    (
        2**USUAL_ARMS * USUAL_ARMS,
        HOUSE_RULES,
        STREAK_ALLOWED + EIGHTHS,
        (PIECES + 1) ** 2,
        KNOTS,
        PHASES * USUAL_STEPS,
        USUAL_STEPS,
        2 * SIGHT,
        2 * (PIECES + 1),
        _CHASES,
        _CHASES,
        2 * EIGHTHS,
        2 * QUARTERS,
        _LARGE_BOARDS * ARM_COUNTS,
        2 * MOST_COLOURS,
        _LARGE_BOARDS * KNOTS,
        _LARGE_BOARDS * PHASES * ARM_COUNTS,
        _TEAM_SIZES * 2**3,
        (_TEAM_SIZES + 1) * 2**2,
        BANDS * QUARTERS,
        BANDS * QUARTERS,
    ),
    initial=0,
)
USUAL_INPUTS = LARGE_TABLE

# Each of 4 pieces can hunt, be hunted by and have a shot at each of 28 others.
_MOST_ON = 384
#: A record of `SIGNALS`: the inputs that are on for each colour, and how strongly.
Signals: TypeAlias = Any
SIGNALS = np.dtype(
    [
        ("count", "u4", MOST_COLOURS),
        ("input", "u4", (MOST_COLOURS, _MOST_ON)),
        ("strength", "f4", (MOST_COLOURS, _MOST_ON)),
    ],
    align=True,
)
