"""A folder of the backups that a parlour keeps of itself, and how long each stays."""

import itertools
import os
import re
import sqlite3
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Literal, TypeAlias, cast, get_args

from sqlalchemy import URL

from sobretaula.core.folders import data_folder
from sobretaula.parlour.storage import sqlite_files
from sobretaula.parlour.storage.opening import file_of

DAILIES_KEPT = 7
OTHERS_KEPT_DAYS = 30

#: Each day's; what a restore replaced; what was saved when the file was deleted or changed under
#: the server; and a file found in the database's place.
Kind: TypeAlias = Literal["daily", "replaced", "rescued", "found"]


@dataclass(frozen=True)
class Backup:
    file: Path
    kind: Kind
    #: The day in its name, on which it came to the folder.
    day: date
    made_at: float
    size: int


class Backups:
    def __init__(self, url: URL, folder: Path | None = None) -> None:
        """The folder is beside the database, unless another is given."""
        path = file_of(url)
        self.folder = folder or (path.parent if path else data_folder()) / "backups"
        # Several databases may share the folder.
        name = path.name if path else f"{url.database}@{url.host or 'local'}.{url.port or 5432}"
        self._stem = re.sub(r"[^\w@.-]", "_", name.removesuffix(".db"))

    def newest_first(self) -> list[Backup]:
        found = []
        for file, kind, day in self._files():
            if kind in get_args(Kind) and file.suffix == ".db":
                with suppress(FileNotFoundError):
                    status = file.stat()
                    found.append(
                        Backup(file, cast(Kind, kind), day, status.st_mtime, status.st_size)
                    )
        return sorted(found, key=lambda backup: (backup.made_at, backup.file), reverse=True)

    def dailies(self) -> list[Backup]:
        return [backup for backup in self.newest_first() if backup.kind == "daily"]

    def new_file(self, kind: Kind | Literal["damaged"], now: datetime | None = None) -> Path:
        """A name that is free, in a folder that exists."""
        if not self.folder.is_dir():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            give_to_owner_of(self.folder.parent, self.folder)
        stem = f"{self._stem}-{kind}-{now or datetime.now():%Y-%m-%d-%H%M%S}"
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        files = (self.folder / f"{stem}{ending}.db" for ending in endings)
        return next(file for file in files if not file.exists())

    def drop_dailies_before(self, new: Path) -> None:
        """Keep one for each of the latest days. Call it only once `new` has been checked.

        One of the same day stays if `new` does not continue its history: a parlour that has lost
        its file, or gone back to an older one, must not drop the only backup of the day's games.
        """
        dailies = self.dailies()
        history = parlour_in(new, "history")
        [today] = (backup.day for backup in dailies if backup.file == new)
        other_days = sorted({backup.day for backup in dailies} - {today}, reverse=True)
        for backup in dailies:
            if backup.day != today:
                goes = backup.day not in other_days[: DAILIES_KEPT - 1]
            else:
                goes = backup.file != new and parlour_in(backup.file, "history") == history
            if goes:
                backup.file.unlink(missing_ok=True)

    def expire_others(self, today: date) -> None:
        """They hold people who have since asked to be forgotten, so none stays for good."""
        for file, kind, day in self._files():
            if kind != "daily" and (today - day).days > OTHERS_KEPT_DAYS:
                file.unlink(missing_ok=True)

    def _files(self) -> list[tuple[Path, str, date]]:
        kinds = "|".join([*get_args(Kind), "damaged"])
        ours = rf"{re.escape(self._stem)}-({kinds})-(\d{{4}}-\d\d-\d\d)[\d-]*\.db(-wal|-shm)?"
        found = []
        for file in self.folder.glob("*.db*"):
            if named := re.fullmatch(ours, file.name):
                with suppress(ValueError):
                    found.append((file, named[1], date.fromisoformat(named[2])))
        return found


def parlour_in(backup: Path, column: Literal["id", "history"]) -> str | None:
    """What a backup says of its parlour, if it can be read."""
    with suppress(sqlite3.Error), closing(sqlite_files.connect(backup)) as connection:
        found = connection.execute(f"SELECT {column} FROM parlour").fetchone()
        return str(found[0]) if found else None
    return None


def give_to_owner_of(model: Path, path: Path) -> None:
    """What root makes on a service's behalf must be the service's, or it could not open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = model.stat()
        with suppress(OSError):  # Some disks have no owners.
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
