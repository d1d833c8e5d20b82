"""The routes of "This parlour". Each takes the owner's key as its bearer."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from fastapi import APIRouter, Query, Request
from starlette.requests import ClientDisconnect
from starlette.responses import StreamingResponse

from sobretaula import catalog
from sobretaula.core.errors import ConflictError, NotFoundError, UnavailableError, quoted
from sobretaula.locales import Message
from sobretaula.parlour.api.requests import NEEDS_TOKEN
from sobretaula.parlour.storage import opening
from sobretaula.server import owner_views as wire
from sobretaula.server.access import Access
from sobretaula.server.backups import drafts, restoring
from sobretaula.server.controls import Controls, as_owner
from sobretaula.server.large_endgames import LargeEndgames
from sobretaula.server.tunnel import find_cloudflared

router = APIRouter(prefix="/api/owner")

_SQLITE = "application/vnd.sqlite3"
_A_FILE: dict[str, Any] = {"content": {"application/octet-stream": {}}}
_PIECE_BYTES = 2**18
_SYSTEMS: dict[str, wire.System] = {"win32": "windows", "darwin": "macos"}

RequestId = Annotated[str | None, Query(alias="id", max_length=64)]


@router.get("", openapi_extra=NEEDS_TOKEN)
async def panel(request: Request) -> wire.Panel:
    """Who can reach the parlour, its backups, and what has gone wrong."""
    return _panel(as_owner(request))


@router.put("/phones", openapi_extra=NEEDS_TOKEN)
async def phones(switch: wire.Switch, request: Request) -> wire.Panel:
    """Let the home network in, or shut it out. It is remembered."""
    controls = as_owner(request)
    await controls.access.let_phones_in(switch.on)
    return _panel(controls)


@router.put("/tunnel", openapi_extra=NEEDS_TOKEN)
async def tunnel(switch: wire.Switch, request: Request) -> wire.Panel:
    """Start or stop a quick tunnel. Its address comes some seconds later."""
    controls = as_owner(request)
    await controls.access.open_tunnel(switch.on)
    return _panel(controls)


@router.put("/endgames/{preset}", openapi_extra=NEEDS_TOKEN)
async def endgames(preset: str, switch: wire.Switch, request: Request) -> wire.Panel:
    """Start or pause the build of a preset's tables of six pieces. It goes on where it was left."""
    controls = as_owner(request)
    await controls.endgames.switch(preset, switch.on)
    return _panel(controls)


@router.get(
    "/backup", openapi_extra=NEEDS_TOKEN, response_class=StreamingResponse, responses={200: _A_FILE}
)
async def backup(request: Request) -> StreamingResponse:
    """A new, checked backup."""
    supervisor = as_owner(request).supervisor
    with ExitStack() as cleanup, opening.explained("database.cannot_open", supervisor.name):
        draft = cleanup.enter_context(drafts.draft_in(restoring.draft_folder(supervisor.url)))
        await supervisor.write_copy(draft)
        headers = {
            "Content-Disposition": f'attachment; filename="sobretaula-{date.today()}.db"',
            "Content-Length": str(draft.stat().st_size),
        }
        file = cleanup.enter_context(draft.open("rb"))
        return _Download(file, headers, cleanup.pop_all())


@router.put("/backups/second-folder", openapi_extra=NEEDS_TOKEN)
async def second_folder(folder: wire.SecondFolder, request: Request) -> wire.Panel:
    """Copy each daily backup to this folder too. It is remembered."""
    controls = as_owner(request)
    if controls.supervisor.daily is None:
        raise ConflictError(Message("parlour.backups.second.off"))
    await asyncio.to_thread(controls.supervisor.daily.choose_second_folder, folder.path)
    return _panel(controls)


