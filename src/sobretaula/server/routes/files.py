"""Opening a record or a PDN file, to see what games it holds."""

from typing import Any

from fastapi import APIRouter, Request, Response

from sobretaula import catalog
from sobretaula.core.record import Move, Record, is_record
from sobretaula.core.replay import standing, steps
from sobretaula.locales import Message
from sobretaula.review import open_game
from sobretaula.server import limits
from sobretaula.server.context import as_json, context
from sobretaula.server.refusals import TooLargeError

router = APIRouter(prefix=limits.FILES_PATH.rstrip("/"))

#: For the `openapi_extra` of a route whose body is a file.
FILE_BODY: dict[str, Any] = {"requestBody": {"content": {"application/octet-stream": {}}}}
#: About 2,000 games, which take several seconds to replay.
PDN_BYTES = 2**20

_BYTES_A_THOUGHT = 16 * 2**10
_ABOUT = ("Event", "Round", "Date")


async def file_of(request: Request) -> bytes:
    """The request's body, paid for by its size."""
    data = await request.body()
    if len(data) > PDN_BYTES and not is_record(data):
        raise TooLargeError(Message("coach.pdn_too_big", megabytes=PDN_BYTES // 2**20))
    cost = 1 + min(len(data), PDN_BYTES) // _BYTES_A_THOUGHT
    context(request).limits.spend(limits.THINKING, request, cost)
    return data


@router.post("/games", openapi_extra=FILE_BODY)
async def games(request: Request, preset: str | None = None) -> Response:
    """The games of a file. `preset` is for PDN games that name no rules, and is else guessed."""
    data = await file_of(request)

    def listed() -> Response:
        if is_record(data):
            return as_json({"games": [_of_record(open_game(data)[0])], "preset": None})
        file = catalog.offering("pdn").read(data, preset)
        used = file.preset if file.untyped else None
        return as_json({"games": [_of_pdn(game) for game in file.games], "preset": used})

    return await context(request).reviews.run(listed)


def _of_record(record: Record) -> dict[str, Any]:
    taken = standing(steps(catalog.game(record.game), record))
    return {
        "game": record.game,
        "seats": record.players,
        "about": [],
        "result": None,
        "message": None,
        "rules": record.rules,
        "position": record.start.position,
        "moves": [s.before.spell(s.event.move) for s in taken if isinstance(s.event, Move)],
        "comments": {},
        "pdn": None,
    }


def _of_pdn(game: Any) -> dict[str, Any]:
    """`comments` are by the number of moves played. `pdn` is the game as a file of its own."""
    files, line = catalog.offering("pdn"), game.main_line
    notes = [line.notes, *(ply.notes for ply in line.plies[: game.plies])]
    comments = (" ".join(note for note in some if isinstance(note, str)) for some in notes)
    return {
        "game": catalog.offerer("pdn"),
        "seats": game.players,
        "about": [text for tag in _ABOUT if (text := game.tags.text(tag).strip("?."))],
        "result": None if game.result == "*" else game.result,
        "message": game.message and game.message.to_json(),
        "rules": game.rules.options() if game.start_fen else None,
        "position": game.start_fen,
        "moves": game.moves,
        "comments": {played: text for played, text in enumerate(comments) if text},
        "pdn": None if game.message else files.write([game]),
    }
