"""Games as PDN text, in the plain form that other programs read."""

from collections.abc import Iterable, Iterator

from sobretaula.core.record import is_plain
from sobretaula.dames.pdn.game import Game
from sobretaula.dames.pdn.tags import RULES_TAG, names_rules, tags_for
from sobretaula.dames.pdn.tree import Line
from sobretaula.dames.rules import Rules

_WIDTH = 79


def write(games: Iterable[Game]) -> str:
    """The text of a file. A game that named no rules is given the ones it was read under."""
    return "\n".join(map(_game, games))


def _game(game: Game) -> str:
    tags = dict(game.tags)
    if not names_rules(game.tags) and game.status != "unsupported":
        named = tags_for(Rules.from_options(game.rules.options() | {"automatic_draws": True}))
        name = "GameType" if "GameType" in named else RULES_TAG
        tags = {key: value for key, value in tags.items() if key.lower() != name.lower()}
        tags[name] = named[name]
    header = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    # From a set-up position White leads each numbered move, as pydraughts expects.
    first_ply = int(game.tags.text("FEN").upper().startswith("B"))
    words = [*_words(game.main_line, first_ply), game.result]
    return "\n".join([*header, "", *_wrapped(words), ""])


def _escaped(value: str) -> str:
    one_line = "".join(c if is_plain(c) else " " for c in value)
    return one_line.replace("\\", "\\\\").replace('"', '\\"')


def _words(line: Line, first_ply: int) -> Iterator[str]:
    yield from _notes(line.notes, first_ply)
    for count, ply in enumerate(line.plies, first_ply):
        number = f"{count // 2 + 1}{'...' if count % 2 else '.'} "
        is_numbered = ply.squares and (count % 2 == 0 or count == first_ply)
        yield (number if is_numbered else "") + ply.text + "".join(_marks(ply.marks))
        yield from _notes(ply.notes, count)


def _marks(marks: list[str]) -> Iterator[str]:
    """Only the first touches the move: two of them together would read as one."""
    for place, mark in enumerate(marks):
        yield f" {mark}" if place or mark.startswith("$") else mark


def _notes(notes: list[str | Line], ply: int) -> Iterator[str]:
    for note in notes:
        if isinstance(note, Line):
            yield from ("(", *_words(note, ply), ")")
        else:
            yield "{" + note.replace("}", ")") + "}"


def _wrapped(words: list[str]) -> Iterator[str]:
    """Lines of about the usual width. A comment keeps its own line breaks, and is not split."""
    line = ""
    for word in words:
        if line and len(line) + len(word) >= _WIDTH and word != ")":
            yield line
            line = ""
        line += word if not line or line.endswith("(") or word == ")" else f" {word}"
    yield line
