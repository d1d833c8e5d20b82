"""Serving the built page: its hashed assets for good, and its index at each of its addresses."""

import gzip
from functools import lru_cache
from pathlib import Path, PurePosixPath

from starlette.requests import Request
from starlette.responses import Response

from sobretaula.core.errors import NotFoundError, UnavailableError
from sobretaula.locales import Message
from sobretaula.parlour.context import context

# Our own list, since Windows' registry can have these wrong.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
    ".txt": "text/plain",
    ".md": "text/plain",
}
_FOR_GOOD = "public, max-age=31536000, immutable"


def serve_page(request: Request) -> Response:
    folder, path = context(request).settings.page, PurePosixPath(request.scope["path"].lstrip("/"))
    section = path.parts[0] if path.parts else ""
    if not path.suffix and section not in ("api", "assets", "metrics"):
        path = PurePosixPath("index.html")
    index = folder / "index.html"
    built = index.stat().st_mtime_ns if index.exists() else None
    if built is None and path.name == index.name:
        raise UnavailableError(Message("server.no_page"))
    # Only what was found in the folder is served, so no path can lead out of it.
    file = _files(folder, built).get(str(path))
    if file is None:
        raise NotFoundError(Message("server.no_route"))
    headers = {
        "Cache-Control": _FOR_GOOD if section == "assets" else "no-store",
        "Vary": "Accept-Encoding",
    }
    plain, packed = _contents(file, built)
    if "gzip" in request.headers.get("accept-encoding", "") and len(packed) < len(plain):
        plain, headers["Content-Encoding"] = packed, "gzip"
    return Response(plain, headers=headers, media_type=_TYPES[file.suffix])


@lru_cache(maxsize=1)
def _files(folder: Path, built: int | None) -> dict[str, Path]:
    """`built` is there to start afresh when the page is built again."""
    files = (file for file in folder.rglob("*") if file.suffix in _TYPES)
    return {file.relative_to(folder).as_posix(): file for file in files}


@lru_cache(maxsize=512)
def _contents(file: Path, built: int | None) -> tuple[bytes, bytes]:
    plain = file.read_bytes()
    return plain, gzip.compress(plain)
