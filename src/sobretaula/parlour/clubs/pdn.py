"""Many tables' games as one PDN file."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from fastapi import Request, Response

from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.clubs import export
from sobretaula.parlour.clubs.access import download
from sobretaula.parlour.context import context

#: As many as the largest Swiss can have.
MAX_GAMES = 6_000

_GAMES_A_JOB = 100


async def pdn_of(
    request: Request, event: str, games: Sequence[tuple[str, float, int | None]], language: str
) -> Response:
    """Each game is its table, when it was played, and any round. Deleted tables are passed over."""
    parts, texts = context(request), []
    if len(games) > MAX_GAMES:
        raise ConflictError(Message("clubs.too_many_games", limit=MAX_GAMES))
    parts.limits.spend(limits.THINKING, request, 1 + len(games) // _GAMES_A_JOB)
    for start in range(0, len(games), _GAMES_A_JOB):
        played = []
        for table_id, at, number in games[start : start + _GAMES_A_JOB]:
            with suppress(NotFoundError):
                record = await parts.parlour.record(table_id)
                played.append(export.Played(record, date.fromtimestamp(at), event, number))
        if played:
            texts.append(await parts.engines.run(export.pdn, played, language))
    if not texts:
        raise NotFoundError(Message("clubs.no_games"))
    return download("\n".join(texts), "games.pdn")
