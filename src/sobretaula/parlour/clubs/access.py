"""Who may do what in a club, for its routes; and the files that they answer."""

from typing import Any, Literal, NamedTuple

from fastapi import Request, Response

from sobretaula.core import tokens
from sobretaula.parlour.clubs.club import Club
from sobretaula.parlour.clubs.stored import StoredClub
from sobretaula.parlour.context import caller, context, required_key

Language = Literal["ca", "es", "en"]

CSV: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/csv": {}}}},
}
PDN: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/plain": {}}}},
}


class Visit(NamedTuple):
    stored: StoredClub
    key: str

    @property
    def club(self) -> Club:
        return self.stored.club

    def once(self, request_id: str | None) -> str | None:
        """What marks this request as done."""
        return request_id and tokens.request_key(self.key, request_id)


async def reader(request: Request, club_id: str) -> Visit:
    """A member, or one of the club's screens."""
    key = required_key((await caller(request)).key)
    visit = Visit(await context(request).clubs.store.get(club_id), key)
    visit.club.role(key)
    return visit


async def member(request: Request, club_id: str) -> Visit:
    visit = await reader(request, club_id)
    visit.club.check_member(visit.key)
    return visit


async def organiser(request: Request, club_id: str) -> Visit:
    visit = await reader(request, club_id)
    visit.club.check_organiser(visit.key)
    return visit


def download(content: bytes | str, name: str) -> Response:
    kind = "text/csv" if name.endswith(".csv") else "text/plain"
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, kind)
