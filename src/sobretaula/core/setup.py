"""What a game is told before it begins, besides its rules and players."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Setup:
    """How a game begins. `position` is in the game's own notation, such as a FEN.

    With `toss`, the players throw for who starts, in place of `first`.
    """

    first: int = 0
    toss: bool = False
    colours: tuple[str, ...] | None = None
    position: str | None = None
