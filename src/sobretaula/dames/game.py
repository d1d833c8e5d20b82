"""Dames, as the server, the terminal and the coach use it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sobretaula.core.checks import check_range
from sobretaula.core.errors import SetupError
from sobretaula.core.game import Coach, Game, Setup
from sobretaula.core.protocols import Bot
from sobretaula.dames import drawing
from sobretaula.dames.encoding import Encoding
from sobretaula.dames.rules import PRESETS, Rules
from sobretaula.dames.state import SEATS, State
from sobretaula.locales import Message, Seat

if TYPE_CHECKING:
    from rich.text import Text

    from sobretaula.dames.engine.thinker import Verdict


class Dames(Game[State]):
    name = "dames"
    rules = Rules
    seats = SEATS
    has_dice = False
    can_agree_draw = True
    presets = PRESETS

    def start(self, rules: Rules, players: int, setup: Setup) -> State:
        check_range("players", players, SEATS)
        if setup.toss:
            raise SetupError(Message("core.no_toss"))
        if setup.first != 0 or setup.colours not in (None, rules.colours):
            raise SetupError(Message("dames.fixed_seats"))
        if setup.position is None:
            return State.start(rules)
        return State.from_fen(setup.position, rules)

    def bot(self, level: int, seconds: float | None = None, seed: int | None = None) -> Bot[State]:
        from sobretaula.dames import bot

        return bot.Bot(level, seconds, seed)

    def coach(self) -> Coach[State]:
        from sobretaula.dames import coach

        return coach.Coach()

    def encoding(self) -> Encoding:
        return Encoding()

    def board(self, state: State) -> dict[str, Any]:
        return {
            "layout": state.rules.board,
            "colours": list(state.rules.colours),
            "pieces": [
                {"square": square, "seat": seat, "queen": queen}
                for square, seat, queen in state.position.pieces(state.rules.board)
            ],
            "moves": [
                {"move": str(m), "paths": list(map(list, m.paths)), "captured": list(m.captured)}
                for m in state.moves()
            ],
            "fen": state.fen(),
            "quiet": state.quiet,
        }

    def draw(self, state: State, names: Sequence[str], language: str) -> "Text":
        return drawing.terminal(state.position, state.rules, names, language)

    def tell_move(self, before: State, move: str, after: State) -> list[Message]:
        played, player = before.parse(move), Seat(before.turn)
        if played.captured:
            taken = len(played.captured)
            told = [Message("dames.log.capture", player=player, move=str(played), count=taken)]
        else:
            told = [Message("dames.log.step", player=player, move=str(played))]
        if before.crowns(played):
            told.append(Message("dames.log.crowns", player=player, square=played.destination))
        return told

    def tell_throw(self, before: State, dice: Sequence[int], after: State) -> list[Message]:
        return []

    def detail(self, analysis: "Verdict") -> dict[str, Any]:
        line = [str(move) for move in analysis.line]
        return {"score": analysis.score, "line": line, "proven": analysis.proven}

    def warm_up(self) -> None:
        from sobretaula.dames.engine.thinker import warm_up

        warm_up()

    def prepare(self, rules: Rules) -> None:
        from sobretaula.dames import endgames

        endgames.prepare(rules)


GAME = Dames()
