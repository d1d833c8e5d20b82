"""Reading a list of people as it is really pasted or saved.

>>> read("Socis 2026\\nNúm;Cognoms;Nom\\n1;Puig;Anna\\n2;Vila;Pere\\n".encode("cp1252")).names
['Anna Puig', 'Pere Vila']
"""

from collections.abc import Sequence

from sobretaula.core.errors import RecordError
from sobretaula.locales import Message
from sobretaula.parlour.clubs.roster import text, workbook
from sobretaula.parlour.clubs.roster.names import Roster, find_names

MAX_BYTES = 2**20


def read(data: bytes, columns: Sequence[int] = ()) -> Roster:
    """The names in a file. `columns`, counted from 0, says which make up a name.

    Raises `RecordError` with the cause if the file is too large, unreadable or has no names.
    """
    if len(data) > MAX_BYTES:
        raise RecordError(Message("roster.too_big", megabytes=MAX_BYTES // 2**20))
    if not data.startswith(workbook.SIGNATURE):
        return find_names([text.rows(data)], columns)
    return find_names(workbook.sheets(data), columns)
