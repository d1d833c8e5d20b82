"""What every request passes first: who may ask, how much, and the headers of every answer."""

import ipaddress
import sys
from functools import lru_cache
from urllib.parse import urlsplit

from starlette import types
from starlette.requests import HTTPConnection

from sobretaula.core.errors import NotAllowedError, SobretaulaError, quoted
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.api.refusals import TooLargeError, refusal
from sobretaula.parlour.api.requests import client_of
from sobretaula.parlour.settings import Settings

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_NO_SNIFFING = (b"x-content-type-options", b"nosniff")
_FOR_API = [
    _NO_SNIFFING,
    (b"content-security-policy", _POLICY.encode()),
    (b"cache-control", b"no-store"),
]
_FOR_POCKET = [
    _NO_SNIFFING,
    (b"content-security-policy", f"{_POLICY}; script-src 'self' 'wasm-unsafe-eval'".encode()),
]
_BY_SECTION = {"api": _FOR_API, "pocket": _FOR_POCKET}
#: It changes nothing, and its answer says which other origin may read it.
LOCAL_NAME_PATH = "/api/local-name"
#: A backup may be of any size. The route checks the owner's key before it reads any of it.
_RESTORE_PATH = "/api/owner/restore"
#: Names that no stranger can register, and so cannot point at a visitor's network.
_HOME_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".test")


class Guard:
    def __init__(self, app: types.ASGIApp, settings: Settings, allowance: limits.Limits) -> None:
        self._app = app
        self._settings = settings
        self._limits = allowance

    async def __call__(self, scope: types.Scope, receive: types.Receive, send: types.Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        path = scope["path"]
        most = limits.FILE_BYTES if limits.takes_a_file(path) else limits.BODY_BYTES
        if path == _RESTORE_PATH:
            most = sys.maxsize
        if scope["type"] == "http":
            receive = _at_most(most, receive)
            section, name = path[1:].partition("/")[0], self._settings.local_name_url
            send = _with_headers(_BY_SECTION.get(section) or _for_page(name), send)
        try:
            self._check(scope, most)
        except SobretaulaError as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refusal(error)(scope, receive, send)
        return await self._app(scope, receive, send)

    def _check(self, scope: types.Scope, most: int) -> None:
        headers = dict(scope["headers"])
        host, origin = headers.get(b"host", b""), headers.get(b"origin")
        if scope["path"] == LOCAL_NAME_PATH:
            origin = None
        if reason := _foreign(host, origin, self._settings.public_url, self._settings.on_network):
            raise NotAllowedError(reason)
        self._limits.spend(limits.REQUESTS, client_of(HTTPConnection(scope)))
        if int(headers.get(b"content-length", 0)) > most:
            raise _too_large(most)


def _for_page(local_name_url: str | None) -> list[tuple[bytes, bytes]]:
    policy = _POLICY
    if local_name_url:
        policy += f"; connect-src 'self' {local_name_url}{LOCAL_NAME_PATH}"
    # A table's address lets anyone watch, so it is never sent on to another site.
    private = b"referrer-policy", b"same-origin"
    return [_NO_SNIFFING, (b"content-security-policy", policy.encode()), private]


@lru_cache(maxsize=64)
def _foreign(host: bytes, origin: bytes | None, public: str | None, lan: bool) -> Message | None:
    """Why the request seems to come from another site, if it does.

    A page elsewhere that calls us shows in Origin. One that has pointed its own name at our
    address, to pass for us, shows in Host.
    """
    site, invited = host.decode("latin-1").lower(), urlsplit(public or "")
    try:
        name = urlsplit(f"//{site}").hostname or ""
    except ValueError:
        name = ""
    if not (name and (name == invited.hostname or _is_ours(name, lan))):
        return Message("server.foreign_host", host=quoted(site))
    allowed = {f"http://{site}", f"https://{site}", f"{invited.scheme}://{invited.netloc}"}
    if origin is not None and origin.decode("latin-1").lower() not in allowed:
        return Message("server.foreign_origin")
    return None


def _is_ours(name: str, lan: bool) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback or lan
    except ValueError:
        at_home = "." not in name or name.endswith(_HOME_DOMAINS)
        return name == "localhost" or name.endswith(".localhost") or (lan and at_home)


def _too_large(most: int) -> TooLargeError:
    return TooLargeError(Message("server.limit.body", kilobytes=most // 2**10))


def _at_most(most: int, receive: types.Receive) -> types.Receive:
    """For a body that does not declare its length."""
    received = 0

    async def counted() -> types.Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            raise _too_large(most)
        return message

    return counted


def _with_headers(headers: list[tuple[bytes, bytes]], send: types.Send) -> types.Send:
    async def adding(message: types.Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message.get("headers", ()), *headers]
        await send(message)

    return adding
