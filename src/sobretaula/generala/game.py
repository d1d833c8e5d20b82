"""Generala, as the server, the terminal and the coach use it."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from sobretaula.core.critic import Critic
from sobretaula.core.errors import SetupError
from sobretaula.core.game import Coach, Encoding, Game, Setup
from sobretaula.core.protocols import Bot
from sobretaula.generala import narration, view
from sobretaula.generala.drawing.terminal import terminal
from sobretaula.generala.notation import Keep
from sobretaula.generala.optional_parts import GeneralaPlanillas
from sobretaula.generala.rules import BOXES, Rules
from sobretaula.generala.sheet import box_name
from sobretaula.generala.state import SEATS, State
from sobretaula.locales import Message

if TYPE_CHECKING:
    from rich.text import Text


class Generala(Game[State]):
    name = "generala"
    rules = Rules
    seats = SEATS
    has_dice = True
    handicaps = (20, 40, 60)
    endings = ("resignation", "highest_total", "served_generala")
    full_score_ending = "highest_total"
    board_type = view.GeneralaBoard
    can_turn_board = False
    planilla = GeneralaPlanillas()
    words = MappingProxyType(
        {word: f"generala.word.{word}" for word in ("keep", "none", "score")}
        | {box: box_name(box).key for box in BOXES}
    )
    synonyms = MappingProxyType({word: f"generala.synonyms.{word}" for word in ("keep", "score")})

    def start(self, rules: Rules, players: int, setup: Setup) -> State:
        if setup.position is not None or setup.colours is not None:
            raise SetupError(Message("generala.blank_start"))
        state = State.start(rules, players, setup.first)
        if setup.handicap is None:
            return state
        sheets, seat = list(state.sheets), setup.handicap.seat
        sheets[seat] = replace(sheets[seat], head_start=setup.handicap.size)
        return replace(state, sheets=tuple(sheets))

    def bot(self, level: int, seconds: float | None = None, seed: int | None = None) -> Bot[State]:
        from sobretaula.generala import bot

        return bot.Bot(level, seconds, seed)

    def coach(self) -> Coach[State]:
        from sobretaula.generala import coach

        return coach.Coach()

    def critic(self) -> Critic[State]:
        from sobretaula.generala.critic import GeneralaCritic

        return GeneralaCritic()

    def encoding(self, rules: object = None) -> Encoding[State]:
        from sobretaula.generala import encoding

        return encoding.Encoding()

    def board(self, state: State) -> view.GeneralaBoard:
        return view.board(state)

    def draw(self, state: State, names: Sequence[str], language: str) -> "Text":
        return terminal(state, names, language)

    def tell_move(self, before: State, move: str, after: State) -> list[Message]:
        return narration.tell_move(before, move, after)

    def tell_throw(self, before: State, dice: Sequence[int], after: State) -> list[Message]:
        return narration.tell_throw(before, dice, after)

    def warm_up(self) -> None:
        from sobretaula.generala.engine import plan

        plan.warm_up()

    def menu(self, state: State) -> Sequence[Any]:
        """The boxes alone: a number for a keep would be mistaken for the faces kept."""
        return [move for move in state.moves() if not isinstance(move, Keep)]

    def scores(self, state: State) -> tuple[int, ...]:
        return state.totals


GAME = Generala()
