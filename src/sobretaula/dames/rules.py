"""The house rules of Dames, and the three presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, Any, Literal, Self, TypeAlias

from sobretaula.core.rules import HouseRules, with_preset
from sobretaula.dames import flags
from sobretaula.dames.flags import MAX_QUIET_MOVES

Colour: TypeAlias = Literal["black", "red", "white"]

_FLAGS = {
    "stops_behind": flags.LONG_QUEEN,
    "flying": flags.LONG_QUEEN | flags.FLYING_QUEEN,
    "queen_first": flags.QUEEN_FIRST | flags.MOST_PIECES,
    "most_then_queen": flags.MOST_PIECES | flags.THEN_QUEEN,
    "most_then_quality": flags.MOST_PIECES | flags.THEN_QUALITY,
    "count": flags.BLOCKED_COUNTS,
    "optional": flags.OPTIONAL,
    "huff": flags.HUFFING,
}


@dataclass(frozen=True)
class Rules(HouseRules):
    """The traditional rules, unless told otherwise.

    >>> Rules.preset("spanish", forzosa=False).queen
    'flying'
    """

    board: Literal["english", "spanish"] = "english"
    queen: Literal["stops_behind", "flying", "short"] = "stops_behind"
    precedence: Literal["queen_first", "most_then_queen", "most_then_quality", "free"] = (
        "queen_first"
    )
    blocked: Literal["loses", "count"] = "loses"
    optional_when_threatened: bool = False
    few_pieces_draw: bool = True
    quiet_moves: Annotated[int, range(1, MAX_QUIET_MOVES + 1)] = 40
    forzosa: bool = False
    automatic_draws: bool = True
    capture: Literal["compulsory", "optional", "huff"] = "compulsory"

    @classmethod
    def preset(cls, name: str, **options: Any) -> Self:
        """The rules "traditional", "spanish" or "english", with any options changed."""
        return cls.from_options({**options, "preset": name})

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> Self:
        return super().from_options(with_preset(options, PRESETS, "traditional"))

    @property
    def colours(self) -> tuple[Colour, Colour]:
        """The colour of each seat."""
        if self.board == "spanish":
            return "white", "black"
        return "black", "white" if self.queen == "short" else "red"

    @cached_property
    def flags(self) -> int:
        """These rules as compiled code reads them."""
        worded = self.queen, self.precedence, self.blocked, self.capture
        return (
            sum(_FLAGS.get(value, 0) for value in worded)
            | flags.OPTIONAL_WHEN_THREATENED * self.optional_when_threatened
            | flags.FEW_PIECES_DRAW * self.few_pieces_draw
            | flags.FORZOSA * self.forzosa
            | flags.AUTOMATIC_DRAWS * self.automatic_draws
            | 2 * int(self.quiet_moves) << flags.QUIET_PLIES_SHIFT
        )


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "traditional": Rules(),
        "spanish": Rules(
            board="spanish",
            queen="flying",
            precedence="most_then_quality",
            few_pieces_draw=False,
            quiet_moves=20,
            forzosa=True,
        ),
        "english": Rules(queen="short", precedence="free", few_pieces_draw=False),
    }
)
