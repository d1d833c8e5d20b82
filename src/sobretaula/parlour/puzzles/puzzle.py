"""A puzzle, and what an answer to it deserves."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from sobretaula.core.critic import Line, tell_fall
from sobretaula.core.errors import NotFoundError
from sobretaula.core.record import Record
from sobretaula.core.replay import Replay
from sobretaula.locales import Message

Theme: TypeAlias = Literal[
    "two_for_one",
    "sweep",
    "combination",
    "crowning",
    "quiet_move",
    "right_capture",
    "queen_trap",
    "finish",
    "capture",
    "home",
    "escape",
    "shelter",
    "barrier",
    "ambush",
    "caution",
    "which_dice",
    "let_go",
    "aim_higher",
    "stop",
    "which_box",
    "cross_out",
]
#: A right move leaves more to find, unless it solves the puzzle.
Verdict: TypeAlias = Literal["right", "solved", "wrong"]

GRADES = range(1, 6)


@dataclass(frozen=True)
class Puzzle:
    """The position after a record's events and then `steps`, with the play that solves it."""

    id: str
    record: Record
    #: The solver's moves, with the replies between them.
    line: tuple[str, ...]
    steps: Line = ()
    # Of a puzzle that ships.
    collection: str | None = None
    theme: Theme | None = None
    grade: int | None = None
    # Of a mistake: its table, the move that was played, and all those that would have been sound.
    table: str | None = None
    played: str | None = None
    sound: tuple[str, ...] = ()

    @property
    def length(self) -> int:
        """How many moves the solver makes."""
        return len(self.line[::2])

    def answer(self, found: int) -> str:
        """The move to play when so many have been found."""
        if found >= self.length:
            raise NotFoundError(Message("coach.no_such_event", number=found))
        return self.line[2 * found]


class Judgement(NamedTuple):
    verdict: Verdict
    #: The play after the move: the reply to a right one, or what a wrong one allows.
    line: Line
    reason: Message | None


def judge(puzzle: Puzzle, found: int, game: Replay, move: str) -> Judgement:
    """The stored line says what is right. The engines only say why."""
    answer = puzzle.answer(found)
    if move != answer and move not in puzzle.sound:
        return _refuted(game, move, answer, puzzle.theme)
    reply = puzzle.line[2 * found + 1 :][:1]
    if found + 1 < puzzle.length:
        return Judgement("right", reply, None)
    reason = game.game.coach().explain(game.state, move) if len(puzzle.line) == 1 else None
    return Judgement("solved", reply, reason)


def _refuted(game: Replay, move: str, answer: str, theme: Theme | None) -> Judgement:
    """Where the critic has only a fall in chances to tell, the theme says what to look for."""
    critic, state = game.game.critic(), game.state
    ratings = {rating.move: rating for rating in critic.rate_afresh(state, move)}
    reason, line = critic.consequence(state, ratings[move], ratings[answer])
    if theme and reason == tell_fall(ratings[answer].value, ratings[move].value):
        reason = Message("coach.both", first=reason, second=Message(f"puzzles.clue.{theme}"))
    return Judgement("wrong", line, reason)
