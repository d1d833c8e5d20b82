"""The parlour on a real computer: with threads, workers, a guard, an owner and the page."""

from concurrent.futures import ThreadPoolExecutor

from fastapi import FastAPI
from sqlalchemy import Engine

from sobretaula.parlour import app as plain
from sobretaula.parlour.context import Parlour
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.storage.database import Database
from sobretaula.server import health, host_routes, local_name_routes, owner_routes
from sobretaula.server.built_page import serve_page
from sobretaula.server.guard import Guard
from sobretaula.server.notices import NoticeListener
from sobretaula.server.pocket_files import serve_pocket
from sobretaula.server.push import routes as push_routes
from sobretaula.server.workers import Workers

_READERS = 3


def create_app(settings: Settings, engine: Engine, owner_key: str | None = None) -> FastAPI:
    readers, writer = ThreadPoolExecutor(_READERS, "reader"), ThreadPoolExecutor(1, "writer")
    database = Database(engine, readers, writer)
    listener = NoticeListener(database) if database.shared else None
    parlour = Parlour(database, Workers(), settings, listener=listener, owner_key=owner_key)
    routes = health, owner_routes, host_routes, local_name_routes, push_routes
    app = plain.create_app(parlour, [module.router for module in routes])
    app.add_middleware(Guard, settings, parlour.limits)
    if settings.metrics:
        from sobretaula.server.metrics import add_metrics

        add_metrics(app, parlour)
    app.add_route("/pocket/{path:path}", serve_pocket, include_in_schema=False)
    app.add_route("/{path:path}", serve_page, include_in_schema=False)
    return app
