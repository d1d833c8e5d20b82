"""The parlour as a plain ASGI application."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI

from sobretaula import __version__
from sobretaula.parlour import length
from sobretaula.parlour.api import refusals
from sobretaula.parlour.clubs import routes as clubs
from sobretaula.parlour.clubs import screen_routes as screens
from sobretaula.parlour.clubs import standings_routes as standings
from sobretaula.parlour.clubs.roster import routes as roster
from sobretaula.parlour.context import Parlour
from sobretaula.parlour.planillas import routes as planillas
from sobretaula.parlour.profiles import inbox
from sobretaula.parlour.profiles import routes as profiles
from sobretaula.parlour.puzzles import routes as puzzles
from sobretaula.parlour.reviews import routes as reviews
from sobretaula.parlour.studies import collection_routes as collections
from sobretaula.parlour.studies import file_routes as files
from sobretaula.parlour.studies import routes as positions
from sobretaula.parlour.tables import lobby_routes as lobby
from sobretaula.parlour.tables import play_routes as play
from sobretaula.parlour.tables import routes as seats
from sobretaula.parlour.tournaments import routes as tournaments

# Routes are tried in order, so the busiest come first.
_ROUTERS = (
    play.router,
    seats.router,
    lobby.router,
    profiles.router,
    inbox.router,
    positions.router,
    length.router,
    planillas.router,
    clubs.router,
    roster.router,
    standings.router,
    tournaments.router,
    screens.router,
    reviews.router,
    puzzles.router,
    files.router,
    collections.router,
)


def create_app(parlour: Parlour, more: Sequence[APIRouter] = ()) -> FastAPI:
    """Its lifespan is `parlour.running()`. `more` has the routes of whatever serves it."""
    routers = (*_ROUTERS, *more)

    @cache
    def document() -> dict[str, Any]:
        described = FastAPI(title="Sobretaula", version=__version__, responses=refusals.RESPONSES)
        for router in routers:
            described.include_router(router)
        made = described.openapi()
        made["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return made

    class App(FastAPI):
        def openapi(self) -> dict[str, Any]:
            return document()

    app = App(
        # `include_router` would build each route again on its first request, and hold up everyone.
        routes=[route for router in routers for route in router.routes],
        # FastAPI's own documentation pages would load scripts from another host.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # No request leaves the host, and even finding that out would cost each action time.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=lambda _: parlour.running(),
    )
    app.state.parlour = parlour
    refusals.explain_errors(app)
    return app
