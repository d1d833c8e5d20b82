"""Opening a file for review."""

from sobretaula import catalog
from sobretaula.core.errors import RecordError, SetupError
from sobretaula.core.record import Record, is_record
from sobretaula.core.replay import replay
from sobretaula.locales import Message


def open_game(data: bytes, number: int = 1, preset: str | None = None) -> tuple[Record, int]:
    """A game of a record or a PDN file, and how many the file has. It must hold, dice and all."""
    if is_record(data):
        games, record = (), Record.from_json(data)
    else:
        games = catalog.offering("pdn").read(data, preset).games
    if not 1 <= number <= (count := len(games) or 1):
        raise RecordError(Message("coach.no_such_game", number=number, count=count))
    if games:
        if fault := games[number - 1].message:
            raise RecordError(fault)
        return games[number - 1].to_record(), count
    try:
        replay(catalog.game(record.game), record, check_dice=True)
    except SetupError as error:
        raise RecordError(error.reason) from error
    return record, count
