"""Parxís as the server, the terminal and the coach use it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from sobretaula.core.game import Game, Setup
from sobretaula.locales import Message
from sobretaula.parxis import handicap, length, narration, warming
from sobretaula.parxis.board import BOARDS, COLOURS, SEATS
from sobretaula.parxis.bot import Bot
from sobretaula.parxis.coach import Coach
from sobretaula.parxis.critic import ParxisCritic
from sobretaula.parxis.encoding import Encoding
from sobretaula.parxis.rules import PRESETS, Rules
from sobretaula.parxis.seating import Seating, Team, teams_of
from sobretaula.parxis.state import State
from sobretaula.parxis.view import ParxisBoard, board_view

if TYPE_CHECKING:
    from rich.text import Text


class Parxis(Game[State]):
    name = "parxis"
    rules = Rules
    seats = SEATS
    has_dice = True
    handicaps = tuple(range(1, len(handicap.STEPS) + 1))
    endings = ("resignation", "goal")
    board_type = ParxisBoard
    colours = COLOURS
    presets = PRESETS
    words = MappingProxyType({word: f"parxis.word.{word}" for word in ("nest", "goal")})

    def start(self, rules: Rules, players: int, setup: Setup) -> State:
        position = setup.position
        if setup.handicap:
            seating = Seating.checked(rules, players, setup.colours)
            position = handicap.opening_position(setup.handicap, seating)
        return State.start(
            rules, players, first=setup.first, colours=setup.colours, position=position
        )

    def bot(self, level: int, seconds: float | None = None, seed: int | None = None) -> Bot:
        return Bot(level, seconds, seed)

    def coach(self) -> Coach:
        return Coach()

    def critic(self) -> ParxisCritic:
        return ParxisCritic()

    def encoding(self, rules: Rules | None = None) -> Encoding:
        return Encoding(rules or Rules())

    def board(self, state: State) -> ParxisBoard:
        return board_view(state)

    def draw(self, state: State, names: Sequence[str], language: str) -> "Text":
        from sobretaula.parxis.drawing.terminal import draw

        return draw(state, names, language)

    def tell_move(self, before: State, move: str, after: State) -> list[Message]:
        return narration.tell_move(before, move, after)

    def tell_throw(self, before: State, dice: Sequence[int], after: State) -> list[Message]:
        return narration.tell_throw(before, dice, after)

    def warm_up(self) -> None:
        warming.warm_up()

    def teams(self, rules: Rules, players: int) -> tuple[Team, ...]:
        return teams_of(rules, players)

    def for_teams(
        self, options: Mapping[str, Any], teams: int, size: int
    ) -> tuple[dict[str, Any], int]:
        players, least = teams * size, Rules.from_options(options).board
        board = min((arms for arms in BOARDS if arms >= max(players, least)), default=least)
        return {**options, "team_size": size, "board": board}, players

    def expected_throws(self, rules: Rules, players: int) -> int:
        return length.expected_throws(rules, players)


GAME = Parxis()
