"""The games in a record or a PDN file. These functions run in a worker, and give finished JSON."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json
from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.core.errors import RecordError, quoted
from sobretaula.core.game import Game
from sobretaula.core.move_tree import GameTree
from sobretaula.core.pdn import PdnGame
from sobretaula.core.record import Move, Player, Record, is_record
from sobretaula.core.replay import opening, steps, without_take_backs
from sobretaula.locales import Message, MessageJson
from sobretaula.records import open_game


class FileGame(TypedDict):
    game: str
    seats: Sequence[Player]
    #: Its event, round and date, those that are known.
    about: Sequence[str]
    result: str | None
    #: Why it does not replay to its end.
    message: MessageJson | None
    rules: Mapping[str, Any] | None
    position: str | None
    moves: Sequence[str]
    #: By the number of moves played.
    comments: Mapping[int, str]
    #: The game as a PDN file of its own, whole even if it does not replay to its end.
    pdn: str | None


class FileGames(TypedDict):
    games: list[FileGame]
    #: The rules used for the games that name none, if there are such games.
    preset: str | None
    #: Each place, outside the games, with text that may be a move and was not read.
    notices: list[MessageJson]


class PdnText(TypedDict):
    pdn: str


def list_games(data: bytes, preset: str | None, language: str) -> bytes:
    """`FileGames`. `language` is for the computers' names, in a record's PDN."""
    if is_record(data):
        game = _of_record(open_game(data)[0], language)
        return to_json(FileGames(games=[game], preset=None, notices=[]))
    file = catalog.pdn().read(data, preset)
    listed: FileGames = {
        "games": list(map(_of_pdn, file.games)),
        "preset": file.preset if file.untyped else None,
        "notices": [notice.to_json() for notice in file.notices],
    }
    return to_json(listed)


def read_tree(data: bytes, preset: str | None) -> bytes:
    """The `GameTree` of the first game of a PDN file."""
    return catalog.pdn().read_tree(data, preset).model_dump_json().encode()


def write_tree(body: bytes) -> bytes:
    """`PdnText`, from the JSON of a `GameTree`."""
    return to_json(PdnText(pdn=catalog.pdn().write_tree(parse_tree(body))))


def parse_tree(body: bytes) -> GameTree:
    try:
        return GameTree.model_validate_json(body)
    except ValidationError as error:
        place = ".".join(map(str, error.errors(include_input=False)[0]["loc"])) or "nodes"
        raise RecordError(Message("server.field.invalid", field=quoted(place))) from error


def export(record: Record, language: str, played_on: date | None) -> str:
    return catalog.pdn().export(record, language, played_on)


def _start_of(game: Game[Any], record: Record) -> str | None:
    return record.start.position or game.position(opening(game, record).state)


def _of_record(record: Record, language: str) -> FileGame:
    game = catalog.game(record.game)
    taken = without_take_backs(steps(game, record))
    pdn = game.pdn.export(record, language) if game.pdn else None
    return {
        "game": record.game,
        "seats": record.players,
        "about": [],
        "result": _result(catalog.pdn().read(pdn.encode()).games[0]) if pdn else None,
        "message": None,
        "rules": record.rules,
        "position": None if record.start.is_level else _start_of(game, record),
        "moves": [s.before.spell(s.event.move) for s in taken if isinstance(s.event, Move)],
        "comments": {},
        "pdn": pdn,
    }


def _of_pdn(game: PdnGame) -> FileGame:
    return {
        "game": catalog.pdn().game,
        "seats": game.players,
        "about": game.about,
        "result": _result(game),
        "message": game.message.to_json() if game.message else None,
        "rules": game.rules.options() if game.start_fen else None,
        "position": game.start_fen,
        "moves": game.moves,
        "comments": game.comments,
        "pdn": game.to_text() if game.start_fen else None,
    }


def _result(game: PdnGame) -> str | None:
    return None if game.result == "*" else game.result
