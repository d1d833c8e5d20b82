"""For a balancer or a monitor."""

from fastapi import APIRouter, Request

from sobretaula.parlour.api.requests import parlour_of
from sobretaula.parlour.storage.health import check_health
from sobretaula.server.owner_views import Health

router = APIRouter(prefix="/api")


@router.get("/health")
async def health(request: Request) -> Health:
    """200 when games can be played and stored, and otherwise 503 with the reason."""
    await check_health(parlour_of(request).hub.database)
    return Health(status="ok")
