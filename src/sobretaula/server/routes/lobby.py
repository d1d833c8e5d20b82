"""What the lobby needs: the games on offer, my tables, and QR codes for invitations."""

from typing import Annotated, Any

import segno
from fastapi import APIRouter, Request, Response
from pydantic import Field, StringConstraints

from sobretaula import __version__, catalog
from sobretaula.core import tokens
from sobretaula.core.record import MAX_NAME, Model
from sobretaula.server import limits
from sobretaula.server.context import as_json, context
from sobretaula.storage import rows

router = APIRouter(prefix="/api")


class KnownTable(Model):
    id: str
    token: str | None = None


class MyTables(Model):
    tables: Annotated[list[KnownTable], Field(max_length=limits.LOBBY_TABLES)]


class QrText(Model):
    text: Annotated[str, StringConstraints(min_length=1, max_length=400)]


@router.get("/parlour")
async def parlour(request: Request) -> Response:
    """The games, their options, and the address for invitations."""
    return as_json(
        {
            "version": __version__,
            "games": [_described(entry) for entry in catalog.GAMES.values()],
            "public_url": context(request).settings.public_url,
            "limits": {"name": MAX_NAME, "chat": limits.CHAT_LENGTH},
        }
    )


@router.post("/lobby")
async def lobby(mine: MyTables, request: Request) -> Response:
    """How these tables stand, less any that are gone. It is a POST to keep tokens out of URLs."""
    bearers = {t.id: t.token and tokens.hashed(t.token) for t in mine.tables if tokens.is_id(t.id)}
    database = context(request).parlour.database
    return as_json({"tables": await database.read(lambda c: rows.summaries(c, bearers))})


@router.post("/qr")
def qr(asked: QrText, request: Request) -> Response:
    """A QR code, as rows of 0 and 1 without a margin."""
    context(request).limits.spend(limits.THINKING, request)
    return as_json({"rows": ["".join(map(str, row)) for row in segno.make_qr(asked.text).matrix]})


def _described(entry: catalog.Entry) -> dict[str, Any]:
    game = catalog.game(entry.name)
    return {
        "name": entry.name,
        "seats": _span(game.seats),
        "has_dice": game.has_dice,
        "can_agree_draw": game.can_agree_draw,
        "colours": game.colours,
        "defaults": game.rules().options(),
        "options": {
            name: _span(choices) if isinstance(choices, range) else choices
            for name, choices in game.rules.choices().items()
        },
        "presets": {name: rules.options() for name, rules in game.presets.items()},
        "offers": entry.offers,
    }


def _span(numbers: range) -> dict[str, int]:
    return {"min": numbers[0], "max": numbers[-1]}
