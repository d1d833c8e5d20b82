"""Which rows are people, and which are titles, headings, totals and notes.

A word alone never makes a title, since Casal, Lliga and Socias are surnames too. It takes a place
above the first name, or a number or a sign that no name has.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from sobretaula.parlour.clubs.roster import headings
from sobretaula.parlour.clubs.roster.cells import (
    Row,
    bare,
    could_be_name,
    is_listed,
    is_written_as_name,
    most,
)

_LIST = frozenset(
    """llista llistat lista listado list roster club torneig torneo tournament lliga liga league
    campionat campeonato temporada season family familia associacio asociacion casal ateneu
    total totals pagina page""".split()  # noqa: SIM905
)
_OF = frozenset(("de", "del", "dels", "d", "of"))
_YEAR = re.compile(r"\b(19|20)\d\d\b")
_NO_NAME_HAS = re.compile(r"^#\D|[:?]$|:\s*\d")


def people_among(rows: Sequence[Row], heading_line: int, *, typed: bool) -> list[Row]:
    """`heading_line` is where the heading ends, or 0 if there is none."""
    above = {tuple(row.filled) for row in rows if row.line <= heading_line and len(row.filled) > 1}
    # A printed list has its heading again on every page.
    body = [row for row in rows if row.line > heading_line and tuple(row.filled) not in above]
    is_numbered = most(is_listed(row.filled[0]) for row in body)
    is_table = bool(heading_line) or most(len(row.filled) > 1 for row in body)
    if not heading_line:
        count = _titles_on_top(body, is_numbered, is_table, typed)
        on_top = [row.cells for row in body[:count] if headings.meaning(row.filled[0]).says_name]
        body = [row for row in body[count:] if row.cells not in on_top]
        body = body[1:] if is_table and _is_unknown_heading(body) else body

    # What stands alone above a repeated heading is the title of that part.
    heading_lines = {row.line for row in rows if tuple(row.filled) in above}
    lines = {row.line for row in rows}

    def begins_a_part(row: Row) -> bool:
        stands_apart = row.line - 1 not in lines
        return len(row.filled) == 1 and stands_apart and row.line + 1 in heading_lines

    body = [row for row in body if not begins_a_part(row)]

    def breaks_the_pattern(row: Row) -> bool:
        """A remark among numbered lines, or across a table."""
        first = row.filled[0]
        is_apart = (is_numbered and not is_listed(first)) or (is_table and len(row.filled) == 1)
        is_sentence = first.count(" ") > 2 or is_numbered
        return is_apart and is_sentence and not is_written_as_name(first)

    return [
        row for row in body if not _is_note(row, typed) and (typed or not breaks_the_pattern(row))
    ]


def _titles_on_top(rows: Sequence[Row], is_numbered: bool, is_table: bool, typed: bool) -> int:
    """How many lines come before the list itself."""
    for count, (row, following) in enumerate(pairwise(rows)):
        first = row.filled[0]
        if len(row.filled) > 1 or is_listed(first):
            return count
        stands_apart = following.line > row.line + 1
        is_out_of_place = is_numbered or (is_table and not is_written_as_name(first))
        is_title = not typed and _is_title(first, following.filled[0], stands_apart)
        if not (is_out_of_place or is_title or _is_note(row, typed)):
            return count
        if headings.meaning(first).says_name:
            return count + 1
    return max(len(rows) - 1, 0)


def _is_title(line: str, following: str, stands_apart: bool) -> bool:
    """Such as "Jugadors", "Torneig de Nadal" or "Festa major 2026", but not "Jugador 1"."""
    words, meaning = headings.words_of(line), headings.meaning(line)
    if meaning.is_clear and not meaning.is_numbered:
        return True
    if _YEAR.search(bare(line)) and not _YEAR.search(following):
        return True
    speaks_of_the_list = bool(words) and words[0] in _LIST | headings.PERSON
    return speaks_of_the_list and bool(stands_apart or _OF.intersection(words[1:]))


def _is_note(row: Row, typed: bool) -> bool:
    """Anywhere in a list: "Adults:", "Total 12", "Pàgina 2" or "Socis 2026"."""
    first = bare(row.filled[0])
    if len(row.filled) == 1 and _NO_NAME_HAS.search(first):
        return True
    word, *rest = headings.words_of(first) or [""]
    if word in ("total", "totals"):
        return not typed or bool(rest or row.filled[1:])
    if sum(map(could_be_name, row.filled[:3])) > 1:
        return False
    is_dated = word in headings.PERSON and _YEAR.search(first)
    return bool(is_dated or (word in _LIST and any(map(str.isdigit, rest))))


def _is_unknown_heading(rows: Sequence[Row]) -> bool:
    """Words in the first row, above a column of numbers, dates or addresses."""
    if len(rows) < 3 or not all(map(could_be_name, rows[0].filled)):
        return False
    return any(
        top and all(row.cell(column) and not could_be_name(row.cell(column)) for row in rows[1:30])
        for column, top in enumerate(rows[0].cells)
    )
