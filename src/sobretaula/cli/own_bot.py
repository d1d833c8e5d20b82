"""A bot that the user wrote, named on the command line."""

import re
import sys
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from typing import Any

from sobretaula.core.errors import SetupError, SobretaulaError, quoted
from sobretaula.locales import Message


def names_a_bot(text: str) -> bool:
    """Whether it has the form ``module:Class``."""
    return re.fullmatch(r"\S*\w:[^\W\d]\w*", text) is not None


class OwnBot:
    """A user's class, named ``module:Class``, whose exceptions are reported with their line."""

    def __init__(self, text: str) -> None:
        self._name = quoted(text)
        module, _, name = text.rpartition(":")
        path = Path(module.removesuffix(".py"))
        # A console script, unlike `python -m`, does not look in the current folder.
        sys.path.insert(0, str(path.parent.resolve()))
        try:
            self._choose = getattr(import_module(path.name), name)().choose
        except Exception as error:
            raise SetupError(self._fault("match.cannot_load", error)) from error

    def choose(self, state: Any) -> Any:
        try:
            return self._choose(state)
        except Exception as error:
            raise SobretaulaError(self._fault("match.bot_failed", error)) from error

    def choose_legal(self, state: Any) -> Any:
        """For a game with people, which waits until the bot is mended."""
        move = self.choose(state)
        try:
            state.play(move)
        except SobretaulaError as error:
            raise SobretaulaError(self._fault("match.bot_failed", error)) from error
        return move

    def _fault(self, key: str, error: Exception) -> Message:
        if isinstance(error, SobretaulaError):
            return Message(key, name=self._name, why=error.reason)
        why = f"{type(error).__name__}: {error}"
        for frame in reversed(extract_tb(error.__traceback__)):
            if frame.filename != __file__ and "importlib" not in frame.filename:
                why += f" ({Path(frame.filename).name}:{frame.lineno})"
                break
        return Message(key, name=self._name, why=why)
