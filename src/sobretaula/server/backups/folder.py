"""The backups that a parlour keeps of itself, in a folder beside its database."""

import itertools
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Literal, TypeAlias, cast

from sqlalchemy import URL

from sobretaula.core.folders import data_folder
from sobretaula.parlour.storage.opening import file_of
from sobretaula.server.backups import copying

DAYS_KEPT = 7

#: Each day's; what a restore replaced; what was saved when the file was deleted or changed under
#: the server; and a file found in the database's place.
Kind: TypeAlias = Literal["daily", "replaced", "rescued", "found"]


@dataclass(frozen=True)
class Backup:
    file: Path
    kind: Kind
    made_at: float
    size: int


class Backups:
    def __init__(self, url: URL) -> None:
        self._url, path = url, file_of(url)
        self.folder = (path.parent if path else data_folder()) / "backups"
        # Several databases may share the folder.
        name = path.name if path else f"{url.database}@{url.host or 'local'}.{url.port or 5432}"
        self._stem = re.sub(r"[^\w@.-]", "_", name.removesuffix(".db"))

    def newest_first(self) -> list[Backup]:
        ours = re.compile(rf"{re.escape(self._stem)}-(daily|replaced|rescued|found)-[\d-]+\.db")
        found = []
        for file in self.folder.glob("*.db"):
            if named := ours.fullmatch(file.name):
                with suppress(FileNotFoundError):
                    kind, status = cast(Kind, named[1]), file.stat()
                    found.append(Backup(file, kind, status.st_mtime, status.st_size))
        return sorted(found, key=lambda backup: (backup.made_at, backup.file), reverse=True)

    def new_file(self, kind: Kind | Literal["damaged"]) -> Path:
        """A name that is free, in a folder that exists."""
        self._make_folder()
        stem = f"{self._stem}-{kind}-{datetime.now():%Y-%m-%d-%H%M%S}"
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        files = (self.folder / f"{stem}{ending}.db" for ending in endings)
        return next(file for file in files if not file.exists())

    def daily_file(self, day: date) -> Path:
        return self.folder / f"{self._stem}-daily-{day}.db"

    def take_daily(self, day: date) -> None:
        """The oldest goes only once the new one is checked, so days off or damage cost none."""
        self._make_folder()
        new = self.daily_file(day)
        copying.back_up(self._url, new, is_open=True)
        others = [b.file for b in self.newest_first() if b.kind == "daily" and b.file != new]
        for file in others[DAYS_KEPT - 1 :]:
            file.unlink(missing_ok=True)

    def _make_folder(self) -> None:
        if not self.folder.is_dir():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            give_to_owner_of(self.folder.parent, self.folder)


def give_to_owner_of(model: Path, path: Path) -> None:
    """What root makes on a service's behalf must be the service's, or it could not open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = model.stat()
        with suppress(OSError):  # Some disks have no owners.
            os.chown(path, owner.st_uid, owner.st_gid)
