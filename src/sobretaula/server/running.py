"""Running the application on uvicorn, tuned for thousands of sockets."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from sobretaula.server import limits

_OPEN_FILES = 65_536


def run(
    app: FastAPI, listener: socket.socket, proxies: str | None, ready: Callable[[], None]
) -> None:
    """Serve until SIGINT or SIGTERM, then finish what is under way and return."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            # Play leaves next to no cycles, yet looking for them took a tenth of the time. So it
            # waits until tens of megabytes may be garbage, and leaves out start-up's objects.
            gc.freeze()
            gc.set_threshold(500_000, 1, 1)
            ready()

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    _allow_many_sockets()
    config = uvicorn.Config(
        app,
        log_config=None,
        # An access log would list table ids, each of which lets its reader watch.
        access_log=False,
        server_header=False,
        proxy_headers=proxies is not None,
        forwarded_allow_ips=proxies,
        ws_per_message_deflate=False,
        ws_max_size=limits.SOCKET_MESSAGE_BYTES,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
    )
    # Once it has shut down, uvicorn raises the signal again for the handler that it found.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
