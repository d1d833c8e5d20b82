"""Serving the built page: its hashed assets for good, and its index at each of its addresses."""

import mimetypes
from pathlib import PurePosixPath
from typing import Any

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.staticfiles import StaticFiles

from sobretaula.core.errors import UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour.api.requests import parlour_of

# Windows' registry can have the first three wrong, and older Pythons lack the others.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")
mimetypes.add_type("font/woff2", ".woff2")
mimetypes.add_type("text/plain", ".md")

_FOR_GOOD = "public, max-age=31536000, immutable"


async def serve_page(request: Request) -> Any:
    folder, path = parlour_of(request).settings.page, request.scope["path"].lstrip("/")
    section = path.partition("/")[0]
    if not PurePosixPath(path).suffix and section not in ("api", "assets", "metrics"):
        path = "index.html"
    if path == "index.html" and not (folder / path).exists():
        raise UnavailableError(Message("server.no_page"))
    file = await StaticFiles(directory=folder, check_dir=False).get_response(path, request.scope)
    file.headers["Cache-Control"] = _FOR_GOOD if section == "assets" else "no-store"
    return GZipMiddleware(file, compresslevel=6)
