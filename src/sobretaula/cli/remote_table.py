"""A table on a running parlour, reached by its link through the HTTP interface."""

import json
import re
import secrets
import urllib.error
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from sobretaula.core.errors import (
    ConflictError,
    SetupError,
    SobretaulaError,
    UnavailableError,
    quoted,
)
from sobretaula.locales import Message

_LINK = re.compile(r"(https?://[^/\s]+)/t/([\w-]+)/?([?#].*)?", re.ASCII)
_PATIENCE_SECONDS = 30
#: The answers that may be different in a moment.
_PASSING = (429, 502, 503, 504)


class RemoteTable:
    """Raises `UnavailableError` when the parlour does not answer, and it is worth trying again."""

    def __init__(self, link: str) -> None:
        if not (found := _LINK.fullmatch(link.strip())):
            raise SetupError(Message("join.bad_link", link=quoted(link)))
        self.origin, self.id = found[1], found[2]
        self._address = f"{self.origin}/api/tables/{self.id}"
        self.token: str | None = None

    def request(self, path: str = "", body: dict[str, Any] | None = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._address + path, data)
        request.add_header("Content-Type", "application/json")
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        try:
            with urllib.request.urlopen(request, timeout=_PATIENCE_SECONDS) as answer:
                return bytes(answer.read())
        except urllib.error.HTTPError as refusal:
            raise self._error(refusal.code, refusal.read()) from refusal
        except (OSError, HTTPException) as error:
            raise self._unreachable() from error

    def view(self) -> Any:
        return json.loads(self.request())

    def changes(self) -> Iterator[None]:
        """Keeps the seat connected, and yields at once and whenever the table changes."""
        try:
            with connect("ws" + self._address.removeprefix("http") + "/live") as socket:
                socket.send(json.dumps({"token": self.token, "nonce": secrets.token_hex(16)}))
                while True:
                    if "seq" in json.loads(socket.recv(_PATIENCE_SECONDS)):
                        yield
        except (OSError, WebSocketException) as error:
            raise self._unreachable() from error

    def _error(self, status: int, body: bytes) -> SobretaulaError:
        if status in _PASSING:
            return self._unreachable()
        try:
            detail = json.loads(body)["detail"]
        except (ValueError, KeyError, TypeError):
            detail = f"HTTP {status}"
        kind = ConflictError if status == 409 else SobretaulaError
        return kind(Message("join.refused", why=str(detail)))

    def _unreachable(self) -> UnavailableError:
        return UnavailableError(Message("join.unreachable", address=self.origin))
