"""A club's results, as spreadsheets and as PDN. A worker can run it all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple, TypeAlias

from sobretaula import catalog
from sobretaula.core.record import Record
from sobretaula.core.spreadsheet import Cell, to_csv
from sobretaula.locales import Message
from sobretaula.parlour.clubs.places import is_win
from sobretaula.parlour.clubs.results.result import Player, Result
from sobretaula.parlour.storage import documents

#: Each member's name, by id.
Names: TypeAlias = Mapping[str, str]
Rows: TypeAlias = Iterator[Sequence[Cell]]


class Played(NamedTuple):
    record: Record
    on: date
    event: str
    round: int | None
    winners: tuple[int, ...] | None


def pdn(games: Iterable[Played], language: str) -> str:
    export = catalog.pdn().export
    return "\n".join(
        export(g.record, language, g.on, event=g.event, round=g.round, winners=g.winners)
        for g in games
    )


def club_standings(rows: Iterable[tuple[str, int, int, int]], language: str) -> bytes:
    """Each row has a name, games played and won, and a rating."""
    return to_csv([heading("name", "played", "won", "rating"), *rows], language)


def club_results(stored: Sequence[str], names: Names, language: str) -> bytes:
    """From results as JSON, a row for each player of each. Those that are void are left out."""

    def name(player: Player) -> Cell:
        if player.bot:
            return Message("export.computer", level=player.bot)
        return names.get(player.member or player.guest or "")

    def rows() -> Rows:
        yield heading("result", "date", "game", "side", "name", "place", "won", "score")
        for result in (documents.load(Result, each) for each in stored):
            facts = result.facts
            about: list[Cell] = [result.number, date.fromtimestamp(facts.at)]
            about.append(Message(f"{facts.game}.name"))
            for side, player in () if facts.void else facts.players():
                place, score = facts.places[side], facts.scores[side] if facts.scores else None
                yield [
                    *about,
                    side + 1,
                    name(player),
                    place,
                    int(is_win(place, facts.places)),
                    score,
                ]

    return to_csv(rows(), language)


def heading(*columns: str) -> list[Cell]:
    return [Message(f"export.column.{column}") for column in columns]
