"""What five dice are worth in each box."""

from collections.abc import Sequence

from sobretaula.generala.rules import DICE, NUMBERS, Rules

_STRAIGHTS = ({1, 2, 3, 4, 5}, {2, 3, 4, 5, 6})
_ACE_STRAIGHT = {3, 4, 5, 6, 1}
_TWO_ACES_STRAIGHT = [1, 1, 3, 4, 5]
_POINTS = {"straight": 20, "full": 30, "poker": 40}
_SERVED_EXTRA = {"straight": 5, "full": 5, "poker": 5, "generala": 10, "double": 20}


def points(box: str, dice: Sequence[int], served: bool, rules: Rules) -> int:
    """What the dice score in a box. That a double needs a generala is the sheet's concern.

    >>> points("straight", [6, 1, 5, 3, 4], True, Rules())
    25
    """
    if box in NUMBERS:
        face = NUMBERS.index(box) + 1
        return face * dice.count(face)
    return pattern_points(box, served, rules) if fits(box, dice, rules) else 0


def fits(box: str, dice: Sequence[int], rules: Rules) -> bool:
    """Whether the dice show the pattern of a box below the numbers."""
    faces = set(dice)
    if box == "straight":
        return (
            faces in _STRAIGHTS
            or (rules.ace_straight and faces == _ACE_STRAIGHT)
            or (rules.ace_as_two and sorted(dice) == _TWO_ACES_STRAIGHT)
        )
    if box == "full":
        return len(faces) == 2 and dice.count(dice[0]) in (2, 3)
    if box == "poker":
        four_and_one = len(faces) == 2 and dice.count(dice[0]) in (1, 4)
        return four_and_one or (rules.five_alike_as_poker and five_alike(dice))
    return five_alike(dice)


def possible_points(box: str, rules: Rules) -> tuple[int, ...]:
    """All that dice can be worth in a box, from least to most.

    >>> possible_points("full", Rules())
    (0, 30, 35)
    """
    if box in NUMBERS:
        return tuple(count * (NUMBERS.index(box) + 1) for count in range(DICE + 1))
    return 0, pattern_points(box, False, rules), pattern_points(box, True, rules)


def pattern_points(box: str, served: bool, rules: Rules) -> int:
    made = _POINTS.get(box) or rules.generala_points * (2 if box == "double" else 1)
    return made + _SERVED_EXTRA[box] * served


def five_alike(dice: Sequence[int]) -> bool:
    return dice.count(dice[0]) == DICE


def wins_outright(dice: Sequence[int], served: bool, rules: Rules) -> bool:
    return rules.served_generala_wins and served and five_alike(dice)


def is_served(throws: int, kept: int, rules: Rules) -> bool:
    """Whether the dice are served after `throws` throws, the last with `kept` dice set aside."""
    return throws == 1 or (rules.rethrow_all_is_served and kept == 0)
