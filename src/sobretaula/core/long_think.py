"""An optional part of a `Game`: a search of one position that goes on when it is asked to."""

from typing import Any, NamedTuple, Protocol


class Thought(NamedTuple):
    #: How many plies ahead the search has finished looking.
    depth: int
    #: How many positions it has visited.
    nodes: int
    #: The analysis of the best move.
    best: Any
    #: Whether more time would change nothing.
    is_final: bool


class LongThink(Protocol):
    def go_on(self, seconds: float) -> Thought:
        """Search for about so much longer. With 0, it only says what it has found."""

    def interrupt(self) -> None:
        """From another thread, have `go_on` return at once. It may need asking again."""
