"""The application: its routes, and the work that runs beside them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from sqlalchemy import Engine

from sobretaula import __version__
from sobretaula.engines.thinking import Thinkers
from sobretaula.live.computers import Computers
from sobretaula.live.parlour import Parlour
from sobretaula.live.upkeep import Upkeep, every
from sobretaula.reviews.reviews import Reviews
from sobretaula.server import refusals
from sobretaula.server.built_page import serve_page
from sobretaula.server.context import Context
from sobretaula.server.guard import Guard
from sobretaula.server.limits import Limits
from sobretaula.server.routes import (
    files,
    health,
    length,
    lobby,
    owner,
    planillas,
    play,
    positions,
    reviews,
    seats,
    study,
)
from sobretaula.server.settings import Settings
from sobretaula.server.shortcut import Shortcut
from sobretaula.storage.database import Database
from sobretaula.storage.listener import listen

# Routes are tried in order, so the busiest come first.
_ROUTERS = (
    play.router,
    seats.router,
    lobby.router,
    positions.router,
    length.router,
    study.router,
    planillas.router,
    reviews.router,
    files.router,
    health.router,
    owner.router,
)


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return document


def create_app(settings: Settings, engine: Engine) -> FastAPI:
    parlour = Parlour(Database(engine), pause=settings.bot_pause, capacity=settings.capacity)
    thinkers, limits = Thinkers(), Limits(enabled=settings.rate_limits)
    parts = Context(settings, parlour, thinkers, Reviews(parlour, thinkers), limits)
    # FastAPI's own documentation pages would load scripts from another host.
    app = _App(
        title="Sobretaula",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses=refusals.RESPONSES,
        lifespan=lambda _: _working(parts),
    )
    app.state.context = parts
    refusals.explain_errors(app)
    app.add_middleware(Shortcut)
    app.add_middleware(Guard, settings, parts.limits)
    for router in _ROUTERS:
        app.include_router(router)
    if settings.metrics:
        from sobretaula.server.metrics import add_metrics

        add_metrics(app, parts)
    app.add_route("/{path:path}", serve_page, include_in_schema=False)
    return app


@asynccontextmanager
async def _working(parts: Context) -> AsyncIterator[None]:
    parlour = parts.parlour
    computers, upkeep = Computers(parlour, parts.thinkers), Upkeep(parlour)
    chores = [
        every(1, computers.take_overdue),
        every(5, upkeep.poll),
        every(30, upkeep.drop_idle),
        every(60, parts.limits.forget_rested),
        every(3600, upkeep.expire),
    ]
    if parlour.database.shared:
        chores += [listen(parlour.database, parlour.hear), every(5, upkeep.renew_presence)]
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await computers.close()
        await parts.reviews.close()
        parts.thinkers.close()
        await parlour.database.close()
