"""Making sure that no other server is using a database."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, text

from sobretaula.core.errors import ConflictError
from sobretaula.locales import Message
from sobretaula.parlour.storage import opening
from sobretaula.server.backups.folder import give_to_owner_of

#: How long to wait for a server that is starting to say where it is.
_ANNOUNCING_SECONDS = 3
_OTHERS = text(
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
    "AND application_name LIKE 'sobretaula %' AND application_name <> :ours"
)


class InUseError(ConflictError):
    """Another process has the SQLite file."""

    def __init__(self, name: str, address: str | None = None) -> None:
        super().__init__(
            Message("database.in_use_at", name=name, url=address)
            if address
            else Message("database.in_use", name=name)
        )
        #: Where it serves, unless it has not yet said or is no server.
        self.address = address


class DatabaseLock:
    """This process's sole use of a SQLite file. PostgreSQL is for many, and needs none."""

    def __init__(self, url: URL) -> None:
        self._path = opening.file_of(url)
        self._lock = self._path and FileLock(_beside(self._path, "lock"), thread_local=False)
        self._address = ""

    def acquire(self) -> None:
        """Raises `InUseError`. Its holder asks again if its folder has been deleted."""
        if not (self._path and self._lock):
            return
        give_up = time.monotonic() + _ANNOUNCING_SECONDS
        with opening.explained("database.cannot_open", str(self._path)):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.release()
            while not self._lock.is_locked:
                try:
                    self._lock.acquire(timeout=0.1)
                except Timeout:
                    address = _announced(self._path)
                    if address or time.monotonic() > give_up:
                        raise InUseError(str(self._path), address) from None
            give_to_owner_of(self._path.parent, Path(self._lock.lock_file))
        self.announce(self._address)

    def announce(self, address: str) -> None:
        """Tell whoever comes second where this server is."""
        self._address = address
        if self._path:
            file = _beside(self._path, "address")
            with suppress(OSError):  # A full disk costs the address, and not the lock.
                file.unlink(missing_ok=True)
                if address:
                    file.write_text(address, "utf-8")

    def close(self) -> None:
        if self._lock and self._lock.is_locked:
            self.announce("")
            self._lock.release()


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")


def _announced(path: Path) -> str | None:
    with suppress(OSError):
        return _beside(path, "address").read_text("utf-8", "replace") or None
    return None


def check_alone(connection: Connection) -> None:
    """Refuse if other servers share this PostgreSQL database: they hold its games in memory."""
    if connection.execute(_OTHERS, {"ours": opening.APPLICATION_NAME}).first():
        name = opening.describe(connection.engine.url)
        raise ConflictError(Message("database.shared", name=name))
