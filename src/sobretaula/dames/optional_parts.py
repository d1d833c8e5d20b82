"""The optional parts of `Game` that Dames has. Each loads its code when first used."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from sobretaula.core.book import BookMove
from sobretaula.core.endgames import Progress, Proof
from sobretaula.core.pdn import PdnFile
from sobretaula.dames.rules import Rules
from sobretaula.dames.state import State

if TYPE_CHECKING:
    from sobretaula.core.move_tree import GameTree
    from sobretaula.core.record import Record


class DamesPdn:
    game = "dames"

    def read(self, data: bytes, preset: str | None = None) -> PdnFile:
        from sobretaula.dames.pdn.reader import read

        return read(data, preset)

    def export(
        self,
        record: "Record",
        language: str,
        played_on: date | None = None,
        *,
        event: str | None = None,
        round: int | None = None,
        winners: tuple[int, ...] | None = None,
    ) -> str:
        from sobretaula.dames.pdn.export import from_record

        game = from_record(record, language, played_on, event=event, round=round, winners=winners)
        return game.to_text()

    def read_tree(self, data: bytes, preset: str | None = None) -> "GameTree":
        from sobretaula.dames.pdn.reader import read
        from sobretaula.dames.pdn.variations import tree_of

        return tree_of(read(data, preset).games[0])

    def write_tree(self, tree: "GameTree") -> str:
        from sobretaula.dames.pdn.variations import game_of

        return game_of(tree).to_text()


class DamesEndgames:
    game = "dames"

    def build(self, rules: Rules, pieces: int, progress: Progress | None = None) -> Path:
        from sobretaula.dames import endgames

        return endgames.build(rules, pieces, progress)

    def pieces_built(self, rules: Rules) -> int:
        from sobretaula.dames import endgames

        return endgames.pieces_built(rules)

    def proof(self, state: State, seconds: float = 0.4) -> Proof | None:
        from sobretaula.dames.proof import proof

        return proof(state, seconds)


class DamesBook:
    def moves(self, state: State) -> tuple[BookMove, ...]:
        from sobretaula.dames import book

        return book.moves(state)
