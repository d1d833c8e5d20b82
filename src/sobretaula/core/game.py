"""What a game gives the rest of the program, so that nothing else need name it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from sobretaula.core.book import Book
from sobretaula.core.coach import Coach as Coach
from sobretaula.core.critic import Critic
from sobretaula.core.endgames import Endgames
from sobretaula.core.long_think import LongThink
from sobretaula.core.pdn import Pdn
from sobretaula.core.planilla import Planillas
from sobretaula.core.protocols import Bot, Outcome, State
from sobretaula.core.rules import HouseRules
from sobretaula.core.setup import Setup as Setup
from sobretaula.locales import Message, Seat

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from rich.text import Text

S = TypeVar("S", bound=State)
S_contra = TypeVar("S_contra", bound=State, contravariant=True)

#: A computer takes a draw unless its chances are better than this.
DRAW_AT_MOST = 0.52


class Encoding(Protocol[S_contra]):
    """A game as numbers, for learning agents."""

    @property
    def actions(self) -> int:
        """How many action numbers there are."""

    def action(self, state: S_contra, move: Any) -> int:
        """The number of a legal move. No two legal moves of a state share one."""

    def observe(self, state: S_contra, seat: int) -> "NDArray[np.float32]":
        """The state as that seat sees it: values from 0 to 1, in one shape for a whole game."""


class Game(ABC, Generic[S]):
    """One game, as the server, the terminal and the coach use it."""

    name: str
    rules: type[HouseRules]
    seats: range
    has_dice: bool
    #: Every `Outcome.reason` but the clock's. The catalogue tells each as ``NAME.outcome.REASON``.
    endings: tuple[str, ...]
    #: The ending at which `scores` are complete, so that they count among a player's best.
    full_score_ending: str | None = None
    #: The `TypedDict` that `board` gives, from which the page's type is generated.
    board_type: Any = dict[str, Any]
    #: The `TypedDict` that `detail` gives, in a game whose analysis has any.
    detail_type: Any = None
    can_agree_draw = False
    #: Whether any seat may start. If not, seat 0 does, and players take turns to sit there.
    can_choose_first = True
    #: Whether there is a board, which each player sees from their own side.
    can_turn_board = True
    #: How long the page takes to show a throw or a move, in pauses of two seconds. Clocks wait.
    pauses_to_show_step = 0.75
    #: The least loss of winning chances that a review calls a fault, times the players.
    least_fault = 0.04
    #: The sizes of head start that one seat can be given, rising. The key ``NAME.handicap`` says
    #: what they count.
    handicaps: tuple[int, ...] = ()
    #: The colours that players can pick, in board order.
    colours: tuple[str, ...] = ()
    #: Named sets of rules, which ``rules.from_options`` takes as the option ``preset``.
    presets: Mapping[str, HouseRules] = MappingProxyType({})
    #: The words of the notation, with the key of each in the catalogue. The terminal shows and
    #: reads moves in the player's language by them, and says how with the key ``NAME.typing``.
    words: Mapping[str, str] = MappingProxyType({})
    #: For some of those words, the key of a list of others that may be typed in their place.
    synonyms: Mapping[str, str] = MappingProxyType({})

    # The optional parts.
    pdn: Pdn | None = None
    endgames: Endgames | None = None
    book: Book | None = None
    planilla: Planillas | None = None

    @property
    def offers(self) -> tuple[str, ...]:
        """The names of the optional parts that it has."""
        parts = ("pdn", "endgames", "book", "planilla")
        return tuple(part for part in parts if getattr(self, part))

    @abstractmethod
    def start(self, rules: Any, players: int, setup: Setup) -> S:
        """The first state. Raises `SetupError` for anything that the game cannot honour."""

    @abstractmethod
    def bot(self, level: int, seconds: float | None = None, seed: int | None = None) -> Bot[S]:
        """A computer player. Making one is cheap: the server makes one for each move."""

    @abstractmethod
    def coach(self) -> Coach[S]:
        """A coach, for the use of one thread."""

    @abstractmethod
    def encoding(self, rules: Any = None) -> Encoding[S]:
        """The game as numbers, under these rules or the usual ones."""

    @abstractmethod
    def board(self, state: S) -> Mapping[str, Any]:
        """All that the page needs to draw the state and offer its moves, as JSON."""

    @abstractmethod
    def draw(self, state: S, names: Sequence[str], language: str) -> "Text":
        """The state for a terminal: at most 80 × 19, and clear without its colours."""

    @abstractmethod
    def tell_move(self, before: S, move: str, after: S) -> list[Message]:
        """What a move did, in sentences for the log."""

    @abstractmethod
    def tell_throw(self, before: S, dice: Sequence[int], after: S) -> list[Message]:
        """What a throw was, and why it could not be played if so."""

    @abstractmethod
    def warm_up(self) -> None:
        """Compile, or load from the cache, all that play needs."""

    def critic(self) -> Critic[S]:
        """A critic, for the review of one game."""
        return Critic(self.coach())

    def long_think(self, state: S) -> LongThink | None:
        """For a state with a move to choose, in a game whose search can go on without end."""
        return None

    def prepare(self, rules: Any) -> None:
        """Begin, in the background, any slow work that makes bots better under these rules."""

    def teams(self, rules: Any, players: int) -> tuple[tuple[int, ...], ...]:
        """The seats that win or lose together. Every seat is in one team, alone if need be."""
        return tuple((seat,) for seat in range(players))

    def for_teams(
        self, options: Mapping[str, Any], teams: int, size: int
    ) -> tuple[dict[str, Any], int]:
        """House rules that suit so many teams of this size, and how many seats they take.

        In a game without teams of its own, each team shares one seat.
        """
        return dict(options), teams

    def expected_throws(self, rules: Any, players: int) -> int | None:
        """About how many throws a game takes, where that varies widely with its rules."""
        return None

    def position(self, state: S) -> str | None:
        """The state as `Setup.position` takes it, in a game that can start from one."""
        return None

    def menu(self, state: S) -> Sequence[Any]:
        """The legal moves that the terminal offers by number."""
        return state.moves()

    def from_typing(self, state: S, text: str) -> str:
        """A move as a person types it, in lower case, brought nearer to the notation."""
        return text

    def scores(self, state: S) -> tuple[int, ...] | None:
        """Every seat's points, in a game that has them."""
        return None

    def detail(self, analysis: Any) -> Mapping[str, Any]:
        """What the game's analysis of a move holds besides its value, as JSON."""
        return {}

    def tell_outcome(self, outcome: Outcome, seat: int) -> Message:
        """Why the game ended. `seat` is the last player who left it, or else the one to move."""
        if outcome.reason == "time":
            return Message("clock.outcome.time", player=Seat(seat))
        if outcome.reason == "too_long":
            return Message("clock.outcome.too_long")
        if outcome.reason == "result":
            return Message("coach.stated.outcome")
        return Message(f"{self.name}.outcome.{outcome.reason}", player=Seat(seat))
