"""Reading a whole file, under the rules that fit it best."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from sobretaula.core.errors import RecordError
from sobretaula.core.record import MAX_BYTES
from sobretaula.dames.pdn.decoding import text_of
from sobretaula.dames.pdn.game import JudgedGame
from sobretaula.dames.pdn.judging import judge
from sobretaula.dames.pdn.lists import games_in
from sobretaula.dames.pdn.parser import MAX_GAMES, Parser
from sobretaula.dames.pdn.tags import bigger_board, names_rules
from sobretaula.dames.pdn.tree import ParsedGame
from sobretaula.dames.rules import Rules
from sobretaula.locales import Message

#: In order of preference, when they replay as much.
_PRESETS = ("english", "traditional", "spanish")

# Work is counted in tokens read. Reading stops when the work spent on prose and on games that
# fail is this much more than that spent on legal games: about a second.
MAX_WASTE = 100_000
_GAME_WORK, _PLY_WORK = 20, 4
_BLANK_TOKENS = 5


@dataclass(frozen=True)
class File:
    """`preset` is the one used for games whose tags name no rules: `untyped` of them.

    `notices` tell of text outside the games that may be a move, and was not read as one.
    """

    games: tuple[JudgedGame, ...]
    preset: str
    untyped: int
    notices: tuple[Message, ...] = ()


def read(data: bytes | str, preset: str | None = None) -> File:
    """Every game of a file. A bad game has a `status` and a `message`, and does not stop the rest.

    Games whose tags name no rules are read under `preset`, or else under the one that replays
    most of them, and then most moves. In a large file of which most fails, reading stops early,
    with a last game that says so. Raises `RecordError` for a file with no game in it, or one
    past a limit.
    """
    if len(data) > MAX_BYTES:
        raise RecordError(Message("core.record.too_big", megabytes=MAX_BYTES // 2**20))
    parser = Parser(text_of(data))
    reading = _FileJudge(_PRESETS if preset is None else (preset,))
    for written in _games(parser):
        if reading.waste > MAX_WASTE:
            reading.add(
                ParsedGame(written.line, fault=(written.line, Message("pdn.too_much_fails")))
            )
            break
        reading.add(written)
    if not reading.written:
        raise RecordError(Message("pdn.no_games"))
    return replace(reading.file(), notices=tuple(parser.notices))


def _games(parser: Parser) -> Iterator[ParsedGame]:
    """Games with nothing to play are held back, so that too many are refused before any work."""
    waiting = []
    games = (game for found in parser.games() for game in games_in(found))
    for count, game in enumerate(games, 1):
        if count > MAX_GAMES:
            raise RecordError(Message("pdn.too_many_games", limit=MAX_GAMES))
        waiting.append(game)
        if game.tokens > _BLANK_TOKENS or game.main.plies or game.tags.text("FEN"):
            yield from waiting
            waiting.clear()
    yield from waiting


@dataclass
class _PresetTrial:
    """One preset, and what became of the games that name no rules, as far as it has tried them."""

    preset: str
    rules: Rules
    games: list[JudgedGame] = field(default_factory=list)
    failures: int = 0
    plies: int = 0


class _FileJudge:
    """Judges games as they come. A preset is tried only while no other has failed less."""

    def __init__(self, presets: tuple[str, ...]) -> None:
        self.written: list[ParsedGame] = []
        #: The work spent in vain, less the work spent on legal games.
        self.waste = 0
        self._trials = [_PresetTrial(preset, Rules.preset(preset)) for preset in presets]
        self._typed: dict[int, JudgedGame] = {}
        #: The numbers of the games that name no rules.
        self._untyped: list[int] = []

    def add(self, written: ParsedGame) -> None:
        self.written.append(written)
        number = len(self.written)
        if names_rules(written.tags):
            game = self._typed[number] = self._judge(number, self._trials[0].rules)
        else:
            self._untyped.append(number)
            while self._is_behind(leader := min(self._trials, key=lambda trial: trial.failures)):
                self._try_next(leader)
                if self.waste > MAX_WASTE and not self._is_behind(leader):
                    self._trials = [trial for trial in self._trials if not self._is_behind(trial)]
            game = leader.games[-1]
        if game.status == "ok":
            self.waste += written.prose - _work(game)
        else:
            self.waste += written.tokens

    def file(self) -> File:
        fewest = min(trial.failures for trial in self._trials)
        for trial in self._trials if fewest else ():
            while self._is_behind(trial) and trial.failures == fewest:
                self._try_next(trial)
        finished = (trial for trial in self._trials if not self._is_behind(trial))
        best = min(finished, key=lambda trial: (trial.failures, -trial.plies))
        judged = dict(zip(self._untyped, best.games, strict=True))
        judged |= self._on_a_bigger_board(judged) | self._typed
        return File(tuple(game for _, game in sorted(judged.items())), best.preset, len(best.games))

    def _is_behind(self, trial: _PresetTrial) -> bool:
        return len(trial.games) < len(self._untyped)

    def _try_next(self, trial: _PresetTrial) -> None:
        game = self._judge(self._untyped[len(trial.games)], trial.rules)
        trial.games.append(game)
        trial.failures += game.status != "ok"
        trial.plies += game.plies

    def _judge(self, number: int, rules: Rules) -> JudgedGame:
        game = judge(self.written[number - 1], number, rules)
        if game.status != "ok":
            self.waste += _work(game)
        return game

    def _on_a_bigger_board(self, judged: dict[int, JudgedGame]) -> dict[int, JudgedGame]:
        """If most games are for a bigger board, take the failed ones to be for that board too."""
        refused = (number for number, game in judged.items() if game.status == "unsupported")
        boards = [why for number in refused if (why := bigger_board(self.written[number - 1]))]
        if 2 * len(boards) <= len(judged):
            return {}
        return {
            number: replace(
                game,
                status="unsupported",
                message=Message("pdn.in_game", game=number, line=written.line, why=boards[0]),
                moves=(),
                start_fen=None,
                fen=None,
                first_ply=0,
            )
            for number, game in judged.items()
            if game.status not in ("ok", "unsupported")
            and not (written := self.written[number - 1]).fault
        }


def _work(game: JudgedGame) -> int:
    return _GAME_WORK + _PLY_WORK * game.plies + len(game.tags.text("FEN")) // 2
