"""Running the application on uvicorn, tuned for thousands of sockets."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import uvicorn
from sqlalchemy import Engine
from starlette import types
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call
from sobretaula.parlour.context import Parlour
from sobretaula.parlour.live.upkeep import every
from sobretaula.parlour.tables.changes import stop_clocks_of_the_absent
from sobretaula.server.app import create_app
from sobretaula.server.controls import Controls
from sobretaula.server.garbage import collect_garbage, give_back_freed_memory
from sobretaula.server.listening import LOOPBACK

if TYPE_CHECKING:
    from sobretaula.server.push.notifier import Notifier

_OPEN_FILES = 65_536
#: How long a thread waits for the GIL. The writer does a dozen times in each commit, so with the
#: usual 5 ms it could store nothing until the event loop had run out of work.
_SWITCH_SECONDS = 0.0005
_STOPPING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def run(controls: Controls, engine: Engine, ready: Callable[[], None]) -> None:
    """Serve until a signal or the owner says to stop, then finish what is under way and return."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    _allow_many_sockets()
    give_back_freed_memory()
    sys.setswitchinterval(_SWITCH_SECONDS)
    for name in _STOPPING_SIGNALS:
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, lambda *_: controls.stop())
    loop = uvicorn.Config("", log_config=None).get_loop_factory()
    with asyncio.Runner(loop_factory=loop) as runner:
        runner.run(_serve(controls, engine, ready))


async def _serve(controls: Controls, engine: Engine, ready: Callable[[], None]) -> None:
    try:
        while True:
            await _Server(controls, engine, ready).serve(sockets=[])
            await asyncio.to_thread(controls.supervisor.close)
            if controls.stopping:
                return
            engine = await asyncio.to_thread(controls.reopen)
            ready = _nothing
    finally:
        await controls.endgames.stop()
        await controls.access.tunnel.stop()
        await controls.access.local_name.withdraw()


def _nothing() -> None:
    pass


class _Server(uvicorn.Server):
    """One opening of the parlour, on connections from our own listener.

    uvicorn has no public way to be handed a connection, or to drop those of one address, and
    `listening.py` says why it cannot do the listening. `_protocol` and `_drop_phones` do just that.
    """

    def __init__(self, controls: Controls, engine: Engine, ready: Callable[[], None]) -> None:
        self._controls, self._ready = controls, ready
        self._chores: list[asyncio.Task[None]] = []
        app = create_app(controls.settings, engine, controls.key)
        app.state.controls = controls
        self._parlour: Parlour = app.state.parlour
        self._notifier = app.state.notifier = _notifier(self._parlour, controls.access.fixed_url)
        controls.supervisor.attach(self._parlour.hub.database)
        config = uvicorn.Config(
            _behind_proxies(app, controls),
            interface="asgi3",
            lifespan="on",
            log_config=None,
            # An access log would list table ids, each of which lets its reader watch.
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="websockets-sansio",
            ws_per_message_deflate=False,
            ws_max_size=limits.SOCKET_MESSAGE_BYTES,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=10,
        )
        super().__init__(config)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """`run` has them, so that none is missed between two openings."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        access, supervisor = self._controls.access, self._controls.supervisor
        access.on_shut = self._drop_phones
        async with access.switching:
            access.listener.start(self._protocol)
        chores = [
            every(0.5, supervisor.watch_file),
            every(2, self._refresh_addresses),
            every(1, self._mind_far_players),
            every(60, supervisor.back_up_daily),
            collect_garbage(),
        ]
        if self._notifier:
            chores.append(every(10, self._notifier.remind_everyone))
        self._chores = [asyncio.create_task(chore) for chore in chores]
        self._ready()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._controls.closing

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        access = self._controls.access
        async with access.switching:
            await access.listener.pause()
        for chore in self._chores:
            chore.cancel()
        await super().shutdown(sockets)
        await asyncio.wait(self._chores)

    def _protocol(self) -> asyncio.Protocol:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        state = self.lifespan.state
        return protocol(config=self.config, server_state=self.server_state, app_state=state)

    def _drop_phones(self) -> None:
        connection: Any
        for connection in list(self.server_state.connections):
            if connection.server and connection.server[0] != LOOPBACK:
                connection.shutdown()

    async def _mind_far_players(self) -> None:
        """When the tunnel has gone, in this run or with the last, its players have no way in."""
        access = self._controls.access
        is_open = access.tunnel.url is not None
        if is_open != access.tunnel_was_open:
            if not is_open:
                await stop_clocks_of_the_absent(Call(self._parlour))
            await access.remember_tunnel(is_open)

    async def _refresh_addresses(self) -> None:
        access, hub = self._controls.access, self._parlour.hub
        access.refresh()
        await hub.start()  # Until then its id is not known.
        await access.announce_name(hub.identity.id)


def _notifier(parlour: Parlour, lasting_url: str | None) -> "Notifier | None":
    """A browser ties its subscription to the address, and gives one only over HTTPS."""
    if not (lasting_url and lasting_url.startswith("https://")):
        return None
    from sobretaula.server.push.notifier import Notifier

    return Notifier(parlour, lasting_url)


def _behind_proxies(app: Any, controls: Controls) -> types.ASGIApp:
    """A tunnel is a proxy on this computer: without this, all its visitors would be one client."""
    proxies, tunnel = controls.settings.proxies, controls.access.tunnel
    usual: Any = ProxyHeadersMiddleware(app, proxies) if proxies else app
    tunnelled: Any = ProxyHeadersMiddleware(usual, LOOPBACK)

    async def serve(scope: types.Scope, receive: types.Receive, send: types.Send) -> None:
        await (tunnelled if tunnel.url else usual)(scope, receive, send)

    return serve


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
