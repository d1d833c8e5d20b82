"""What bots and the coach are asked, as functions that a worker can import."""

from functools import lru_cache
from typing import Any, NamedTuple, Self

from sobretaula import catalog
from sobretaula.core.checks import LEVELS
from sobretaula.core.errors import SetupError
from sobretaula.core.game import Game
from sobretaula.core.long_think import LongThink, Thought
from sobretaula.core.replay import Replay
from sobretaula.core.rules import HouseRules
from sobretaula.locales import Message

_ANALYSIS_SECONDS = 0.4
#: So many are remembered, in 8 MB each.
_LONG_THINKS = 3

_thinking: set[LongThink] = set()


class Question(NamedTuple):
    """All that a job needs of a game. A `Replay` would bring every earlier move along."""

    game: str
    rules: HouseRules
    state: Any

    @classmethod
    def of(cls, replay: Replay) -> Self:
        return cls(replay.game.name, replay.rules, replay.state)


class Hint(NamedTuple):
    move: str
    reason: Message


def load_engines() -> None:
    for name in catalog.GAMES:
        catalog.game(name).warm_up()


def choose(asked: Question, level: int, seconds: float | None) -> str:
    return str(_prepared(asked).bot(level, seconds).choose(asked.state))


def chance(asked: Question, level: int, seat: int, seconds: float | None) -> float:
    return float(_prepared(asked).bot(level, seconds).evaluate(asked.state)[seat])


def hint(asked: Question) -> Hint:
    coach = _prepared(asked).coach()
    best = coach.analyse(asked.state)[0].move
    return Hint(str(best), coach.explain(asked.state, best))


def analyse(asked: Question, seconds: float | None) -> list[dict[str, Any]]:
    """Every legal move with its value and the game's own detail, best first."""
    game = _prepared(asked)
    bot = game.bot(max(LEVELS), min(seconds or _ANALYSIS_SECONDS, _ANALYSIS_SECONDS))
    return [_as_json(game, one) for one in bot.analyse(asked.state)]


def think_on(asked: Question, seconds: float) -> Thought:
    """The search of this position goes on from where it was left. The best move is as JSON."""
    _thinking.add(think := _long_think(asked))
    try:
        thought = think.go_on(seconds)
    finally:
        _thinking.discard(think)
    return thought._replace(best=_as_json(catalog.game(asked.game), thought.best))


def interrupt_long_thinks() -> None:
    """Those that other threads of this process are at."""
    for think in _thinking.copy():
        think.interrupt()


@lru_cache(_LONG_THINKS)
def _long_think(asked: Question) -> LongThink:
    if (think := _prepared(asked).long_think(asked.state)) is None:
        raise SetupError(Message("coach.not_studied"))
    return think


def _as_json(game: Game[Any], analysis: Any) -> dict[str, Any]:
    return {"move": str(analysis.move), "value": analysis.value, **game.detail(analysis)}


def _prepared(asked: Question) -> Game[Any]:
    game = catalog.game(asked.game)
    game.prepare(asked.rules)
    return game
