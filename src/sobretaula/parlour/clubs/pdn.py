"""Many tables' games as one PDN file."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from fastapi import Response

from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.requests import download
from sobretaula.parlour.calls import Call
from sobretaula.parlour.clubs import export

#: As many as the largest Swiss can have.
MAX_GAMES = 6_000

_GAMES_A_JOB = 100


async def pdn_of(
    call: Call, event: str, games: Sequence[tuple[str, float, int | None]], language: str
) -> Response:
    """Each game is its table, when it was played, and any round. Deleted tables are passed over."""
    parlour, reading, texts = call.parlour, call.reading(), []
    if len(games) > MAX_GAMES:
        raise ConflictError(Message("clubs.too_many_games", limit=MAX_GAMES))
    call.spend(limits.THINKING, 1 + len(games) // _GAMES_A_JOB)
    for start in range(0, len(games), _GAMES_A_JOB):
        played = []
        for table_id, at, number in games[start : start + _GAMES_A_JOB]:
            with suppress(NotFoundError):
                record = await parlour.tables.record(reading, table_id)
                played.append(export.Played(record, date.fromtimestamp(at), event, number))
        if played:
            texts.append(await parlour.thinker.run(export.pdn, played, language))
    if not texts:
        raise NotFoundError(Message("clubs.no_games"))
    return download("\n".join(texts), "games.pdn")
