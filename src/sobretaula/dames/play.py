"""Dames as a `Game`, without the optional parts, which are built on it."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from sobretaula.core.checks import check_range
from sobretaula.core.critic import Critic
from sobretaula.core.errors import SetupError
from sobretaula.core.game import Coach, Game, Setup
from sobretaula.core.long_think import LongThink
from sobretaula.core.protocols import Bot, Outcome
from sobretaula.dames import narration, view
from sobretaula.dames.drawing.terminal import terminal
from sobretaula.dames.encoding import Encoding
from sobretaula.dames.handicap import opening_fen
from sobretaula.dames.notation import from_typing
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.dames.state import SEATS, State
from sobretaula.locales import Message

if TYPE_CHECKING:
    from rich.text import Text

    from sobretaula.dames.engine.searcher import MoveAnalysis


class PlainDames(Game[State]):
    name = "dames"
    rules = Rules
    seats = SEATS
    has_dice = False
    endings = (
        *("resignation", "no_pieces", "blocked", "blocked_count"),
        *("agreed_draw", "repetition", "quiet_moves", "few_pieces", "forzosa"),
    )
    board_type = view.DamesBoard
    detail_type = view.DamesDetail
    can_agree_draw = True
    can_choose_first = False
    pauses_to_show_step = 0.25
    least_fault = 0.1  # With no dice to dilute it, one move swings the chances further.
    presets = PRESETS
    handicaps = (1, 2, 3, 4)
    words = MappingProxyType({"huff": "dames.word.huff"})
    synonyms = MappingProxyType({"huff": "dames.synonyms.huff"})

    def start(self, rules: Rules, players: int, setup: Setup) -> State:
        check_range("players", players, SEATS)
        if setup.toss:
            raise SetupError(Message("core.no_toss"))
        if setup.first != 0 or setup.colours not in (None, rules.colours):
            raise SetupError(Message("dames.fixed_seats"))
        if setup.handicap:
            return State.from_fen(opening_fen(setup.handicap, rules.board), rules)
        if setup.position is None:
            return State.start(rules)
        return State.from_fen(setup.position, rules)

    def bot(self, level: int, seconds: float | None = None, seed: int | None = None) -> Bot[State]:
        from sobretaula.dames import bot

        return bot.Bot(level, seconds, seed)

    def coach(self) -> Coach[State]:
        from sobretaula.dames import coach

        return coach.Coach()

    def critic(self) -> Critic[State]:
        from sobretaula.dames.critic import DamesCritic

        return DamesCritic()

    def long_think(self, state: State) -> LongThink:
        from sobretaula.dames.engine import long_think

        return long_think.LongThink(state)

    def encoding(self, rules: object = None) -> Encoding:
        return Encoding()

    def board(self, state: State) -> view.DamesBoard:
        return view.board(state)

    def position(self, state: State) -> str:
        return state.fen()

    def draw(self, state: State, names: Sequence[str], language: str) -> "Text":
        return terminal(state.position, state.rules, names, language)

    def tell_outcome(self, outcome: Outcome, seat: int) -> Message:
        # In a position that was set up, the player with no pieces may not be the one to move.
        loser = 1 - outcome.winners[0] if outcome.reason == "no_pieces" else seat
        return super().tell_outcome(outcome, loser)

    def tell_move(self, before: State, move: str, after: State) -> list[Message]:
        return narration.tell_move(before, move)

    def tell_throw(self, before: State, dice: Sequence[int], after: State) -> list[Message]:
        return []

    def from_typing(self, state: State, text: str) -> str:
        if text == "huff" and len(state.huffs()) == 1:
            return str(state.huffs()[0])
        return from_typing(text, state.rules.board)

    def detail(self, analysis: "MoveAnalysis") -> view.DamesDetail:
        line = [str(move) for move in analysis.line]
        return {"score": analysis.score, "line": line, "proven": analysis.proven}

    def warm_up(self) -> None:
        from sobretaula.dames.engine.searcher import warm_up

        warm_up()

    def prepare(self, rules: Rules) -> None:
        from sobretaula.dames import endgames

        endgames.prepare(rules)
