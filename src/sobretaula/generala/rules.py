"""The house rules of Generala."""

from dataclasses import dataclass
from typing import Literal

from sobretaula.core.rules import HouseRules

DICE = 5
THROWS = 3

NUMBERS = ("ones", "twos", "threes", "fours", "fives", "sixes")
BOXES = (*NUMBERS, "straight", "full", "poker", "generala", "double")


@dataclass(frozen=True)
class Rules(HouseRules):
    """What a table agrees before playing.

    >>> Rules(double=False).boxes[-1]
    'generala'
    """

    #: What the generala box is worth. The double is always twice this.
    generala_points: Literal[50, 60] = 50
    #: Whether the sheet has the double box.
    double: bool = True
    #: Whether five alike, served, ends the game. Otherwise it earns extra points.
    served_generala_wins: bool = True
    #: Whether 3-4-5-6-1 is a straight.
    ace_straight: bool = True
    #: Whether every throw of all five dice is served, and not only a turn's first.
    rethrow_all_is_served: bool = False
    #: Whether five alike may fill the poker box.
    five_alike_as_poker: bool = False
    #: Whether boxes are filled from top to bottom (generala obligada).
    in_order: bool = False
    #: Whether a second ace stands for the 2, which makes 1-1-3-4-5 a straight.
    ace_as_two: bool = False
    #: Whether the generala can be crossed out only once the double is filled.
    double_crossed_first: bool = False

    @property
    def boxes(self) -> tuple[str, ...]:
        """The boxes of a sheet, from the top."""
        return BOXES if self.double else BOXES[:-1]

    @property
    def double_guards_generala(self) -> bool:
        """Whether `double_crossed_first` has any effect: in order, the generala comes first."""
        return self.double_crossed_first and self.double and not self.in_order
