"""A quick tunnel: ``cloudflared tunnel --url …`` logs a random public address that leads here."""

import asyncio
import os
import re
import shutil
import sys
from asyncio.subprocess import PIPE, STDOUT
from collections.abc import Callable

from sobretaula.core.errors import UnavailableError
from sobretaula.locales import Message
from sobretaula.server import tethered

#: The service's own address, api.trycloudflare.com, shows in the log when a request to it fails.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_START_SECONDS = 60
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
        #: The public address, once there is one.
        self.url: str | None = None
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
        self.problem = None
        self._task = asyncio.create_task(self._run(program))

    async def stop(self) -> None:
        self.problem = None
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self, program: str) -> None:
        # An update would replace the process with one that is not ours to stop.
        command = [program, "tunnel", "--no-autoupdate", "--url", self._target]
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-I", "-S", tethered.__file__, *command),
            stdin=PIPE,
            stdout=PIPE,
            stderr=STDOUT,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        try:
            self.problem = await self._follow(process.stdout)
        finally:
            self.url = None
            self._changed()
            process.stdin.close()
            await process.wait()

    async def _follow(self, log: asyncio.StreamReader) -> Message:
        """Read its log to the end, and give why it ended."""
        said = ""
        try:
            async with asyncio.timeout(_START_SECONDS) as waiting:
                async for line in log:
                    said = line.decode(errors="replace").strip() or said
                    if self.url is None and (found := _ADDRESS.search(said)):
                        waiting.reschedule(None)
                        self.url = found[0]
                        self._changed()
        except TimeoutError:
            return Message("parlour.tunnel.no_answer")
        return Message("parlour.tunnel.stopped", why=said[-_SAID_LENGTH:] or "…")
