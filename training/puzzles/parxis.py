"""Parxís puzzles, from games for two and for four under the usual rules."""

import random
from collections.abc import Iterator

from sobretaula.parxis import hints
from sobretaula.parxis.bot import Bot
from sobretaula.parxis.game import GAME
from sobretaula.parxis.notation import Move
from sobretaula.parxis.state import State
from training.puzzles import dice
from training.puzzles.found import Found, grade_by

#: The chance of winning by which the best move beats every other, times the players. A review
#: would call them all mistakes.
CLEARLY = 0.08
LEAST_MOVES = 3

#: Where each grade after the first begins, in the share of tries that miss it.
_GRADES = (0.15, 0.28, 0.33, 0.38)
#: A theme for the coach's weightiest reason. A move with none of these is hard to learn from.
_THEMES = {
    "captures": "capture",
    "captures_for_bonus": "capture",
    "goal": "home",
    "goal_for_bonus": "home",
    "escapes": "escape",
    "corridor": "shelter",
    "safe": "shelter",
    "barrier": "barrier",
    "blocks": "barrier",
    "keeps_barrier": "barrier",
    "aims": "ambush",
    "avoids": "caution",
    "stays_safe": "caution",
}


class Miner(dice.Miner):
    def candidates(self, chance: random.Random) -> Iterator[Found]:
        """The network at a glance and the top level's search must agree on the move."""
        players = chance.choice((2, 4))
        for seen, _ in dice.choices(GAME, State.start(players=players), chance):
            if seen.bonus or seen.sixes or len(seen.moves()) < LEAST_MOVES:
                continue
            best = _clearly_best(Bot(4), seen)
            if best is None:
                continue
            start = {"first": seen.turn, "position": "/".join(map(",".join, seen.pieces))}
            state = State.start(players=players, **start).throw(seen.dice)
            if _clearly_best(Bot(5), state) == best and (theme := _theme(state, best)):
                missed = 0 if _stands_out(state, best) else dice.missed(GAME, state, best)
                grade = grade_by(missed, _GRADES)
                yield Found(theme, grade, players, start, [list(seen.dice)], [str(best)])


def _clearly_best(bot: Bot, state: State) -> Move | None:
    best, second, *_ = bot.analyse(state)
    return best.move if best.value - second.value >= CLEARLY / state.players else None


def _stands_out(state: State, best: Move) -> bool:
    """Anyone tries the one move that earns a bonus first, though the lowest level shuns it."""
    return [move for move in state.moves() if state.play(move).bonus] == [best]


def _theme(state: State, best: Move) -> str | None:
    fact = next(hints.facts(state, best), None)
    return _THEMES.get(fact.key.removeprefix("parxis.hint.")) if fact else None
