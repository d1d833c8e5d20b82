"""What the owner chose for each database. It is kept outside, where no restore changes it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from sobretaula.core.folders import data_folder
from sobretaula.parlour.storage.opening import explained
from sobretaula.server.backups import drafts


class Preference:
    """One choice, for one database. Its file holds that of every database."""

    def __init__(self, name: str, database: str) -> None:
        self._file: Path = data_folder() / f"{name}.json"
        self._database = database

    def get(self) -> Any:
        """None if nothing was chosen, or the file cannot be read."""
        return self._read().get(self._database)

    def set(self, value: str | bool | None) -> None:
        before = self._read()
        after = {name: kept for name, kept in (before | {self._database: value}).items() if kept}
        if after != before:
            with explained("parlour.not_remembered", str(self._file)):
                self._file.parent.mkdir(parents=True, exist_ok=True)
                with drafts.draft_in(self._file.parent) as draft:
                    draft.write_text(json.dumps(after), "ascii")
                    drafts.publish(draft, self._file)

    def _read(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError):
            found = json.loads(self._file.read_bytes())
            # Version 0.1 stored a list of the databases that let phones in.
            return found if isinstance(found, dict) else dict.fromkeys(found, True)
        return {}
