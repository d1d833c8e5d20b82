"""The application: its routes, and the work that runs beside them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from typing import Any

from fastapi import FastAPI
from sqlalchemy import Engine

from sobretaula import __version__
from sobretaula.core.errors import UnavailableError
from sobretaula.parlour import length, lobby
from sobretaula.parlour.api import refusals
from sobretaula.parlour.clubs import routes as clubs
from sobretaula.parlour.clubs import screen_routes as screens
from sobretaula.parlour.clubs import standings_routes as standings
from sobretaula.parlour.clubs.clubs import Clubs
from sobretaula.parlour.context import Context
from sobretaula.parlour.limits import Limits
from sobretaula.parlour.live.hub import Hub
from sobretaula.parlour.live.parlour_time import TICK_SECONDS
from sobretaula.parlour.live.presence import Lease
from sobretaula.parlour.live.upkeep import drop_idle, every, poll
from sobretaula.parlour.people import my_routes as mine
from sobretaula.parlour.people import routes as people
from sobretaula.parlour.people.holdings import Holdings
from sobretaula.parlour.people.people import People
from sobretaula.parlour.planillas import routes as planillas
from sobretaula.parlour.planillas.planillas import Planillas
from sobretaula.parlour.puzzles import routes as puzzles
from sobretaula.parlour.puzzles.puzzles import Puzzles
from sobretaula.parlour.reviews import routes as reviews
from sobretaula.parlour.reviews.reviews import Reviews
from sobretaula.parlour.reviews.views import write_review
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.storage.database import Database
from sobretaula.parlour.studies import file_routes as files
from sobretaula.parlour.studies import routes as positions
from sobretaula.parlour.tables import play_routes as play
from sobretaula.parlour.tables import routes as seats
from sobretaula.parlour.tables import study_routes as study
from sobretaula.parlour.tables.computers import Computers
from sobretaula.parlour.tables.store import Parlour
from sobretaula.parlour.tournaments import routes as tournaments
from sobretaula.server import health
from sobretaula.server import host_routes as new_hosts
from sobretaula.server import owner_routes as owner
from sobretaula.server.built_page import serve_page
from sobretaula.server.guard import Guard
from sobretaula.server.workers import Workers

# Routes are tried in order, so the busiest come first.
_ROUTERS = (
    play.router,
    seats.router,
    lobby.router,
    mine.router,
    people.router,
    positions.router,
    length.router,
    study.router,
    planillas.router,
    clubs.router,
    standings.router,
    tournaments.router,
    screens.router,
    reviews.router,
    puzzles.router,
    files.router,
    health.router,
    owner.router,
    new_hosts.router,
)


class App(FastAPI):
    context: Context

    def openapi(self) -> dict[str, Any]:
        return _document()


@cache
def _document() -> dict[str, Any]:
    described = FastAPI(title="Sobretaula", version=__version__, responses=refusals.RESPONSES)
    for router in _ROUTERS:
        described.include_router(router)
    document = described.openapi()
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document


def create_context(settings: Settings, engine: Engine) -> Context:
    hub, engines = Hub(Database(engine), settings.bot_pause), Workers()
    parlour, sheets = Parlour(hub, settings.capacity), Planillas(hub)
    reviews = Reviews(parlour, engines, write_review)
    return Context(
        settings=settings,
        limits=Limits(enabled=settings.rate_limits),
        hub=hub,
        engines=engines,
        parlour=parlour,
        reviews=reviews,
        planillas=sheets,
        people=People(hub),
        holdings=Holdings(parlour, sheets),
        clubs=Clubs(parlour, sheets, engines, reviews),
        puzzles=Puzzles(parlour),
    )


def create_app(settings: Settings, engine: Engine) -> App:
    parts = create_context(settings, engine)
    # FastAPI's own documentation pages would load scripts from another host.
    app = App(
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # No request leaves the host, and even finding that out would cost each action time.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=lambda _: _working(parts),
    )
    app.context = parts
    refusals.explain_errors(app)
    app.add_middleware(Guard, settings, parts.limits)
    for router in _ROUTERS:
        # `include_router` would build each route again on its first request, and hold up everyone.
        app.router.routes += router.routes
    if settings.metrics:
        from sobretaula.server.metrics import add_metrics

        add_metrics(app, parts)
    app.add_route("/{path:path}", serve_page, include_in_schema=False)
    return app


@asynccontextmanager
async def _working(parts: Context) -> AsyncIterator[None]:
    hub, computers = parts.hub, Computers(parts.parlour, parts.engines)
    with suppress(UnavailableError):  # A damaged database is served, so that it can be restored.
        await hub.start()
    chores = [
        every(5, hub.start),
        every(TICK_SECONDS, computers.keep_time),
        every(60, parts.limits.forget_rested),
        every(3600, parts.parlour.expire),
        *(every(30, partial(drop_idle, store)) for store in parts.stores),
    ]
    if hub.listener:
        chores += [hub.listener.run(), every(5, Lease(parts.stores).renew)]
        chores += [every(5, partial(poll, store)) for store in parts.stores]
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await computers.close()
        await parts.clubs.background.close()
        await parts.reviews.close()
        await parts.engines.close()
        await hub.database.close()
