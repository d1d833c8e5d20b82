"""A quick tunnel: ``cloudflared tunnel --url …`` logs a random public address that leads here.

It logs the address before it has connected, and goes on running when the connection is lost. So we
ask its metrics server, whose ``/ready`` answers 200 only while it is connected.
"""

import asyncio
import http.client
import os
import re
import shutil
import sys
from asyncio.subprocess import PIPE, STDOUT
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from sobretaula.core.errors import UnavailableError
from sobretaula.locales import Message
from sobretaula.server import stop_with_parent

#: The service's own address, api.trycloudflare.com, shows in the log when a request to it fails.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_METRICS_PORT = re.compile(r"metrics server on 127\.0\.0\.1:(\d+)")
_CONFIG = Path(__file__).with_name("cloudflared.yml")
_START_SECONDS = 60
_POLL_SECONDS = 1
_SAID_LENGTH = 300


def find_cloudflared() -> str | None:
    """Its installers' folders too, since a running program never sees PATH change."""
    usual = ["/opt/homebrew/bin", "/usr/local/bin"] if sys.platform == "darwin" else []
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)"):
        if folder := os.environ.get(variable):
            usual.append(f"{folder}\\cloudflared")
    return shutil.which("cloudflared", path=os.pathsep.join([*os.get_exec_path(), *usual]))


class Tunnel:
    def __init__(self, target: str, changed: Callable[[], None]) -> None:
        #: The public address, only while it leads here.
        self.url: str | None = None
        #: Whether it has connected since it was started.
        self.has_connected = False
        #: Why it last stopped, unless it was asked to.
        self.problem: Message | None = None
        self._target, self._changed = target, changed
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self) -> None:
        if self.is_running:
            return
        program = find_cloudflared()
        if program is None:
            raise UnavailableError(Message("parlour.tunnel.missing"))
        self.problem, self.has_connected = None, False
        self._task = asyncio.create_task(self._run(program))

    async def stop(self) -> None:
        self.problem = None
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self, program: str) -> None:
        command = [program, "tunnel", "--config", str(_CONFIG), "--url", self._target]
        # Left to itself a quick tunnel tries only QUIC, which many networks block.
        command += ["--protocol", "auto", "--metrics", "127.0.0.1:0"]
        # These variables configure it too.
        env = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", "-S", stop_with_parent.__file__, *command),
            env=env,
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        try:
            self.problem = await self._follow(process.stdout)
        finally:
            self._show(None)
            process.stdin.close()
            await process.wait()

    async def _follow(self, output: asyncio.StreamReader) -> Message:
        """Follow its connection until it ends, and give why it ended."""
        log = _Log()
        reading = asyncio.create_task(log.read(output))
        try:
            async with asyncio.timeout(_START_SECONDS) as waiting:
                while not reading.done():
                    port = log.metrics_port
                    is_connected = port and await asyncio.to_thread(_is_connected, port)
                    self._show(log.address if is_connected else None)
                    if self.url:
                        self.has_connected = True
                        waiting.reschedule(None)
                    await asyncio.wait([reading], timeout=_POLL_SECONDS)
        except TimeoutError:
            return Message("parlour.tunnel.no_answer")
        finally:
            reading.cancel()
        return Message("parlour.tunnel.stopped", why=log.last_line[-_SAID_LENGTH:] or "…")

    def _show(self, url: str | None) -> None:
        if url != self.url:
            self.url = url
            self._changed()


class _Log:
    """What cloudflared has said so far."""

    address: str | None = None
    metrics_port: int | None = None
    last_line = ""

    async def read(self, output: asyncio.StreamReader) -> None:
        async for line in output:
            said = self.last_line = line.decode(errors="replace").strip() or self.last_line
            if self.address is None and (found := _ADDRESS.search(said)):
                self.address = found[0]
            if self.metrics_port is None and (found := _METRICS_PORT.search(said)):
                self.metrics_port = int(found[1])


def _is_connected(metrics_port: int) -> bool:
    metrics = http.client.HTTPConnection("127.0.0.1", metrics_port, timeout=2)
    with suppress(OSError, http.client.HTTPException), closing(metrics):
        metrics.request("GET", "/ready")
        return metrics.getresponse().status == 200
    return False
