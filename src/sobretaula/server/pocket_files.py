"""Serving the pocket edition's folder, so that a visitor can take it away on their phone."""

import mimetypes
from pathlib import Path
from typing import Any

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.staticfiles import StaticFiles

from sobretaula.core.errors import NotFoundError, SetupError
from sobretaula.locales import Message
from sobretaula.parlour.api.requests import parlour_of

mimetypes.add_type("text/javascript", ".mjs")
mimetypes.add_type("application/wasm", ".wasm")

_PACKED = (".bin", ".zip")


def check_folder(folder: Path) -> Path:
    if not (folder / "service-worker.js").is_file():
        raise SetupError(Message("serve.no_pocket", name=str(folder)))
    return folder


async def serve_pocket(request: Request) -> Any:
    folder, path = parlour_of(request).settings.pocket, request.path_params["path"] or "index.html"
    if folder is None:
        raise NotFoundError(Message("server.no_route"))
    file = await StaticFiles(directory=folder, check_dir=False).get_response(path, request.scope)
    file.headers["Cache-Control"] = "no-cache"
    return file if path.endswith(_PACKED) else GZipMiddleware(file, compresslevel=1)
