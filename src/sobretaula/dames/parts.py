"""The optional parts of `Game` that Dames has. Each loads its code when first used."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from sobretaula.core.endgames import Progress
from sobretaula.core.pdn import PdnFile
from sobretaula.dames.rules import Rules

if TYPE_CHECKING:
    from sobretaula.core.record import Record


class DamesPdn:
    game = "dames"

    def read(self, data: bytes, preset: str | None = None) -> PdnFile:
        from sobretaula.dames import pdn

        return pdn.read(data, preset)

    def export(self, record: "Record", language: str, played_on: date | None = None) -> str:
        from sobretaula.dames import pdn

        return pdn.from_record(record, language, played_on).to_text()


class DamesEndgames:
    game = "dames"

    def build(self, rules: Rules, pieces: int, progress: Progress | None = None) -> Path:
        from sobretaula.dames import endgames

        return endgames.build(rules, pieces, progress)
