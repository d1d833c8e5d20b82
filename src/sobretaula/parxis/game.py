"""Parxís as the server, the terminal and the coach use it."""

from collections.abc import Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import TYPE_CHECKING

from sobretaula.core.errors import IllegalMoveError
from sobretaula.core.game import Game, Setup
from sobretaula.locales import Message
from sobretaula.parxis import narration
from sobretaula.parxis.board import COLOURS, SEATS
from sobretaula.parxis.bot import Bot
from sobretaula.parxis.coach import Coach
from sobretaula.parxis.encoding import Encoding
from sobretaula.parxis.rules import Rules
from sobretaula.parxis.state import State
from sobretaula.parxis.view import ParxisBoard, board_view

if TYPE_CHECKING:
    from rich.text import Text


class Parxis(Game[State]):
    name = "parxis"
    rules = Rules
    seats = SEATS
    has_dice = True
    board_type = ParxisBoard
    colours = COLOURS
    words = MappingProxyType({word: f"parxis.word.{word}" for word in ("nest", "goal")})

    def start(self, rules: Rules, players: int, setup: Setup) -> State:
        return State.start(
            rules, players, first=setup.first, colours=setup.colours, position=setup.position
        )

    def bot(self, level: int, seconds: float | None = None, seed: int | None = None) -> Bot:
        return Bot(level, seconds, seed)

    def coach(self) -> Coach:
        return Coach()

    def encoding(self) -> Encoding:
        return Encoding()

    def board(self, state: State) -> ParxisBoard:
        return board_view(state)

    def draw(self, state: State, names: Sequence[str], language: str) -> "Text":
        from sobretaula.parxis.drawing.terminal import draw

        return draw(state, names, language)

    def tell_move(self, before: State, move: str, after: State) -> list[Message]:
        return narration.tell_move(before, move, after)

    def tell_throw(self, before: State, dice: Sequence[int], after: State) -> list[Message]:
        return narration.tell_throw(before, int(dice[0]), after)

    def warm_up(self) -> None:
        start = State.start(position="nest,5,12,c7/15,15,nest,nest")
        state = start.throw([4])
        self.board(state)
        self.tell_throw(start, [4], state)
        self.tell_move(state, "5-9", state.play("5-9"))
        self.bot(5).choose(state)
        self.coach().explain(state, "5-9")
        # Resigning and refusing have compiled code of their own.
        state.resign(0)
        with suppress(IllegalMoveError):
            state.play("5-10")


GAME = Parxis()
