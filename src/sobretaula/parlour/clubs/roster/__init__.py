"""Reading a list of people as it is really pasted or saved.

The file becomes a grid, with a guess of what each column holds and of which rows are people.

>>> read("Socis 2026\\nNúm;Cognoms;Nom\\n1;Puig;Anna\\n2;Vila;Pere\\n".encode("cp1252")).names
['Anna Puig', 'Pere Vila']
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sobretaula.core.errors import RecordError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.roster import text, workbook
from sobretaula.parlour.clubs.roster.cells import could_be_name, is_typed_name
from sobretaula.parlour.clubs.roster.columns import Role
from sobretaula.parlour.clubs.roster.grid import Roster, guess_sheets

MAX_BYTES = 2**20


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What the organiser says, in place of our guesses."""

    #: For each sheet, what its columns hold. A sheet with none is guessed.
    roles: Sequence[Sequence[Role]] = ()
    #: The columns that make up a name on every sheet, counted from 0.
    columns: Sequence[int] = ()
    encoding: text.OldEncoding | None = None
    #: It was typed into the page, so a line such as "Socias" is a name and no heading.
    typed: bool = False


_GUESS_ALL = Choices()


def read(data: bytes, choices: Choices = _GUESS_ALL) -> Roster:
    """Raises `RecordError` with the cause if the file is too large, unreadable or has no words."""
    if len(data) > MAX_BYTES:
        raise RecordError(Message("roster.too_big", megabytes=MAX_BYTES // 2**20))
    if data.startswith(workbook.SIGNATURE):
        sheets, spellings = workbook.sheets(data), {}
    else:
        sheets, spellings = [text.sheet(data, choices.encoding)], text.spellings(data)
    cells = (cell for sheet in sheets for row in sheet.rows for cell in row.filled)
    if not any(map(is_typed_name if choices.typed else could_be_name, cells)):
        raise RecordError(Message("roster.no_names"))
    guessed = guess_sheets(sheets, choices.roles, choices.columns, typed=choices.typed)
    return Roster(guessed, spellings, is_encoding_guessed=not choices.encoding)


def sure_names(data: bytes, choices: Choices = _GUESS_ALL) -> list[str]:
    """The names, for adding with nobody looking. Raises `RecordError` if anything is in doubt."""
    roster = read(data, choices)
    if why_unclear := roster.why_unclear:
        raise RecordError(why_unclear)
    return roster.names