@router.post("/restore", status_code=202, openapi_extra=NEEDS_TOKEN | {"requestBody": _A_FILE})
async def restore_file(
    request: Request, name: str = "backup.db", request_id: RequestId = None
) -> wire.Panel:
    """Restore the backup in the body. It is done when `opening` has changed."""
    controls = as_owner(request)

    async def receive(draft: Path) -> None:
        try:
            with draft.open("wb") as file:
                async for piece in request.stream():
                    await asyncio.to_thread(file.write, piece)
        except ClientDisconnect:
            raise UnavailableError(Message("database.unavailable")) from None

    await controls.supervisor.restore(quoted(name), receive, request_id)
    return _panel(controls)


@router.post("/backups/{name}/restore", status_code=202, openapi_extra=NEEDS_TOKEN)
async def restore_kept(name: str, request: Request, request_id: RequestId = None) -> wire.Panel:
    """Restore one of the parlour's own backups. It is done when `opening` has changed."""
    controls = as_owner(request)
    kept = {backup.file.name: backup.file for backup in controls.supervisor.backups.newest_first()}
    if name not in kept:
        raise NotFoundError(Message("parlour.backups.gone"))
    await controls.supervisor.restore(
        name, lambda draft: asyncio.to_thread(restoring.copy_files, kept[name], draft), request_id
    )
    return _panel(controls)


@router.post("/stop", status_code=204, openapi_extra=NEEDS_TOKEN)
async def stop(request: Request) -> None:
    """Finish what is under way, and end the process."""
    as_owner(request).stop()


class _Download(StreamingResponse):
    """Tidies up however the download ends, which a background task would not."""

    def __init__(self, file: BinaryIO, headers: dict[str, str], cleanup: ExitStack) -> None:
        pieces: Iterator[bytes] = iter(lambda: file.read(_PIECE_BYTES), b"")
        super().__init__(pieces, headers=headers, media_type=_SQLITE)
        self._cleanup = cleanup

    async def __call__(self, *asgi: Any) -> None:
        with self._cleanup:
            await super().__call__(*asgi)


def _panel(controls: Controls) -> wire.Panel:
    access, supervisor = controls.access, controls.supervisor
    daily = supervisor.daily
    second, problem = (daily.second_folder, daily.second_problem) if daily else (None, None)
    return wire.Panel(
        opening=controls.opening,
        system=_SYSTEMS.get(sys.platform, "linux"),
        database=supervisor.name,
        refusal=supervisor.refusal.to_json() if supervisor.refusal else None,
        notices=[wire.Notice(at=at, says=says.to_json()) for at, says in supervisor.notices],
        phones=wire.Phones(
            on=access.phones,
            fixed=access.fixed_host is not None,
            url=access.home_url,
            port=access.listener.port,
        ),
        tunnel=_tunnel(access),
        backups_folder=str(supervisor.backups.folder),
        daily_backups=daily is not None,
        second_folder=str(second) if second else None,
        second_folder_problem=problem.to_json() if problem else None,
        backups=[
            wire.KeptBackup(name=b.file.name, kind=b.kind, made_at=b.made_at, size=b.size)
            for b in supervisor.backups.newest_first()
        ],
        endgames=_endgames(controls.endgames),
    )


def _endgames(endgames: LargeEndgames) -> wire.LargeEndgames:
    problem = endgames.problem.to_json() if endgames.problem else None
    return wire.LargeEndgames(
        game=catalog.endgames().game,
        built=endgames.built(),
        building=endgames.building,
        done=endgames.done,
        problem=problem,
    )


def _tunnel(access: Access) -> wire.Tunnel:
    tunnel = access.tunnel
    problem = tunnel.problem.to_json() if tunnel.problem else None
    state: wire.TunnelState
    if access.fixed_url:
        state = "fixed"
    elif tunnel.is_running and not problem:
        state = "on" if tunnel.url else "reconnecting" if tunnel.has_connected else "starting"
    else:
        state = "off" if find_cloudflared() else "missing"
    return wire.Tunnel(state=state, url=access.fixed_url or tunnel.url, problem=problem)
