"""The least that a game must be. It has no dice, no optional part and no mined puzzles."""

import random
from dataclasses import dataclass, replace
from functools import reduce
from operator import xor

import numpy as np
from rich.text import Text
from typing_extensions import TypedDict

from sobretaula.core import checks
from sobretaula.core.errors import IllegalMoveError, SetupError
from sobretaula.core.game import Game
from sobretaula.core.protocols import Analysis, Outcome
from sobretaula.core.rules import HouseRules
from sobretaula.locales import Message, Seat

HEAPS = (1, 2, 3, 4, 5, 6, 7, 8)
MOVES = [f"{heap}-{taken}" for heap in range(len(HEAPS)) for taken in range(1, max(HEAPS) + 1)]


class NimBoard(TypedDict):
    heaps: list[int]


@dataclass(frozen=True)
class State:
    rules: HouseRules
    heaps: tuple[int, ...] = HEAPS
    turn: int = 0
    outcome: Outcome | None = None
    players = 2
    dice_due = 0

    def moves(self):
        heaps = () if self.outcome else enumerate(self.heaps)
        return [f"{heap}-{taken + 1}" for heap, size in heaps for taken in range(size)]

    def throw(self, dice):
        checks.checked_dice(self, dice)

    def play(self, move):
        checks.check_can_play(self)
        if move.strip() not in self.moves():
            raise IllegalMoveError(Message("nim.illegal"))
        heap, taken = map(int, move.split("-"))
        heaps = tuple(size - taken * (each == heap) for each, size in enumerate(self.heaps))
        outcome = None if any(heaps) else Outcome((self.turn,), "last")
        return replace(self, heaps=heaps, turn=1 - self.turn, outcome=outcome)

    def resign(self, seat):
        checks.check_can_resign(self, seat)
        return replace(self, outcome=Outcome((1 - seat,), "resignation"))

    def __str__(self):
        return "\n".join("|" * size for size in self.heaps)

    def _repr_svg_(self):
        return f'<svg xmlns="http://www.w3.org/2000/svg"><text>{self}</text></svg>'


class Player:
    """The bot and the coach. Level 1 plays at random."""

    def __init__(self, level=5, seed=None):
        self.level, self.random = level, random.Random(seed)

    def choose(self, state):
        return self.analyse(state)[0].move if self.level > 1 else self.random.choice(state.moves())

    def analyse(self, state):
        found = [Analysis(m, self.evaluate(state.play(m))[state.turn]) for m in state.moves()]
        return sorted(found, key=lambda each: -each.value)

    def evaluate(self, state):
        ahead = state.turn if reduce(xor, state.heaps) else 1 - state.turn
        [winner] = state.outcome.winners if state.outcome else [ahead]
        return float(winner == 0), float(winner == 1)

    def explain(self, state, move):
        return Message("nim.why")


class Encoding:
    actions = len(MOVES)

    def action(self, state, move):
        return MOVES.index(move)

    def observe(self, state, seat):
        return np.array(state.heaps, np.float32) / max(HEAPS)


class Nim(Game[State]):
    name = "nim"
    rules = HouseRules
    seats = range(2, 3)
    has_dice = False
    endings = ("resignation", "last")
    board_type = NimBoard

    def start(self, rules, players, setup):
        checks.check_range("players", players, self.seats)
        if setup.position is not None or setup.toss:
            raise SetupError(Message("nim.illegal"))
        return State(rules, turn=setup.first)

    def bot(self, level, seconds=None, seed=None):
        return Player(level, seed)

    def coach(self):
        return Player()

    def encoding(self, rules=None):
        return Encoding()

    def board(self, state):
        return {"heaps": list(state.heaps)}

    def draw(self, state, names, language):
        return Text(str(state))

    def tell_move(self, before, move, after):
        return [Message("nim.takes", player=Seat(before.turn), move=move)]

    def tell_throw(self, before, dice, after):
        return []

    def warm_up(self):
        pass


GAME = Nim()
