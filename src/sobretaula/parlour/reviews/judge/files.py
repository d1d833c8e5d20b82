"""Opening a file for review."""

from sobretaula import catalog
from sobretaula.core.errors import RecordError, SetupError
from sobretaula.core.record import Record, is_record
from sobretaula.core.replay import replay
from sobretaula.locales import Message


def open_game(data: bytes, number: int = 1, preset: str | None = None) -> tuple[Record, int]:
    """A game of a record or a PDN file, and how many the file has. It must hold, dice and all."""
    if not is_record(data):
        games = catalog.pdn().read(data, preset).games
        _check_number(number, len(games))
        if fault := games[number - 1].message:
            raise RecordError(fault)
        return games[number - 1].to_record(), len(games)
    record = Record.from_json(data)
    _check_number(number, 1)
    try:
        replay(catalog.game(record.game), record, check_dice=True)
    except SetupError as error:
        raise RecordError(error.reason) from error
    return record, 1


def _check_number(number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise RecordError(Message("coach.no_such_game", number=number, count=count))
