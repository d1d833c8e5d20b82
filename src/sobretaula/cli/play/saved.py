"""A game in a file. The secret of its dice is kept apart, so that the file can be shared."""

import hashlib
import os
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from sobretaula.cli.files import read_bytes
from sobretaula.core.errors import RecordError, SetupError, SobretaulaError, quoted
from sobretaula.core.fair_dice import Dealer, new_secret
from sobretaula.core.folders import data_folder
from sobretaula.core.game import Game
from sobretaula.core.record import Actor, Event, Record
from sobretaula.core.replay import Step, opening, steps
from sobretaula.locales import Message


class SavedGame:
    """A record that grows, with the game that it has reached."""

    def __init__(self, game: Game[Any], record: Record, path: Path) -> None:
        if record.game != game.name:
            raise SetupError(Message("play.other_game", name=quoted(record.game)))
        self.record = record
        self.path = path
        self.steps = list(steps(game, record, check_dice=True))
        self.now = self.steps[-1].after if self.steps else opening(game, record)
        self._dealer: Dealer | None = None

    @classmethod
    def begin(cls, game: Game[Any], record: Record, path: Path | None, seed: int | None) -> Self:
        secret = new_secret() if seed is None else hashlib.sha256(str(seed).encode()).digest()
        dealer = Dealer(secret) if game.has_dice else None
        name = f"{game.name}-{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(2)}.json"
        record = record.model_copy(update={"anchor": dealer and dealer.anchor()})
        saved = cls(game, record, path or _games_folder() / name)
        if path is None:
            _games_folder().mkdir(parents=True, exist_ok=True)
        if dealer:
            saved._dealer = dealer
            _secret_path(record).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _write(_secret_path(record), secret)
        saved.save()
        return saved

    @classmethod
    def open(cls, game: Game[Any], path: Path) -> Self:
        saved = cls(game, Record.from_json(read_bytes(path)), path)
        if game.has_dice and saved.now.outcome is None:
            with suppress(FileNotFoundError):
                saved._dealer = Dealer(_secret_path(saved.record).read_bytes())
            if saved._dealer is None or saved._dealer.anchor() != saved.record.anchor:
                raise RecordError(Message("play.no_secret"))
        return saved

    @classmethod
    def latest(cls, game: Game[Any]) -> Self:
        """The unfinished game that was last played, of those in the user's data folder."""
        paths = _games_folder().glob(f"{game.name}-*.json")
        for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True):
            with suppress(SobretaulaError):
                saved = cls.open(game, path)
                if saved.now.outcome is None:
                    return saved
        raise SobretaulaError(Message("play.nothing_to_resume"))

    def add(self, event: Event) -> Step:
        step = Step(self.now, event, self.now.after(event))
        self.steps.append(step)
        self.now = step.after
        return step

    def throw(self, by: Actor) -> Step:
        """There is no nonce: it would come from the same program that holds the secret."""
        assert self._dealer
        now = self.now
        return self.add(
            self._dealer.throw(
                now.throws, now.dice_due, seat=now.turn, by=by, nonce=None, nonce_from=None
            )
        )

    def save(self) -> None:
        record = self.record.model_copy(update={"events": tuple(s.event for s in self.steps)})
        _write(self.path, record.to_json().encode())


def _games_folder() -> Path:
    return data_folder() / "games"


def _secret_path(record: Record) -> Path:
    return data_folder() / "secrets" / f"{record.anchor}.key"


def _write(path: Path, data: bytes) -> None:
    """All or nothing: a crash or a full disk leaves the file as it was."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()
