"""A game as a collection keeps it: its PDN, and what is derived from that. These run in a worker.

An entry's `line` has a short hash of each position of the main line, in order. So one search of
its bytes says whether the game reached a position and at which ply, and the bytes that follow say
what was played there.
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from sobretaula import catalog
from sobretaula.core.errors import RecordError
from sobretaula.core.move_tree import GameTree
from sobretaula.core.pdn import PdnGame
from sobretaula.core.record import Player, Record, is_record
from sobretaula.core.text import LONGEST, made_plain, searchable
from sobretaula.locales import Message
from sobretaula.parlour.studies import files
from sobretaula.records import open_game

#: One search in ten million finds a game wrongly, in a collection of the largest size.
KEY_BYTES = 6

#: Which seat won.
Result: TypeAlias = Literal["first", "draw", "second", "none"]

_RESULTS: dict[tuple[int, ...] | None, Result] = {(0,): "first", (): "draw", (1,): "second"}
_YEAR_FIRST = re.compile(r"\b([0-9]{4})(?:[./-]([0-9]{1,2})(?:[./-]([0-9]{1,2}))?)?\b")
_YEAR_LAST = re.compile(r"\b(?:([0-9]{1,2})[./-])?([0-9]{1,2})[./-]([0-9]{4})\b")


class Entry(NamedTuple):
    first: str
    second: str
    event: str
    #: See `day_of`.
    date: str
    players_sought: str
    event_sought: str
    result: Result
    line: bytes
    pdn: str

    @property
    def version(self) -> str:
        """Unlike a count of changes, it means the same after a backup is restored."""
        return digest(self.pdn.encode())

    def without_names(self) -> "Entry":
        return self._replace(first="", second="", players_sought="")


class ReadFile(NamedTuple):
    entries: list[Entry]
    #: For each game that could not begin, why.
    left_out: list[Message]


class Played(NamedTuple):
    """A game of this parlour."""

    record: Record
    on: date
    event: str | None
    winners: tuple[int, ...] | None


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def key_of(position: str) -> bytes:
    return hashlib.sha256(position.encode()).digest()[:KEY_BYTES]


def result_of(winners: Sequence[int] | None) -> Result:
    return _RESULTS.get(None if winners is None else tuple(winners), "none")


def day_of(text: str, unknown: str = "00") -> str:
    """A date as eight digits, which sort in any database; or "" if it has no year.

    >>> day_of("1983.07.??"), day_of("21/7/1983"), day_of("1983", unknown="99"), day_of("?")
    ('19830700', '19830721', '19839999', '')
    """
    if found := _YEAR_LAST.search(text):
        day, month, year = found.groups()
    elif found := _YEAR_FIRST.search(text):
        year, month, day = found.groups()
    else:
        return ""
    return year + "".join((part or unknown).zfill(2) for part in (month, day))


def of_file(data: bytes, preset: str | None, language: str) -> ReadFile:
    """A game with a bad move is kept whole. `language` is for a record's computers."""
    if is_record(data):
        data = catalog.pdn().export(open_game(data)[0], language).encode()
    games = catalog.pdn().read(data, preset).games
    return ReadFile(
        [_entry(game) for game in games if game.start_fen],
        [game.message for game in games if game.message and not game.start_fen],
    )


def of_tree(body: bytes) -> Entry:
    """From the JSON of a `GameTree`. It is refused unless all of it would open again."""
    tree = files.parse_tree(body)
    entry = _entry(_read(catalog.pdn().write_tree(tree)))
    if len(catalog.pdn().read_tree(entry.pdn.encode()).nodes) != len(tree.nodes):
        raise RecordError(Message("collections.cannot_keep"))
    return entry


def of_played(games: Iterable[Played], language: str) -> list[Entry]:
    """With nobody's name, even in a comment. Only their table says who played."""
    entries = []
    for record, on, event, winners in games:
        players = tuple(Player(bot=player.bot) for player in record.players)
        unnamed = record.model_copy(update={"players": players})
        text = catalog.pdn().export(unnamed, language, on, event=event, winners=winners)
        entries.append(_entry(_read(text)).without_names())
    return entries


def with_names(games: Iterable[tuple[str, Sequence[str]]]) -> list[str]:
    """Each game's PDN with its players."""
    return [_read(text).named(names).to_text() for text, names in games]


def opened(text: str) -> tuple[GameTree, Message | None]:
    """A game's tree, and why its main line does not replay to the end."""
    tree, fault = catalog.pdn().read_tree(text.encode()), _read(text).message
    if fault is None or "move" not in fault.params:
        return tree, None
    # Its game and its line are those of the stored text, which nobody sees.
    told = {name: fault.params[name] for name in ("move", "text", "why")}
    return tree, Message("collections.at_move", **told)


def _read(text: str) -> PdnGame:
    return catalog.pdn().read(text.encode()).games[0]


def _entry(game: PdnGame) -> Entry:
    first, second, event = map(_shown, (*game.names, game.event))
    return Entry(
        first,
        second,
        event,
        day_of(game.date),
        searchable(f"{first} {second}"),
        searchable(event),
        result_of(game.winners),
        b"".join(map(key_of, game.positions())),
        game.to_text(),
    )


def _shown(text: str) -> str:
    return made_plain(text)[: LONGEST["title"]].strip() if text.strip("?") else ""
