"""The house rules of Parxís."""

from dataclasses import dataclass
from typing import Literal

from sobretaula.core.errors import SetupError
from sobretaula.core.rules import HouseRules
from sobretaula.locales import Message


@dataclass(frozen=True)
class Rules(HouseRules):
    """The rulebook's game, unless told otherwise.

    >>> Rules(pieces=2, bounce=True).six_counts
    7
    """

    #: How many pieces each player has.
    pieces: Literal[1, 2, 3, 4] = 4
    #: How many of them begin on the start square.
    pieces_out: Literal[0, 1, 2] = 0
    #: What a 6 counts once the nest is empty.
    six_counts: Literal[6, 7, 12] = 7
    #: The third 6 in a row sends the piece last moved back to the nest.
    third_six_penalty: bool = True
    #: Where two pieces of one colour block the way.
    barriers: Literal["anywhere", "safe_squares"] = "anywhere"
    #: Two colours that share a square block it too.
    mixed_barriers: bool = False
    #: A piece leaving the nest captures out of a barrier on its start square.
    entry_breaks_barrier: bool = True
    #: A throw past the goal walks back the excess.
    bounce: bool = False
    #: A capture must be played when there is one.
    compulsory_capture: bool = False
    #: The others play on for places after the first is home.
    play_on: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.pieces_out > self.pieces:
            raise SetupError(
                Message("parxis.setup.too_many_out", out=self.pieces_out, pieces=self.pieces)
            )
