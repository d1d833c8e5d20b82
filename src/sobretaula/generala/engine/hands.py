"""Every set of up to five dice, numbered from the empty hand to the 252 full ones, the rolls.

Hands one die apart are linked. A mean over all throws, or a best of all keeps, is then one sweep
of the links, a die at a time.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from math import factorial, prod

import numpy as np

from sobretaula.core.checks import FACES
from sobretaula.generala.rules import DICE

HANDS = [hand for size in range(DICE + 1) for hand in combinations_with_replacement(FACES, size)]
ROLLS = [hand for hand in HANDS if len(hand) == DICE]
HAND_COUNT = len(HANDS)
ROLL_COUNT = len(ROLLS)
FIRST_ROLL = HAND_COUNT - ROLL_COUNT
EMPTY = 0

_NUMBER = {hand: number for number, hand in enumerate(HANDS)}


def hand_of(dice: Iterable[int]) -> int:
    return _NUMBER[tuple(sorted(dice))]


def _without(hand: tuple[int, ...], die: int) -> int:
    die = min(die, len(hand) - 1)
    return hand_of(hand[:die] + hand[die + 1 :])


def _chance(roll: tuple[int, ...]) -> float:
    orders = factorial(DICE) / prod(factorial(roll.count(face)) for face in FACES)
    return float(orders / len(FACES) ** DICE)


#: ``WITH[hand, face - 1]`` has one more die.
WITH = np.array([[hand_of((*hand, f)) for f in FACES] for hand in HANDS[:FIRST_ROLL]], np.uint16)
#: ``WITHOUT[hand, die]`` has one die less. A small hand repeats its last link.
WITHOUT = np.array([[_without(hand, die) for die in range(DICE)] for hand in HANDS], np.uint16)
#: The chance of each roll when all five dice are thrown.
CHANCE = np.array([_chance(roll) for roll in ROLLS])
