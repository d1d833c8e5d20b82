"""The parlour, and the part of an ASGI server that hands it the page's requests and sockets."""

import asyncio
import gc
import json
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pyodide.ffi import to_js
from starlette.types import Message, Scope

from pocket_edition import routes
from pocket_edition.thinking import WebWorkers
from sobretaula.core.errors import SobretaulaError
from sobretaula.parlour import restored
from sobretaula.parlour.app import create_app
from sobretaula.parlour.context import Parlour
from sobretaula.parlour.settings import Settings
from sobretaula.parlour.storage import opening
from sobretaula.parlour.storage.database import Database


class Server:
    """What `parlour.worker.ts` calls. The refusals of `open` and `prepare_backup` are JSON."""

    def __init__(self, start_worker: Callable[[], Any]) -> None:
        self._thinker, self._running = WebWorkers(start_worker), AsyncExitStack()

    async def open(self, file: str) -> str | None:
        """Bring the database up to date, and start."""
        try:
            self._engine = opening.open_engine(opening.url_of(Path(file)), name=Path(file).name)
        except SobretaulaError as error:
            return json.dumps(error.reason.to_json())
        parlour = Parlour(Database(self._engine), self._thinker, Settings(rate_limits=False))
        self._app = create_app(parlour, [routes.router])
        await self._running.enter_async_context(parlour.running())
        gc.freeze()
        gc.enable()
        return None

    def checkpoint(self) -> None:
        """Move all that is committed from SQLite's log into the database's own file."""
        with self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def prepare_backup(self, file: str, name: str, replaced: str) -> str | None:
        try:
            with opening.explained("database.cannot_restore", name):
                restored.prepare(Path(file), name)
                await restored.make_safe(opening.url_of(Path(file)), [Path(replaced)])
        except SobretaulaError as error:
            return json.dumps(error.reason.to_json())
        return None

    async def request(self, method: str, address: str, headers: Any, body: Any) -> Any:
        """The answer's status, headers and body."""
        incoming, sent = asyncio.Queue[Message](), list[Message]()
        incoming.put_nowait({"type": "http.request", "body": body.to_bytes()})

        async def send(message: Message) -> None:
            sent.append(message)

        scope = {**_scope("http", address, headers), "method": method}
        try:
            await self._app(scope, incoming.get, send)
        except Exception as error:  # Starlette has answered 500, and raises it to be logged.
            asyncio.get_running_loop().call_exception_handler({"exception": error})
        start, *parts = sent
        said = [[name.decode(), value.decode("latin-1")] for name, value in start["headers"]]
        return to_js([start["status"], said, b"".join(part.get("body", b"") for part in parts)])

    async def follow(
        self,
        address: str,
        headers: Any,
        hear: Callable[[], Awaitable[str | None]],
        say: Callable[[str], Awaitable[None]],
    ) -> int:
        """Serve a socket until either side closes it, and give the code of closing."""
        code, connected = 1000, False

        async def receive() -> Message:
            nonlocal connected
            if not connected:
                connected = True
                return {"type": "websocket.connect"}
            if text := await hear():
                return {"type": "websocket.receive", "text": text}
            return {"type": "websocket.disconnect", "code": code}

        async def send(message: Message) -> None:
            nonlocal code
            if message["type"] == "websocket.send":
                await say(message["text"])
            code = message.get("code", code)

        await self._app(_scope("websocket", address, headers), receive, send)
        return code


def _scope(kind: str, address: str, headers: Any) -> Scope:
    path, _, query = address.partition("?")
    return {
        "type": kind,
        "scheme": "http",
        "path": unquote(path),
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode("latin-1")) for name, value in headers],
    }
