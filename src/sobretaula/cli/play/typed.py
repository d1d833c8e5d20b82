"""Moves and commands as a player types and reads them, in any of the languages."""

import re
from contextlib import suppress
from typing import Any

from sobretaula.cli.console import language, words
from sobretaula.core.checks import check_can_play
from sobretaula.core.errors import IllegalMoveError, InvalidMoveError, quoted
from sobretaula.core.game import Game
from sobretaula.core.replay import Replay
from sobretaula.core.text import folded
from sobretaula.locales import LANGUAGES, Message

COMMANDS = ("hint", "moves", "undo", "log", "rules", "draw", "resign", "quit", "help")

_WORD = re.compile(r"[^\W\d_]+")
_ARTICLE = re.compile(r"(?<= )(?:(?:els?|la|l[aeo]s|the) |l['’])")
_SYNONYMS = {"?": "help", "h": "hint", "q": "quit", "exit": "quit"}


def command_in(text: str) -> str | None:
    known = _meanings({name: f"play.command.{name}" for name in COMMANDS})
    return (known | _SYNONYMS).get(folded(text))


def is_throw(text: str) -> bool:
    """Enter, a number or a word for it. Not just anything: it may be "undo", mistyped."""
    tidy = folded(text)
    return tidy.isdecimal() or tidy in ("", "t", "tira", "tirar", "throw", "roll")


def is_yes(text: str) -> bool:
    return folded(text) in ("s", "si", "y", "yes")


def label(game: Game[Any], move: object) -> str:
    """A move in the reader's language."""
    keys = game.words
    return _WORD.sub(lambda w: words(Message(keys[w[0]])) if w[0] in keys else w[0], str(move))


def menu(now: Replay) -> list[str]:
    """The numbered moves, without a first word that they all share."""
    labels = [label(now.game, move) for move in now.game.menu(now.state)]
    verbs = {text.partition(" ")[0] for text in labels}
    return [text.partition(" ")[2] or text for text in labels] if len(verbs) == 1 else labels


def move_in(now: Replay, text: str) -> str:
    """The legal move that is meant, or the error that says why there is none."""
    check_can_play(now)
    offered, tidy = now.game.menu(now.state), folded(text).rstrip(".)")
    if not tidy and len(now.moves()) == 1:
        return now.moves()[0]
    how = Message(f"{now.game.name}.typing")
    if not tidy:
        raise InvalidMoveError(how)
    # "11" is two ones if they can be kept, and a line of the list if it is typed as listed: "11)".
    is_listed = tidy.isdecimal() and len(tidy) < 5 and 1 <= int(tidy) <= len(offered)
    if is_listed and (len(tidy) == 1 or tidy != folded(text)):
        return str(offered[int(tidy) - 1])
    try:
        return _spelled(now, tidy)
    except (InvalidMoveError, IllegalMoveError) as error:
        if is_listed:
            return str(offered[int(tidy) - 1])
        if isinstance(error, IllegalMoveError):
            raise
    if tidy in _synonyms(now.game) | _meanings(dict(now.game.words)):
        raise InvalidMoveError(how)  # A verb alone, such as "keep": say what may follow it.
    if tidy.isdecimal():
        raise InvalidMoveError(Message("play.not_listed", number=quoted(tidy), how=how))
    raise InvalidMoveError(Message("play.not_understood", text=quoted(text.strip()), how=how))


def _spelled(now: Replay, tidy: str) -> str:
    """The move for a text in any language, with or without its first word."""
    meanings = _meanings(dict(now.game.words))
    known, tidy = _synonyms(now.game) | meanings, _ARTICLE.sub("", tidy)
    phrases = [rf"{re.escape(phrase)}\b" for phrase in known if " " in phrase]
    plain = re.sub("|".join([*phrases, _WORD.pattern]), lambda w: known.get(w[0], w[0]), tidy)
    plain = now.game.from_typing(now.state, plain)
    # A move's first word may be left out, or cut to its initial: "full", "1 1 6", "k 116".
    verbs = sorted({move.partition(" ")[0] for move in now.moves() if " " in move})
    initials = {typed[0] for typed, word in meanings.items() if word in verbs}
    rest = plain[1:] if plain[:1] in initials and not plain[1:2].isalpha() else plain
    for verb in verbs:
        with suppress(InvalidMoveError):
            return now.spell(plain if plain.startswith(verb) else f"{verb} {rest}")
    return now.spell(plain)


def _synonyms(game: Game[Any]) -> dict[str, str]:
    """Each other word that may be typed, with the word of the notation that it stands for."""
    return {
        folded(typed): word
        for word, key in game.synonyms.items()
        for tongue in LANGUAGES
        for typed in Message(key).translate(tongue).split(", ")
    }


def _meanings(keys: dict[str, str]) -> dict[str, str]:
    """Each word as it may be typed, with the word that it stands for. The reader's own wins."""
    return {
        folded(Message(key).translate(tongue)): word
        for tongue in (*LANGUAGES, language())
        for word, key in keys.items()
    }
