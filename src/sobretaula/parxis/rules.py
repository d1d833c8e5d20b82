"""The house rules of Parxís."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal, Self

from sobretaula.core.errors import SetupError
from sobretaula.core.rules import HouseRules, with_preset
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
    #: How many colours the board has.
    board: Literal[4, 6, 8] = 4
    #: With two, each die is a move of its own, and a double takes the place of a 6.
    dice: Literal[1, 2] = 1
    #: How many players win or lose together. Without teams, the rest have no effect.
    team_size: Literal[1, 2, 3, 4] = 1
    #: A team wins when all its pieces are home, or when one partner's are.
    team_wins: Literal["all_home", "first_home"] = "all_home"
    #: A player who is home plays a partner's pieces.
    help_partner: bool = True
    #: A partner's piece is captured like any other.
    capture_partner: bool = True
    #: The face that brings a piece out of the nest.
    enter_on: Literal[5, 6] = 5

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.pieces_out > self.pieces:
            raise SetupError(
                Message("parxis.setup.too_many_out", out=self.pieces_out, pieces=self.pieces)
            )

    @classmethod
    def preset(cls, name: str, **options: Any) -> Self:
        """The rules "classic", "pairs" or "quick", with any options changed.

        >>> Rules.preset("pairs", board=6) == Rules(team_size=2, board=6)
        True
        """
        return cls.from_options({**options, "preset": name})

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> Self:
        return super().from_options(with_preset(options, PRESETS, "classic"))


#: ``python -m benchmarks.parxis.length --search`` is the simulation that chose "quick".
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": Rules(),
        "pairs": Rules(team_size=2),
        "quick": Rules(dice=2, pieces=2, pieces_out=2),
    }
)
