"""Writing down the games of a match, in files that ``verify`` and ``review`` read."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sobretaula.core.errors import SetupError
from sobretaula.core.fair_dice import Dealer
from sobretaula.core.game import Game
from sobretaula.core.record import MAX_NAME, Event, Move, Player, Record, Resignation, Throw
from sobretaula.core.rules import HouseRules
from sobretaula.core.text import is_visible, made_plain
from sobretaula.locales import Message


class Recorder:
    """Throws one game's dice with their proof, and keeps every throw and move as an event.

    Games with one `seed` have the same dice until they are given different nonces.
    """

    def __init__(self, seed: str) -> None:
        self.dealer = Dealer(hashlib.sha256(seed.encode()).digest())
        self.events: list[Event] = []
        self.nonce: str | None = None
        self._throws = 0

    def throw(self, state: Any) -> Any:
        thrown = self.dealer.throw(
            self._throws,
            state.dice_due,
            seat=int(state.turn),
            by="person",
            nonce=self.nonce,
            nonce_from=None,
        )
        self.events.append(thrown)
        self._throws += 1
        return state.throw(thrown.dice)

    def play(self, state: Any, move: Any) -> Any:
        reached, text = state.play(move), str(move)
        legal = {str(each): each for each in state.moves()}
        if text not in legal:  # A bot may answer "17x3" for 17x10x3.
            text = next(written for written, each in legal.items() if state.play(each) == reached)
        self.events.append(Move(seat=int(state.turn), move=text))
        return reached

    def resign(self, state: Any) -> Any:
        self.events.append(Resignation(seat=int(state.turn)))
        return state.resign(state.turn)

    def keep_only(self, events: int) -> None:
        del self.events[events:]
        self._throws = sum(isinstance(event, Throw) for event in self.events)


class GameFiles:
    """Where a match's games go: a record for each in a folder, or all in one ``.pdn`` file.

    Each is written as it ends, so an interrupted match keeps its games. Nothing is overwritten.
    """

    def __init__(self, game: Game[Any], rules: HouseRules, path: Path) -> None:
        self._game, self._rules, self._path = game, rules, path
        self._saved = 0
        self._pdn = None
        if path.suffix.lower() == ".pdn":
            if game.pdn is None:
                raise SetupError(Message("coach.no_pdn"))
            self._pdn = game.pdn
        if path.exists() and (self._pdn or not path.is_dir() or any(path.iterdir())):
            raise SetupError(Message("match.already_there", path=str(path)))
        (path.parent if self._pdn else path).mkdir(parents=True, exist_ok=True)

    def add(self, recorder: Recorder, names: Sequence[str]) -> None:
        """Save a finished game, with a name for each seat."""
        record = Record(
            game=self._game.name,
            rules=self._rules.options(),
            players=tuple(map(_player, names)),
            anchor=recorder.dealer.anchor() if self._game.has_dice else None,
            events=tuple(recorder.events),
        )
        self._saved += 1
        if self._pdn:
            with self._path.open("a", encoding="utf-8") as file:
                file.write(self._pdn.export(record, "en", round=self._saved) + "\n")
        else:
            name = f"{self._game.name}-{self._saved:04}.json"
            (self._path / name).write_text(record.to_json(), encoding="utf-8")


def _player(name: str) -> Player:
    """A bot is saved as a named player, so that a review judges its moves as its own."""
    fitting = made_plain(name).strip()[-MAX_NAME:]
    return Player(name=fitting if is_visible(fitting) else None)
