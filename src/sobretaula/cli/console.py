"""The terminal's language, and writing to it."""

import locale
import os
import sys
from collections.abc import Sequence

from rich.console import Console

from sobretaula.core.errors import SetupError, quoted
from sobretaula.core.text import made_plain
from sobretaula.locales import LANGUAGES, Message

# Without markup or emoji codes, a player's text can only ever be text.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_WINDOWS_NAMES = {"catalan": "ca", "valencian": "ca", "spanish": "es", "english": "en"}

_language = "en"


def language() -> str:
    """The language of this run: "ca", "es" or "en"."""
    return _language


def choose_language(asked: str | None) -> None:
    """Take the language asked for, else SOBRETAULA_LANGUAGE's, else the system's, else English."""
    global _language
    _language = _system_language()
    if asked := asked or os.environ.get("SOBRETAULA_LANGUAGE"):
        if _code(asked) not in LANGUAGES:
            choices = ", ".join(LANGUAGES)
            raise SetupError(
                Message("core.unknown_value", name="language", value=quoted(asked), choices=choices)
            )
        _language = _code(asked)


def words(message: Message, names: Sequence[str] = ()) -> str:
    """The sentence, without any escape codes that a file's name or the like brought into it."""
    lines = message.translate(_language, names).split("\n")
    return "\n".join(made_plain(line, "\ufffd") for line in lines)


def say(message: Message, names: Sequence[str] = (), style: str = "") -> None:
    """Print a sentence. The terminal wraps it, so a path or address in it stays in one piece."""
    out.print(words(message, names), style=style, soft_wrap=True)


def complain(message: Message, names: Sequence[str] = ()) -> None:
    err.print(words(message, names), style="red", soft_wrap=True)


def tolerate_any_encoding() -> None:
    """An old console or a pipe may lack ’ or ●, and typing may not be text: neither is fatal."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is not None and hasattr(stream, "reconfigure") and stream.errors != "replace":
            stream.reconfigure(errors="replace")


def _system_language() -> str:
    settings = ":".join(os.environ.get(name, "") for name in _LOCALE_VARIABLES).strip(":")
    if not settings:
        try:
            settings = locale.getlocale()[0] or ""
        except ValueError:
            return "en"
    return next((code for code in map(_code, settings.split(":")) if code in LANGUAGES), "en")


def _code(name: str) -> str:
    """The language in a locale's name, such as ``ca_ES.UTF-8``, ``es-AR`` or ``Catalan_Spain``."""
    first = name.lower().replace("-", "_").replace(".", "_").partition("_")[0]
    return _WINDOWS_NAMES.get(first, first)
